"""The headlines in a model's reply, without its thinking, chatter, numbering and Markdown."""

import regex

from headsel.common.limits import MAX_HEADLINE_CHARACTERS
from headsel.languages import languages

_THOUGHT = r"(?:think|thinking|thought|reasoning)"
# A chat template may have opened the thinking itself, and a model may never close it.
_THOUGHT_ENDS = regex.compile(rf"</{_THOUGHT}>|\[/THINK\]", regex.I)
_THOUGHT_STARTS = regex.compile(rf"<{_THOUGHT}>|\[THINK\]", regex.I)
_MARKUP = regex.compile(
    r"^```.*|\*\*+|__+|`+|</?[a-z][^<>]*>|<\|\w+\|>"
    r"|\s#+$|^\{\s*\"(?:headline|title)\":|(?<=\")\s*\}$"
    r"|\s+[(\[]\d+ (?:char|word|syllable)[^()]*[)\]]\W*$|\x1b\[[\d;]*m|\p{Cc}",
    regex.I,
)
_EMPHASIS = regex.compile(r"(?<!\w)([*_])(\w[^*_]*)\1(?!\w)|\[([^][]+)\]\(http[^()]*\)")
_NUMBER = r"(?:\(?\d{1,2}[.)](?:\s+|(?=[\p{L}\"“‘]))|\(?[a-e]\)\s+|\d(?::| [-–—])\s+(?!\d))"
_NAMES = "|".join(regex.escape(word) for own in languages().values() for word in own.labels)
_LABEL = (
    r"(?:(?:new|revised|corrected|rewritten|suggested|final|alternative|\w+(?= headline)) )?"
    rf"(?:headline|title|option|answer|{_NAMES})(?: ?#?\d+[.)]| ?#?\d* ?:| ?#?\d* [-–—])\s*"
    r"|(?:\w+[,!.] )?here(?:['’]s| is| are)\b[^:]*\bheadline[^:]*:\s*"
    r"|[^:\"“]*\bheadline\b[^:\"“]* (?:is|be)(?::\s*|\s+(?=[\"“]))"
)
_LEAD = regex.compile(rf"^(?:(?:#+|[-*+–—>])\s+|[•·]\s*)*{_NUMBER}?(?:{_LABEL})?", regex.I)
_CHATTER = regex.compile(
    r"(?:sure|certainly|of course|okay|ok|absolutely|got it|understood|sorry)(?:[,!.]|$)"
    r"|(?:I )?hope (?:this|these|that|you)|let me know|would you like|feel free|as an AI"
    r"|(?:note|explanation|translation|reason|why (?:it|this) works|key ?words|character count):"
    r"|I(?:['’]m| am) (?:sorry|unable)|I apologi[sz]e|(?:good luck|happy \w+ing|enjoy)!"
    r"|I (?:cannot|can['’]t|won['’]t) (?:help|assist|write|provide|fulfil|create|generate|comply)"
    r"|here(?:['’]s| is| are)\b.*\b(?:headline|option|suggestion|version)"
    r"|(?:this|these|each|all|the|both) (?:\w+ )?headlines?\b(?! inflation| rate| act)"
    r"|(?:\w+ ){0,2}(?<!makes? |made |hits? |grabs? |to )"
    r"headlines?(?: options| ideas| suggestions)?$"
    r"|\([^()]*\)$|.*[:：]$",
    regex.I,
)
_ENDED = regex.compile(r"(?<!\b\p{Lu})[.।]$")  # not as "U.S." ends
_QUOTES = dict(zip("\"'“‘«„「", "\"'”’»“」", strict=True))


def headlines_in(reply: str) -> list[str]:
    r"""One a line. Beside lines that look like headlines, plain sentences are chatter.

    >>> headlines_in('<think>Hm.</think>Sure!\n1. **"2.5 lakh homes flooded"**\nIt is short.')
    ['2.5 lakh homes flooded']
    """
    answer = _THOUGHT_STARTS.split(_THOUGHT_ENDS.split(reply)[-1])[0]
    lines = [line.strip() for line in answer.splitlines() if len(line) <= MAX_HEADLINE_CHARACTERS]
    found = []
    for line in lines:
        plain = _EMPHASIS.sub(lambda it: it[2] or it[3], _MARKUP.sub("", " ".join(line.split())))
        bare = _LEAD.sub("", plain.strip())
        if regex.search(r"\p{L}", bare) and not _CHATTER.match(bare):
            text = _unquoted(bare)
            found.append((text, text == " ".join(line.split()) and bool(_ENDED.search(text))))
    return [text for text, is_prose in found if not is_prose] or [text for text, _ in found]


def _unquoted(text: str) -> str:
    """Less the quotes around all of it.

    >>> _unquoted("‘Rain’ beats ‘Sun’"), _unquoted("'Farmers' march ends'")
    ('‘Rain’ beats ‘Sun’', "Farmers' march ends")
    """
    opens, inner = text[0], text.removesuffix(".")[1:]
    if not (closes := _QUOTES.get(opens)) or not inner.endswith(closes):
        return text
    first = regex.search(rf"(?<=\S){closes}(?!\w)", inner)
    reopens = regex.search(rf"(?<!\w){opens}\w", inner)
    return text if first and reopens and first.start() < reopens.start() else inner[:-1].strip()

"""Sentences become statements, each of which can stand alone, with its speaker if it has one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from headsel.generation.drafts.head_final import phrases
from headsel.generation.drafts.items import Item, Sentence, any_is, noun_for, roles_of
from headsel.languages import Language
from headsel.text.language import script_of
from headsel.text.lists import with_ending
from headsel.text.words import fold

_PAUSE = re.compile(r"\.\.|[…;,]")
_QUESTION = re.compile("[?؟]")
_REPORTS = "reporting", "alleging"
SAYING = *_REPORTS, "saying"
_LONGEST_SPEAKER, _LONGEST_SUBHEADING, _LONGEST_PRELUDE = 4, 9, 15  # words


@dataclass(frozen=True, slots=True)
class Statement:
    items: Sequence[Item]
    sentence: Sentence
    place: int  # of the sentence in the article
    speaker: Sequence[Item]  # who says it, to follow a colon

    @property
    def is_verbless(self) -> bool:
        """Whether it lacks a final verb, in a language whose verbs we know."""
        own = self.sentence.language
        known = own.head_final and own.grammar == "full"
        told = self.sentence.caption or any_is(self.items[-4:], "finite", "participle")
        return known and not (told or self.items[-1].is_a("quotative"))

    @property
    def question(self) -> str:
        """Its question mark, if it has one."""
        return "".join(_QUESTION.findall(self.items[-1].gap)[:1])


def find_statements(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    """Someone's words come with their speaker, or not at all."""
    start = next((place for place, s in enumerate(sentences) if s.opens_story), 0)
    lead = [item for s in [s for s in sentences[start:] if not s.caption][:2] for item in s.items]
    # Over a story that opens with someone's words, the subheadings are their words too.
    reports = any_is(lead, "alleging", "speaking")
    reports |= any_is(lead, "quotative") and any_is(lead, "reporting")
    in_speech = False  # once someone speaks or accuses, papers go on in their words, unmarked
    for place, sentence in enumerate(sentences):
        if _is_aside(sentence) or _is_prelude(sentences, place):
            continue
        if not _is_denied(sentences[place + 1 :]):
            spoken = in_speech or (reports and (sentence.caption or place < start))
            for items, speaker in _readings(sentences[place:], spoken):
                yield Statement(items, sentence, place, speaker)
        if place >= start and not sentence.caption:
            in_speech |= any_is(sentence.items, "speaking", "alleging")


def _readings(
    sentences: Sequence[Sentence], in_speech: bool
) -> Iterator[tuple[Sequence[Item], Sequence[Item]]]:
    """The statements of the first of these sentences, each with its speaker."""
    items, language = sentences[0].items, sentences[0].language
    later = sentences[1].items if sentences[1:] else []
    if _undoes(later, items) and later[0].is_a("connective", "opener"):
        items = [*items[:-1], replace(items[-1], gap=".. "), *later]
    claim, speaker = _reported(items, language)
    if not speaker and _is_quotation(items):
        in_speech, claim, speaker = True, _quotation(items), _closing_speaker(sentences)
    elif not speaker and (closing := _unmarked_speech(sentences)):
        in_speech, speaker = True, _reported(closing, language)[1]
    claims = list(_claims(claim)) if speaker else []
    yield from ((words, speaker) for words in claims)
    if claims and not claims[-1][-1].is_a("quotative"):
        return
    if any(item.is_a("quotative", *_REPORTS) and not item.quoted for item in items):
        yield items, ()
    elif not in_speech:
        yield from ((words, ()) for words in _clauses(items) if not _is_spoken(words))


def _undoes(later: Sequence[Item], earlier: Sequence[Item]) -> bool:
    """As in "It was to open. But it was put off.\""""
    return any_is(earlier[-3:], "modal") and any_is(later[-3:], "denial", "negation")


def _is_aside(sentence: Sentence) -> bool:
    """Background, a link, or a picture's caption. A short subheading says something."""
    items = sentence.items
    shows = any_is(items, "pictured") and not items[-1].is_a("finite")
    names = any_is(items[-3:], "title")
    says = any_is(items, "case", "finite", "postposition")
    is_subheading = says and not (shows or names) and len(items) <= _LONGEST_SUBHEADING
    is_caption = (shows and names) or (sentence.caption and not is_subheading)
    return is_caption or any_is(items, "aside")


def _is_prelude(sentences: Sequence[Sentence], place: int) -> bool:
    """Whether it is short, comes before the first day or figure, and shares no word with the rest.

    A ranker that learned from English summaries takes any first sentence for the news.
    """
    own = sentences[place]
    if own.language.head_final or own.items[0].quoted or len(own.items) > _LONGEST_PRELUDE:
        return False
    pegs = [any_is(s.items, "weekday", "number", "reporting") for s in sentences[:4]]
    stems = [{term for i in s.items for term, _ in i.chances if term >= 0} for s in sentences]
    shares = any(stems[place] & later for later in stems[place + 1 :])
    return any(pegs) and not any(pegs[: place + 1]) and not shares


def _quotation(items: Sequence[Item]) -> list[Item]:
    return list(takewhile(lambda item: item.quoted, items[::-1]))[::-1]


def _is_quotation(items: Sequence[Item]) -> bool:
    """Whether it ends inside quotation marks that hold more than a name."""
    return len(_quotation(items)) >= min(len(items), 4) or (
        items[-1].quoted and items[-1].is_a("finite")
    )


def _closing_speaker(sentences: Sequence[Sentence]) -> list[Item]:
    """Who is named where the quotation that runs through these sentences closes."""
    if any(mark in sentences[0].items[-1].text[-1] + sentences[0].items[-1].gap for mark in '’”"'):
        return []
    closing = next((s.items for s in sentences if not s.items[-1].quoted), None)
    return _reported(closing, sentences[0].language)[1] if closing and closing[0].quoted else []


def _unmarked_speech(sentences: Sequence[Sentence]) -> Sequence[Item]:
    """A later sentence that closes someone's own words, where no quotation mark opened them."""
    for sentence in sentences[1:4]:
        if sentence.paragraph != sentences[0].paragraph or any(i.quoted for i in sentence.items):
            break
        if any(a.is_a("finite") and b.is_a("that") for a, b in pairwise(sentence.items)):
            own = any(item.is_a("quotative", "speaking", *_REPORTS) for item in sentences[0].items)
            return () if own else sentence.items
    return ()


def _is_spoken(items: Sequence[Item]) -> bool:
    return any_is(items, "first_person", "speaking")


def _is_denied(following: Sequence[Sentence]) -> bool:
    """Whether the next sentence takes it back: "But that is untrue.\""""
    items = following[0].items if following else []
    return any_is(items[:3], "anaphor") and any_is(items, "untrue")


def _clauses(items: Sequence[Item], *also: str) -> list[Sequence[Item]]:
    """Cut at each pause after a main verb, unless what follows bears on what came before."""
    cuts = [
        place + 1
        for place, item in enumerate(items[:-1])
        if item.is_a("finite", *also)
        and _PAUSE.search(item.gap)
        and not _undoes(items[place + 1 :], items[: place + 1])
        and not items[place - 1].is_a("only")  # "not only"
        and not any_is(items[: place + 1], "condition")
        and not any_is(items[place + 1 :], "condition", "hearsay", *SAYING)
    ]
    return [items[start:end] for start, end in pairwise([0, *cuts, len(items)])]


def _claims(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Each of a speaker's claims, in the words that they would have used."""
    for *words, last in _clauses(items, "quotative"):
        if not last.is_a("quotative"):
            yield [*words, last]
        elif last.is_a("that") and words:
            yield words
        elif last.is_a("light", "light_doing") or noun_for(last.text):
            yield [*words, last]
        elif own := with_ending("unquoted", last.text):
            yield [*words, last.rewritten(own)]


def _reported(items: Sequence[Item], language: Language) -> tuple[Sequence[Item], list[Item]]:
    """The claim and the speaker of "CLAIM that, SPEAKER said". With no speaker, it is not one."""
    items = [own for item in items for own in _unfused(item)]
    closes = [
        place
        for place, (item, following) in enumerate(pairwise(items))
        if item.is_a("quotative")
        or (item.quoted and not following.quoted and (item.is_a("finite") or "," in item.gap))
    ]
    if not closes:
        return items, []
    claim, tail = items[: closes[-1] + 1], items[closes[-1] + 1 :]
    verbs = [item for item in tail if item.is_a(*SAYING)]
    rest = [item for item in tail if not item.is_a(*SAYING, "light_doing", "adjective")]
    doubt = "negation", "local_negation", "denial", "modal", "condition", "hearsay", "finite"
    if not verbs or any_is(rest, *doubt) or "?" in tail[-1].gap:
        return items, []
    if language.for_script(script_of(verbs[0].text)).grammar != "full":  # we can't tell the name
        return items, []
    if any_is(verbs, "negation", "modal", "condition", "case"):
        return items, []
    if opener := [i for i, item in enumerate(claim) if item.is_a("speaking")]:
        claim, rest = claim[opener[-1] + 1 :], rest or list(claim[: opener[-1]])
    # A bare noun before a verb that is not plainly "said" may be its object: "expressed consent".
    speaker = [] if rest and rest[-1].is_a("stance") else _speaker(rest)
    if speaker and claim and (charge := next((v for v in verbs if v.is_a("alleging")), None)):
        # "The villagers' allegation": a plural takes its possessive form.
        name = speaker[-1].text
        speaker[-1] = replace(speaker[-1], text=with_ending("possessive", name) or name)
        speaker.append(charge.rewritten(noun_for(charge.text) or charge.text))
    return claim, speaker if claim else []


def _unfused(item: Item) -> list[Item]:
    """The one word for "that it fell, he said" as its two."""
    if item.is_a("fused") and (text := with_ending("unfused", item.text)):
        said = replace(item, roles=frozenset({"reporting"}))
        return [replace(item, text=text, roles=roles_of(fold(text))), said]
    return [item]


def _speaker(items: Sequence[Item]) -> list[Item]:
    """The last bare noun phrase, from its last title on; "former" stays."""
    bare = [phrase for kind, phrase in phrases(items, whole_names=True) if kind == "subject"]
    if not bare:
        return []
    words = list(bare[-1])
    commas = [i + 1 for i, item in enumerate(words[:-1]) if "," in item.gap]
    if commas and words[commas[-1]].is_a("title", "qualifier"):
        words = words[commas[-1] :]
    titles = [i for i, item in enumerate(words[:-1]) if item.is_a("title")]
    qualifiers = [i for i, item in enumerate(words) if item.is_a("qualifier")]
    if titles and len(words) > _LONGEST_SPEAKER:
        words = words[min([*qualifiers, titles[-1] + words[titles[-1]].is_a("post")]) :]
    if len(words) > _LONGEST_SPEAKER + 2 * bool(qualifiers):
        return []
    return [*words[:-1], replace(words[-1], gap=" ")]

"""The Telugu, Tamil and English words that tie their neighbours to them.

The lists err towards matching: a false match only keeps a phrase longer than it need be.
"""

import re
from enum import IntFlag, auto

import numpy as np

from headsel.common.arrays import Array
from headsel.text.words import folded_words


class Cue(IntFlag):
    NUMBER = auto()  # has a digit, or spells a number
    COUNT = auto()  # what it counts comes next: 5, 14వ, లక్షల, million
    MEASURE = auto()  # a number comes next: రూ, Rs, సెప్టెంబర్
    RANGE = auto()  # joins two numbers: నుంచి, to
    INITIAL = auto()  # a name comes next, with or without a full stop
    TITLE = auto()  # a name may come next: a title, or two initials run together
    NEGATES_BEFORE = auto()  # its clause so far: లేదు, இல்லை
    NEGATES_AFTER = auto()  # the rest of its clause: not, never
    NEGATES_NEARBY = auto()  # the last few words: లేకుండా, இல்லாத
    FUNCTION = auto()  # neither opens nor closes a phrase, whatever the stop list says
    POSTPOSITION = auto()  # does not open a phrase
    UNFINISHED = auto()  # leads on to another word, so is a poor end: చేసిన, చేస్తామని, ஏற்பட்ட
    VERB = auto()  # a comma after it ends a clause, not an item of a list

    NEGATION = NEGATES_BEFORE | NEGATES_AFTER | NEGATES_NEARBY


_LISTS = {
    Cue.NUMBER | Cue.COUNT: """
        రెండు మూడు నాలుగు ఐదు అయిదు ఆరు ఏడు ఎనిమిది తొమ్మిది పది పన్నెండు పదిహేను ఇరవై ముప్పై నలభై
        యాభై వంద వందల వెయ్యి వేల లక్ష లక్షల కోటి కోట్ల మిలియన్ మిలియన్ల బిలియన్ బిలియన్ల ట్రిలియన్
        இரண்டு இரு மூன்று நான்கு ஐந்து ஆறு ஏழு எட்டு ஒன்பது பத்து நூறு ஆயிரம் இலட்சம் லட்சம் இலட்சத்து
        கோடி கோடியே மில்லியன் பில்லியன்
        one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty
        hundred thousand lakh crore million billion trillion
    """,
    Cue.COUNT: "చదరపు మెట్రిక్ சதுர மெட்ரிக் மெற்றிக் அமெரிக்க ஆம் ஆவது per square sq cubic metric",
    Cue.MEASURE: """
        రూ రూపాయలు ரூ ரூபா ரூபாய் rs inr usd eur gbp lkr us మైనస్ minus
        జనవరి ఫిబ్రవరి మార్చి ఏప్రిల్ మే జూన్ జులై జూలై ఆగస్టు ఆగస్ట్ సెప్టెంబరు సెప్టెంబర్ అక్టోబరు
        అక్టోబర్ నవంబరు నవంబర్ డిసెంబరు డిసెంబర్
        ஜனவரி பெப்ரவரி பிப்ரவரி மார்ச் ஏப்ரல் மே ஜூன் ஜூலை ஆகஸ்ட் ஓகஸ்ட் செப்டெம்பர் செப்டம்பர் ஒக்டோபர்
        அக்டோபர் நவம்பர் டிசம்பர்
        january february march april may june july august september october november december
    """,
    Cue.RANGE: "నుంచి నుండి முதல் தொடக்கம் to or of",
    Cue.INITIAL: """
        బి బీ సి సీ డి డీ ఎఫ్ జి జీ హెచ్ జె జే కె కే ఎల్ ఎం ఎమ్ ఎన్ పి పీ ఆర్ ఎస్ టి టీ యు వి వీ వై
        డా ప్రొ
        ஏ பி சி டி எஃப் எப் ஜி எச் ஜே கே எல் எம் ஆர் எஸ் வி திரு திருமதி
        b c d e f g h j k l m n o p q r s t u v w x y z mr mrs ms dr prof smt shri hon rev
    """,
    Cue.TITLE: """
        డాక్టర్ ప్రొఫెసర్ జస్టిస్ శ్రీ శ్రీమతి கலாநிதி டாக்டர் பேராசிரியர் செல்வி sri sir justice professor
    """,
    Cue.NEGATES_AFTER: """
        not no never neither nor none nobody nothing nowhere cannot without non unable unlikely
        deny denies denied refuse refuses refused reject rejects rejected fail fails failed
    """,
    Cue.FUNCTION: """
        మరియు అంతేకాదు అంతేకాకుండా లేదా said says
        மற்றும் என என்று என்ற என்பது என்றும் எனவும் எனும் என்னும் இந்த அந்த ஒரு இது அது அவர் அவர்கள் தனது
        தமது மேலும் ஆனால் அல்லது ஆகிய உள்ள உள்ளது குறித்த கடந்த இந்நிலையில் தெரிவித்தார் தெரிவித்துள்ளார்
        தெரிவித்துள்ளது தெரிவித்தனர் தெரிவித்துள்ளனர் தெரிவிக்கப்பட்டுள்ளது
    """,
    Cue.POSTPOSITION: """
        కోసం ఎదుట వెనుక కిందట నాటి మీది పేరిట పేరుతో నుంచి నుండి తర్వాత కంటే లోపు కలిసి మంది శాతం
        மீது குறித்து தொடர்பில் தொடர்பாக தொடர்பான மூலம் காரணமாக வரை முதல் இருந்து எதிராக எதிரான பேர்
    """,
}

_TELUGU_VERB_STEM = """(?:
    చేయ|చెయ్య|ఇవ్వ|ఉండ|[ిుె]ంచ|చెప్ప|తెలియ|జరగ|కుదర|తప్ప|వెళ్ల|పెట్ట|కట్ట|పడ|చూడ|తీయ|వేయ|దొరక|వదల|నమ్మ
    |తగ్గ|పెరగ|ఒప్పుకో|తీసుకో|^ఆప|^ఆగ|^రా|^కా|^పో
)"""
_TELUGU_QUOTED = "(?:ు|ూ|ని|నీ|నే|న్న.*|ంట.*|ట|ే|ా|ో)"  # లేదు, లేదని, లేదన్నారు, లేదంటూ, ...
_TELUGU_LETTER = "(?:ఏ|[బసడజపటవ][ిీ]|[కజ][ెే]|ఎ(?:ం|[ఫలమనస]్)|హెచ్|ఆర్|యూ|వై)"
# Both languages negate a verb from within, so these are patterns, searched for in each word.
_PATTERNS = {
    Cue.NUMBER: r"\d",
    Cue.COUNT: r"\d(?:వ|st|nd|rd|th|ஆம்|ம்|ஆவது|వేల|లక్షల|కోట్ల)?$",
    Cue.TITLE: rf"^{_TELUGU_LETTER}{{2}}$",  # వైఎస్, ఎన్వీ, సీఎం
    Cue.NEGATES_BEFORE: rf"""
        లేదు | కాదు | ^వద్దు | (?:లే[దరవమ]|[వొ]ద్ద|కాద|రాద|పోద|బో[దమ]) {_TELUGU_QUOTED} $
        | {_TELUGU_VERB_STEM} [దరవమ] {_TELUGU_QUOTED} $
        | (?:లే|బో|{_TELUGU_VERB_STEM}) [నడ] (?:ు|ని) $
        | [క-హ]ద (?:ు|ని|ంటూ|న్నారు) $ | [క-హ](?<![లర])వ (?:ు|ని) $    # అందదు, అందవు
        | (?:లే|బో|చేయ|ఇవ్వ)ం $
        | నిరాకర | తిరస్కర | ఖండించ | తోసిపుచ్చ | కొట్టిపారే | అవాస్తవ    # refuse, deny, untrue
        | [இி]ல்லை | (?:^அ|[வதம])ல்ல(?:$|வெ) | ாது$ | ாதெ | மாட்ட[ாோே] | வேண்டா(?:ம்|மெ)
        | மறுத்த | மறுப்ப | நிராகரி    # deny, reject
    """,
    Cue.NEGATES_AFTER: r"n't$",
    Cue.NEGATES_NEARBY: rf"""
        కుండా(?:నే)?$ | లేక(?:ు|పో|నే|$) | [క-హాో]కపో | లేన[ిపంద] | {_TELUGU_VERB_STEM}(?:ని|క)$
        | ாத$ | ாத(?:தா|வர்|மை) | ாமல் | ாமை$ | ாவிட் | [இி]ன்றி$ | (?:^அ|[மய])ற்ற$
    """,
    Cue.UNFINISHED: r"""
        (?: [చసపగలరడటయ]ిన | ున్న | ాల్సి | [దరయమడల]ని | ంటూ | [తస]ూ | ట్[లట]ు | ందుకు | ానికి | ంతో | లోని
          | ించ[ిే] | [సత]ే | ుక[ుొ]ని | ైన | [ుాకతజ]ల | లను | ్ల | ్య | గా
          | ட்ட | ுள்ள | ந்த | த்த | ய | ன | ற | ின் | ாக | வும் | ை(?<!லை|கை|மை|னை|டை|ணை|ரை|ழை) ) $
        | ^ (?:భారీ|కీలక|కొత్త|మాజీ|ప్రముఖ|ప్రత్యేక|కేంద్ర|రాష్ట్ర|భారత|జాతీయ|ప్రభుత్వ|ప్రధాన|మరో|తొలి|రెండో|సంచలన|చోటు) $
    """,
    Cue.VERB: r"(?:ారు|ాడు|ంది|ాయి|[దరయమడన]ని|ంటూ|ப்பட்டது|ள்ளது|தாகவும்|ார்|னர்)$",
}

# Common words that only look like negations.
_AFFIRMATIVE = frozenset(
    folded_words("""
    లేదా అంతేకాదు అంతేకాకుండా తప్పకుండా వద్దే రాకపోకలు రామన్న రాము కారు నగదు పొడవు హితవు
    மாத பாத மற்ற நாமல் பயங்கரவாத தீவிரவாத இனவாத
""")
)

_LISTED: dict[str, int] = {}
for _cue, _words in _LISTS.items():
    for _word in folded_words(_words):
        _LISTED[_word] = _LISTED.get(_word, 0) | _cue.value
_SEARCHES = {cue: re.compile(text, re.VERBOSE | re.MULTILINE) for cue, text in _PATTERNS.items()}

# What a site prints around its articles. The sentence that holds it is no part of the story.
FURNITURE = re.compile(
    r"క్లిక్\W*చేయండి|చదవండి|న్యూస్\W*టుడే|ఫాలో\W*అవ్వండి|கிளிக் செய்ய(?:வும்|ுங்கள்)|படிக்க:|படியுங்கள்"
    r"|(?i:\b(?:click here|also read|read (?:more|also)|follow us|subscribe to our)\b)"
)


def find_cues(words: list[str]) -> Array:
    """The cues of each folded word, as bit flags."""
    cues = np.array([_LISTED.get(word, 0) for word in words], dtype=np.uint16)
    lines, ends = "\n".join(words), np.cumsum([len(word) + 1 for word in words])
    for cue, pattern in _SEARCHES.items():
        found = [match.start() for match in pattern.finditer(lines)]
        cues[np.searchsorted(ends, found, side="right")] |= cue.value
    cues[[word in _AFFIRMATIVE for word in words]] &= ~np.uint16(Cue.NEGATION)
    return cues


def is_a(cues: Array, wanted: Cue) -> Array:
    """Which words have any of the wanted cues."""
    return cues & wanted.value != 0

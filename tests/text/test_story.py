"""Repeated headlines, footers, wrapped lines and bylines. The sample texts are model-written."""

import json
import textwrap

import pytest
from click.testing import CliRunner
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from headsel import HeadlineSelector
from headsel.cli import main
from headsel.corpora import Article, Corpus
from headsel.experiment import compare, evaluate
from headsel.text import evidence, split_sentences

HEADLINE = "Gold price falls 9 per cent"
STORY = "The gold price rose by 5 per cent in Mumbai on Monday.\n\nTraders expect a calm week."
TELUGU_HEADLINE = "రైతులకు రూ.90 వేల సాయం"
TELUGU = (
    "వరదల్లో పంట నష్టపోయిన రైతులకు ప్రభుత్వం రూ.20 వేల సాయం ప్రకటించింది. "
    "కౌలు రైతులకు మాత్రం ఈ సాయం ఇవ్వడం లేదు. జిల్లాలో 300 మంది దరఖాస్తు చేసుకున్నారని "
    "కలెక్టర్ రమేశ్ తెలిపారు.\n\nవచ్చే నెల నుంచి ఖాతాల్లో నగదు జమ చేస్తారు."
)
ENGLISH = (
    "The city council did not approve the new bridge over the Velpur river on Monday, though "
    "Mayor Tom Arden had set aside Rs 20 crore for it. An anti-flood wall will be built first.\n\n"
    "Residents of the east bank have asked for the bridge since 2019. They plan a march."
)
HINDI = (
    "नगर निगम ने सोमवार को नए पुल के निर्माण को मंजूरी नहीं दी और 20 करोड़ रुपये की राशि रोक ली। "
    "महापौर ने कहा कि पहले नदी के किनारे दीवार बनाई जाएगी।"
)
REPEATS = [
    HEADLINE,
    HEADLINE.upper(),
    f"{HEADLINE}.",
    f"# {HEADLINE}",
    f"**“{HEADLINE}”**",
    f"Markets: {HEADLINE}",
    f"{HEADLINE} | Velpur Post",
    f"{HEADLINE} - Velpur Post",
    f"{HEADLINE} (video)",
    f"Home > Markets > {HEADLINE}",
    f"{HEADLINE} March 3, 2025",
    "Gold price falls\n9 per cent",
    "Gold price\r\nfalls 9 per-cent!",
    f"The post {HEADLINE} appeared first on Velpur Post.",
    "The post Gold price falls 9 per cent\nappeared first on Velpur Post.",
    f"Continue reading “{HEADLINE}” →",
    f"Continue reading {HEADLINE} at Velpur Post.",
    f"Also read: {HEADLINE}",
    f"ఇదీ చదవండి: {HEADLINE}",
    f"पोस्ट {HEADLINE} सबसे पहले Velpur Post पर प्रकाशित हुई।",
]


@pytest.fixture(scope="module")
def selector():
    return HeadlineSelector.pretrained("auto")


def told(body, headline):
    return [sentence.text for sentence in evidence(body, headline)]


def placed(line, story, gap):
    first, second = story.split("\n\n")
    return [
        gap.join(order)
        for order in ((line, first, second), (first, line, second), (first, second, line))
    ]


@pytest.mark.parametrize("gap", ["\n\n", "\n", "\r\n\r\n"])
@pytest.mark.parametrize("line", REPEATS)
def test_a_repeat_is_no_evidence(line, gap):
    for body in placed(line, STORY, gap):
        assert told(body, HEADLINE) == STORY.split("\n\n")
        assert all(body[start:end] == text for text, start, end in evidence(body, HEADLINE))


@pytest.mark.parametrize(
    ("line", "headline"),
    [
        (TELUGU_HEADLINE, f"Farmers: {TELUGU_HEADLINE}"),
        (f"Farmers | {TELUGU_HEADLINE}..!", TELUGU_HEADLINE),
        (f"{TELUGU_HEADLINE} చదవడం కొనసాగించండి", TELUGU_HEADLINE),
    ],
)
def test_a_repeat_under_a_tag(line, headline):
    for body in placed(line, TELUGU, "\n\n"):
        assert told(body, headline) == split_sentences(TELUGU)


@pytest.mark.parametrize(
    "line",
    [
        f"{HEADLINE} in Delhi, traders say.",
        "Silver price falls too",
        "Related-party deals rose.",
        "The post office opened late.",
        "Continue reading to your children, doctors say.",
        "Police held a reporter.",
        "By Monday the price had settled.",
    ],
)
def test_other_lines_stay(line):
    for body in placed(line, STORY, "\n\n"):
        assert line in told(body, HEADLINE)


def test_the_check_warns_and_points_into_the_text_as_given(selector):
    bodies = [f"{line}\n\n{STORY}" for line in REPEATS]
    bodies.append(f"{STORY} The post {HEADLINE} appeared first on Velpur Post.")
    bodies += [f"{HEADLINE} - {STORY}", f"{HEADLINE} {STORY}", f"{STORY} {HEADLINE}"]
    bodies.append(f"Gold price falls by 9 per cent\n\n{STORY}")
    bodies.append(f"{STORY}\nAlso read: Silver falls 9 per cent")
    for body, found in zip(bodies, selector.check(bodies, [HEADLINE] * len(bodies)), strict=True):
        [(start, end)] = next(each.spans for each in found if each.kind == "number")
        assert body[start:end] == "The gold price rose by 5 per cent in Mumbai on Monday"


@pytest.mark.parametrize("form", ["{}. {}", "{}! {}", "{}.. {}", "Mumbai: {}. {}", "{1} {0}."])
@pytest.mark.parametrize(("headline", "story"), [(HEADLINE, STORY), (TELUGU_HEADLINE, TELUGU)])
def test_a_repeat_inside_a_paragraph_is_no_evidence(form, headline, story):
    assert told(form.format(headline, story), headline) == split_sentences(story)


@pytest.mark.parametrize(
    ("lead", "rest"),
    [
        ("Floods killed 96 people in Velpur", ". Floods also hurt 20 people in Velpur."),
        ("Ravi gave Rs 50 lakh", ". Ravi gave Rs 10 lakh last year."),
        ("Velpur hosts 20 teams", ". Games start on Monday."),
        ("రైతులకు రూ.20 వేలు ఇచ్చారు", ". రైతులకు రూ.5 వేలు ఇంకా ఇవ్వాలి."),
        ("रवि ने 50 लाख रुपये दिए", "। आशा ने 60 लाख रुपये दिए।"),
    ],
)
def test_a_lead_that_was_taken_as_the_headline_is_still_evidence(lead, rest):
    assert told(lead + rest, lead) == split_sentences(lead + rest)


def test_the_command_warns_too(tmp_path):
    path = tmp_path / "story.jsonl"
    path.write_text(json.dumps({"headline": HEADLINE, "body": f"{HEADLINE}\n\n{STORY}"}))
    assert '"number"' in CliRunner().invoke(main, ["check", str(path), "--format", "jsonl"]).stdout


def test_a_story_of_one_sentence_supports_it_but_a_bare_headline_does_not(selector):
    sentence, bare = selector.check([f"{HEADLINE}.", HEADLINE], [HEADLINE] * 2)
    assert not sentence
    assert "number" in {each.kind for each in bare}


def test_a_footer_is_never_picked_or_drafted(selector):
    body = f"{STORY}\n\nThe post {HEADLINE} appeared first on Velpur Post."
    assert selector.select([body]) == selector.select([STORY])
    assert selector.draft([body]) == selector.draft([STORY])


def test_a_repeat_is_neither_learned_from_nor_scored():
    headlines = [f"Town {n} wins big prize{n}" for n in range(12)]
    clean = [f"A team from town {n} came first at fair{n}." for n in range(12)]
    padded = [
        f"{h}\n\n{body}\n\nContinue reading {h}" for h, body in zip(headlines, clean, strict=True)
    ]
    results = []
    for bodies in clean, padded:
        fitted, corpus = (
            HeadlineSelector("bwm").fit(bodies, headlines),
            Corpus(headlines=headlines, bodies=bodies),
        )
        results.append(
            [
                fitted.select(["Town wins big at the fair."]),
                fitted.score(bodies, headlines),
                str(compare(corpus, scorers=["lead"])),
                str(evaluate({"model": fitted, "opening": "opening"}, corpus)),
            ]
        )
    assert results[0] == results[1]


def wrapped(text, width, newline, indent=""):
    fill = textwrap.TextWrapper(width, initial_indent=indent, subsequent_indent=indent).fill
    return "\n".join(map(fill, text.split("\n"))).replace("\n", newline)


def shows_wrapping(text):
    """If every line ends a sentence, nothing tells it from short paragraphs."""
    return any(line.strip()[-1] not in ".।" for line in text.split("\n") if line.strip())


def said(selector, body, headline):
    [answer] = selector.stream([Article("", headline, body)], drafts=3, check=True, phrases=True)
    assert all(body[a:b] == word.word for word in answer.words for a, b in word.spans)
    words = [(word.word, word.score) for word in answer.words]
    return (
        words,
        [p.text for p in answer.phrases],
        answer.headlines,
        [f.message for f in answer.findings],
    )


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.sampled_from(
        [(TELUGU, TELUGU_HEADLINE), (ENGLISH, "Council approves bridge"), (HINDI, "पुल को मंजूरी")]
    ),
    st.integers(40, 100),
    st.sampled_from(["\n", "\r\n", " \n"]),
    st.sampled_from(["", "  "]),
)
def test_wrapped_text_answers_as_unwrapped_text_does(selector, pair, width, newline, indent):
    body, headline = pair
    text = wrapped(body, width, newline, indent)
    assume(shows_wrapping(text))
    assert said(selector, text, headline) == said(selector, *pair)


def test_every_width_gives_the_same_sentences():
    for body in TELUGU, ENGLISH, HINDI:
        for width in range(40, 101):
            assert told(wrapped(body, width, "\r\n"), "") == split_sentences(body)


@pytest.mark.parametrize(
    "text",
    [
        "The city council did not\napprove the new bridge over the river.",
        "రూ.20\nవేల సాయం ప్రకటించారు.",
        "पुल को मंजूरी\nनहीं मिली।",
        "రైతులకు ప్రభుత్వం రూ.\n20 వేలు ఇచ్చింది.",
        "सरकार इस साल दाम नहीं\nबढ़ाएगी।",
        "पुल के लिए साढ़े तीन\nकरोड़ रुपये दिए गए।",
        "Police said that no\nArden supporter was held.",
    ],
)
def test_one_break_in_a_sentence(text):
    assert told(text, "") == [text.replace("\n", " ")]


@pytest.mark.parametrize(
    "text",
    [
        "The council will build these next year:\n- a bridge over the Velpur river\n- a school",
        "The council will build these next year.\n• bridge over the Velpur river\n• school",
        "Council opens the new bridge at last\nThe mayor cut the ribbon on Monday.",
        f"రైతులకు భారీ ఊరట\nవరద సాయం విడుదల\n{TELUGU.split('. ')[0]}.",
    ],
)
def test_lists_and_headings_stay_apart(text):
    assert told(text, "") == text.split("\n")


@pytest.mark.parametrize(
    ("byline", "story"),
    [
        ("वेलपुर प्रतिनिधि, इंदौर।", "नगर निगम ने नया पुल खोला।"),
        ("रमेश वर्मा, इंदौर। ", "नगर निगम ने नया पुल खोला।"),
        ("नई दिल्ली। ", "नगर निगम ने नया पुल खोला।"),
        ("नई दिल्ली, 3 मार्च (भाषा) ", "नगर निगम ने नया पुल खोला।"),
        ("नवी दिल्लीः ", "पालिकेने नवा पूल खुला केला आहे."),
        ("নিজস্ব প্রতিবেদক, ঢাকা। ", "শহরে নতুন সেতু চালু হয়েছে।"),
        ("எமது நிருபர்\n", "நகரில் புதிய பாலம் திறக்கப்பட்டது."),
        ("സ്വന്തം ലേഖകൻ\n", "നഗരത്തിൽ പുതിയ പാലം തുറന്നു."),
        ("ನಮ್ಮ ಪ್ರತಿನಿಧಿ, ಮೈಸೂರು\n", "ನಗರದಲ್ಲಿ ಹೊಸ ಸೇತುವೆ ತೆರೆಯಲಾಗಿದೆ."),
        ("న్యూస్‌టుడే, రామాపురం\n\n", "రామాపురంలో కొత్త ఆసుపత్రి ప్రారంభమైంది."),
        ("By Asha Rao and Tom Arden\n", "Mayor opens a new bridge over the river."),
        ("NEW DELHI, March 3 (PTI) - ", "Mayor opens a new bridge over the river."),
    ],
)
def test_a_byline_is_never_a_draft(selector, byline, story):
    assert told(byline + story, "") == [story]
    [drafts] = selector.draft([byline + story], max_chars=40)
    assert drafts
    assert all(start >= len(byline) for draft in drafts for start, _ in draft.spans)


@pytest.mark.parametrize("mark", "।॥۔؟෴᱾")
def test_the_check_ends_a_sentence_where_the_others_do(selector, mark):
    body = f"Traders met{mark} Gold price rose 5 per cent{mark} Shops shut"
    [found] = selector.check([body], [HEADLINE])
    [(start, end)] = next(each.spans for each in found if each.kind == "number")
    assert body[start:end] + mark == split_sentences(body)[1]

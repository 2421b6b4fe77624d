"""How a statement becomes a draft. All texts are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel import HeadlineSelector, HeadselError, load_corpus
from headsel.checking import written_length
from headsel.evaluation import rouge_l
from headsel.scorers.registry import REGISTRY
from headsel.text.words import folded_words

SCORERS = [
    name for name in REGISTRY if name not in ("attention", "tagger")
]  # which needs a pretrained encoder


@pytest.mark.parametrize(
    ("language", "article", "draft"),
    [
        ("te", "మాజీ మంత్రి రమేశ్ అరెస్టు అయ్యారు.", "మాజీ మంత్రి రమేశ్ అరెస్టు"),
        ("te", "నగర పోలీసులు అరెస్టు చేశారు.", "నగర పోలీసులు అరెస్టు చేశారు"),
        ("te", "ఈనాడు, అమరావతి: అయితే పంట ధర పెరిగింది.", "పంట ధర పెరిగింది"),
        ("te", "కొత్త ‘జల సిరి’ పథకం (Jala Siri) ప్రారంభమైంది.", "కొత్త ‘జల సిరి’ పథకం ప్రారంభం"),
        ("te", "రైతు సంఘం (RS)లో చీలిక వచ్చింది.", "రైతు సంఘంలో చీలిక వచ్చింది"),
        ("te", "ధరలు తగ్గాయని మంత్రి రవి సోమవారం తెలిపారు.", "ధరలు తగ్గాయి: మంత్రి రవి"),
        ("te", "ధరలు పెరుగుతాయన్నారు మంత్రి రవి.", "ధరలు పెరుగుతాయి: మంత్రి రవి"),
        ("te", "మంత్రి రవి మాట్లాడుతూ.. యూరియా కొరత లేదన్నారు.", "యూరియా కొరత లేదు: మంత్రి రవి"),
        (
            "en",
            "The city has launched a ferry on Monday, police said.",
            "City launched ferry, police said",
        ),
        ("te", "ప్రాణ నష్టం లేదని కలెక్టర్ తెలిపారు.", "ప్రాణ నష్టం లేదు: కలెక్టర్"),
        ("te", "పంట ధర పెరిగింది.\nమరిన్ని వార్తల కోసం క్లిక్\u200c చేయండి.", "పంట ధర పెరిగింది"),
        ("te", "పంట\t \x1bధర   పెరిగింది", "పంట ధర పెరిగింది"),
        ("ta", "(எம்.குமரன்)\n\nஇரு மீனவர்கள் கைது செய்யப்பட்டுள்ளனர்.", "இரு மீனவர்கள் கைது"),
        ("en", "LEEDS (Wire) - The crop prices rose a little.", "Crop prices rose a little"),
        ("te", "बारिश तेज है और फसल नहीं बची।", "बारिश तेज है और फसल नहीं बची"),
    ],
)
def test_what_a_statement_can_spare(drafts_on, language, article, draft):
    assert drafts_on(article, "ధర", language) == [draft]


def test_the_scorer_decides_which_statement_is_the_news(drafts_on):
    article = "మిర్చి ధరలు భారీగా పడిపోయాయి. కొత్త రైలు నగరానికి వచ్చింది."
    assert "మిర్చి" in drafts_on(article, "మిర్చి ధరలు")[0]
    assert drafts_on(article, "కొత్త రైలు నగరానికి") == ["కొత్త రైలు నగరానికి వచ్చింది"]


@pytest.mark.parametrize("scorer", SCORERS)
def test_every_scorer_gives_drafts_from_their_spans(scorer, sample):
    train, test = sample
    selector = HeadlineSelector(scorer).fit(train.bodies[:20], train.headlines[:20])
    for body, drafts in zip(test.bodies[:6], selector.draft(test.bodies[:6]), strict=True):
        scores = [draft.score for draft in drafts]
        assert 1 <= len({draft.text for draft in drafts}) == len(drafts) <= 3
        assert scores == sorted(scores, reverse=True)
        for draft in drafts:
            source = folded_words(" ".join(body[start:end] for start, end in draft.spans))
            assert len(source) == len(folded_words(draft.text))
            assert len(set(folded_words(draft.text)) - set(source)) <= 3  # the listed rewrites


@pytest.mark.parametrize("limit", [10, 25, 40])
def test_no_draft_passes_the_length_limit(telugu, sample, limit):
    drafts = [text for own in telugu.suggest(sample[1].bodies, max_chars=limit) for text in own]
    assert all(written_length(text) <= limit for text in drafts)
    assert drafts or limit == 10


def test_drafts_carry_the_findings_of_the_check(telugu, sample):
    for body, (draft, *_) in zip(sample[1].bodies, telugu.draft(sample[1].bodies), strict=True):
        assert list(draft.findings) == telugu.check([body], [draft.text])[0]


PIECES = 'పంట ధర పెరిగిందని అని మంత్రి తెలిపారు లేదు మాజీ ఈ జిల్లా రూ. 5 . , .. ‘ ’ " ( ) : ? \n the on Monday'


@pytest.mark.slow
@given(st.lists(st.lists(st.sampled_from([*PIECES.split(" "), " ", " "]), max_size=25), max_size=3))
def test_any_text_gets_the_same_drafts_in_any_batch(telugu, pieces):
    texts = [joint.join(own) for own in pieces for joint in ("", " ")]
    drafts = telugu.draft(texts)
    assert drafts == [telugu.draft([text])[0] for text in texts]
    for text, own in zip(texts, drafts, strict=True):
        assert all(0 <= start < end <= len(text) for d in own for start, end in d.spans)


@pytest.mark.parametrize("n", [0, 1.5, True])
def test_an_impossible_count_is_refused(telugu, n):
    with pytest.raises(HeadselError, match="n must be"):
        telugu.suggest(["పంట"], n)


@pytest.mark.slow
def test_on_real_news_drafts_beat_the_opening_words(data):
    test = load_corpus("telugu").split()[1]
    drafts = HeadlineSelector.pretrained().suggest(test.bodies, 1)
    ours = sum(rouge_l(" ".join(d), h) for d, h in zip(drafts, test.headlines, strict=True))
    openings = (" ".join(folded_words(body)[:7]) for body in test.bodies)
    assert ours > 1.5 * sum(map(rouge_l, openings, test.headlines))

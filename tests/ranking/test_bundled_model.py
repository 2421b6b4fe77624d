import json
import re
from importlib.resources import files
from zipfile import ZipFile

import pytest

from headsel import HeadlineSelector, HeadselError, load_corpus

FILE = files("headsel") / "languages/te/model.headsel"


@pytest.fixture(scope="module")
def bundled():
    return HeadlineSelector.pretrained("te")


def test_it_is_small_and_holds_no_running_text(bundled):
    assert len(FILE.read_bytes()) <= 5_000_000
    with FILE.open("rb") as file:
        members = " ".join(ZipFile(file).namelist())
    assert "scorer.seen_" in members
    assert not any(part in members for part in ("tally", "postings", "bodies", "headlines"))
    assert bundled.model_.lexicon.words == sorted(bundled.model_.lexicon.words)


@pytest.mark.slow
def test_it_beats_tfidf_by_a_tenth_on_articles_it_never_saw(bundled, data):
    train, test = load_corpus("telugu").split()
    tfidf = HeadlineSelector("tfidf").fit(train.bodies, train.headlines)
    assert bundled.k_ == tfidf.k_
    ours, theirs = (model.score(test.bodies, test.headlines) for model in (bundled, tfidf))
    assert ours > 1.1 * theirs


def test_select_needs_no_model(cli):
    article = "గుంటూరు: మిర్చి ధరలు భారీగా పడిపోయాయి. మిర్చి రైతులు ఆందోళనకు దిగారు."
    result = cli("select", "-k", 2, "--explain", "--format", "jsonl", input=article)
    assert (result.exit_code, result.stderr) == (0, "")
    assert '"word": "మిర్చి"' in result.stdout
    assert "similar training article" not in result.stdout


def test_a_script_without_a_model_gets_a_notice(cli):
    result = cli("select", input="ಮೆಣಸಿನಕಾಯಿ ಬೆಲೆ ಕುಸಿದಿದೆ.")
    assert result.exit_code == 0
    assert "not learned from Kannada" in result.stderr
    assert "headsel train" not in result.stderr


def test_it_cannot_be_updated(bundled):
    with pytest.raises(HeadselError, match="cannot be updated"):
        bundled.partial_fit(["వర్షం కురిసింది"], ["వర్షం"])


ARTICLES = {  # model-written
    "te": "Chilli Price Crash: గుంటూరులో మిర్చి ధరలు పడిపోయాయి.",
    "ta": "கனமழை காரணமாக கொழும்பில் பாடசாலைகள் மூடப்பட்டன.",
    "ml": "കനത്ത മഴയെ തുടർന്ന് കോഴിക്കോട്ട് സ്കൂളുകൾ അടച്ചു.",
    "bn": "ভারী বৃষ্টিতে ঢাকায় স্কুল বন্ধ ঘোষণা করা হয়েছে।",
    "hi": "भारी बारिश के कारण इंदौर में स्कूल बंद रहे।",
    "en": "Chilli prices fell sharply in Guntur on Monday.",
}


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_each_article_gets_its_scripts_model(jobs):
    texts = [*ARTICLES.values(), "", ARTICLES["ta"]]
    found = list(HeadlineSelector.pretrained("auto").stream(texts, drafts=1, jobs=jobs))
    assert [answer.language for answer in found] == [*ARTICLES, "und", "ta"]
    for answer, code in zip(found, [*ARTICLES, "te", "ta"], strict=True):
        own = HeadlineSelector.pretrained(code)
        assert [answer.words] == own.select([answer.article.body])
        assert "script" not in [notice.kind for notice in answer.notices]


@pytest.mark.slow
def test_a_page_declares_each_articles_language(cli):
    lines = "\n".join(json.dumps({"body": body}) for body in ARTICLES.values())
    page = cli("select", "--format", "html", "--input-format", "jsonl", input=lines).stdout
    assert re.findall(r'class="body" lang="(\w+)"', page) == list(ARTICLES)


@pytest.mark.parametrize("code", ARTICLES)
def test_every_model_is_small(code):
    assert (files("headsel") / f"languages/{code}/model.headsel").stat().st_size <= 1_500_000


@pytest.mark.slow
@pytest.mark.parametrize(("code", "name"), [("bn", "bengali"), ("hi", "hindi")])
def test_other_languages_models_beat_tfidf_by_half(code, name, data):
    train, test = (load_corpus(data / name / f"{part}.jsonl.gz") for part in ("train", "test"))
    tfidf = HeadlineSelector("tfidf").fit(train.bodies, train.headlines)
    models = HeadlineSelector.pretrained(code), tfidf
    ours, theirs = (model.score(test.bodies, test.headlines) for model in models)
    assert ours > 1.5 * theirs


def test_what_is_not_bundled_is_refused(tmp_path, cli):
    with pytest.raises(HeadselError, match=r"no bundled model for 'kn'; choose from te, .*ta"):
        HeadlineSelector.pretrained("kn")
    with pytest.raises(HeadselError, match="train one for lm"):
        HeadlineSelector.pretrained(scorer="lm")
    with pytest.raises(HeadselError, match="every language's model"):
        HeadlineSelector.pretrained("auto").save(tmp_path / "model")
    HeadlineSelector.pretrained("Malayalam").save(tmp_path / "model")
    result = cli("select", "--model", tmp_path / "model", "--scorer", "tagger", input="rain")
    assert (result.exit_code, "has its own scorer" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "sentence",
    [
        "“मंत्री ने रिश्वत ली है”, विधायक सुरेश ने कहा",
        "“মন্ত্রী ঘুষ নিয়েছেন”, বিরোধী নেতা অভিযোগ করেন",
        "മന്ത്രി കൈക്കൂലി വാങ്ങിയെന്ന് എംഎൽഎ സുരേഷ് ആരോപിച്ചു",
    ],
)
def test_without_the_grammar_a_claim_stays_with_its_whole_sentence(sentence):
    assert HeadlineSelector.pretrained("auto").suggest([f"{sentence}."]) == [[sentence]]

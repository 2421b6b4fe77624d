"""A model file gives away no order of words and no private number. All texts are model-written."""

import io
import json
import random
from copy import copy
from pathlib import Path

import numpy as np
import pytest
from saved_files import read_members

from headsel import HeadlineSelector, HeadselError, load_corpus
from headsel.counting import Counts
from headsel.counting.style import HeadlineStyle
from headsel.counting.tally import Tally
from headsel.model import Model
from headsel.scorers import TfIdf
from headsel.storage.model_file import load_model, save_model
from headsel.text.preprocessing import Preprocessing

FIXTURES = Path(__file__).parent / "fixtures"
SAMPLE = load_corpus("telugu-sample")
PARTS = "indices", "indptr"
ARTICLES = [
    ("Director took bribes", "Our source Meena Iyer says director Rao took bribes"),
    ("Floods close coast roads", "Floods closed the roads to the coast and ruined crops"),
    ("Farmers get loans", "The district bank gave loans to farmers whose crops had failed"),
]
HEADLINES, BODIES = map(list, zip(*ARTICLES, strict=True))


def contents(selector, path):
    """Every member but the manifest, which has EM's timings, and the checksum of that."""
    selector.save(path)
    members = read_members(path)
    return {name: data for name, data in members.items() if name.endswith((".npy", ".txt"))}


def all_text(path):
    members = read_members(path)
    return "\n".join(members[name].decode() for name in members if name.endswith((".txt", ".json")))


def shuffled(texts):
    order = random.Random(0)
    return [" ".join(order.sample(words := text.split(), len(words))) for text in texts]


@pytest.mark.parametrize(
    "scorer",
    [
        *["lead", "tfidf", "bwm", "nb", "nn", "rir", "lm", "lm-literal", "lm-translation"],
        pytest.param("ranker", marks=pytest.mark.slow),
    ],
)
def test_the_file_is_the_same_whatever_the_order_of_words(scorer, tmp_path):
    files = []
    for bodies, headlines in (BODIES, HEADLINES), (shuffled(BODIES), shuffled(HEADLINES)):
        HeadlineSelector(scorer).fit(bodies[:2], headlines[:2]).save(tmp_path / "first")
        updated = HeadlineSelector.load(tmp_path / "first").partial_fit(bodies[2:], headlines[2:])
        whole = HeadlineSelector(scorer).fit(bodies, headlines)
        files += [contents(updated, tmp_path / "updated"), contents(whole, tmp_path / "whole")]
    assert all(file == files[0] for file in files)


@pytest.mark.parametrize(
    "private",
    [
        *["9876543210", "98765 43210", "987-654-3210", "+91 (987) 654 3210", "98 76 54 32 10"],
        *["987.654.3210", "987\n654\n3210", "ph987 654 3210కు", "9876543210కు", "555-0199"],
        *["౯౮౭౬౫ ౪౩౨౧౦", "९८७ ६५४ ३२१०", "4111 1111 1111 1111", "2345 6789 0123", "ABCDE1234F"],
        *["SB0012345678", "zq.xj@example.org", "zq@xj", "zq@xj.zq"],
    ],
)
def test_no_piece_of_a_private_number_is_kept(private, tmp_path):
    bodies, headlines = [f"Call {private} for bank loans", *BODIES], [f"Call {private}", *HEADLINES]
    files = contents(HeadlineSelector("nn").fit(bodies, headlines), tmp_path / "model")
    text = "".join(data.decode() for name, data in files.items() if name.endswith(".txt"))
    assert "call" in text
    assert not any(map(str.isdecimal, text))
    assert not any(piece in text for piece in ("zq", "xj"))


def test_the_figures_of_a_story_are_kept():
    body = "On 12-05-2024 it gave 12,637 or 1,00,000 or 50000 or 2.5 for 2019-2020 to 96"
    figures = "12 05 2024 12,637 1,00,000 50000 2.5 2019 2020 96".split()  # noqa: SIM905
    assert set(figures) <= set(Counts.from_texts([body], ["Grant"]).tally.words)


@pytest.mark.parametrize("name", ["v1/nb", "v2/rir", "v2/lm-english", "v2/ranker", "v2/tagger"])
def test_an_old_model_is_in_order_once_saved_again(name, tmp_path):
    old = HeadlineSelector.load(FIXTURES / f"{name}.headsel")
    files = contents(old, tmp_path / "again")
    words = files["lexicon.words.txt"].decode().split()
    assert words == sorted(old.model_.lexicon.words) != old.model_.lexicon.words
    terms = np.load(io.BytesIO(files["lexicon.term_of_word.npy"]))
    assert (np.diff(np.unique(terms, return_index=True)[1][1:]) > 0).all()
    spellings = files["tally.spellings.txt"].decode().split()
    assert spellings == sorted(spellings)
    for name in (name for name in files if name.endswith("indices.npy")):
        entries, rows = (
            np.load(io.BytesIO(files[name.replace("indices", part)])) for part in PARTS
        )
        assert all((np.diff(row) > 0).all() for row in np.split(entries, rows[1:-1]))


def test_an_old_model_loses_its_numbers_and_keeps_its_other_answers(tmp_path):
    """It is built as formats 1 and 2 were: every word, by first appearance."""
    words = "source 9876543210 says 2345 6789 0123 bribes floods".split()  # noqa: SIM905
    new = Tally.of(["a b c d e f g", "a h"], ["b g", "h"])
    spellings = type(new.spellings)(["9876543210", "bribes", "floods"])
    old = Tally(words, new.bodies, new.headline_ids, new.headline_offsets, spellings)
    counts = Counts(old, Preprocessing("en"))
    model = Model(TfIdf().fit(counts), counts.lexicon, HeadlineStyle.of(old), old, 2)
    save_model(model, tmp_path / "again")
    assert load_model(tmp_path / "again").scorer.idf_.sum() == pytest.approx(
        model.scorer.idf_.sum()
    )
    selector = HeadlineSelector.load(tmp_path / "again")
    assert selector.predict(["source says floods"]) == [["says", "floods"]]
    selector.partial_fit(["rain"], ["rain"]).save(tmp_path / "updated")
    assert "<" not in all_text(tmp_path / "updated")
    for path in tmp_path / "again", tmp_path / "updated":
        assert not any(piece in all_text(path) for piece in ("98765", "2345", "6789", "0123"))


def test_an_old_model_knows_its_articles_though_it_counted_other_figures(tmp_path):
    words = "trains on 18 19 20 21 cancelled".split()  # noqa: SIM905
    new = Tally.of(["a b c d e f g"], ["a g"])
    old = Tally(words, new.bodies, new.headline_ids, new.headline_offsets, type(new.spellings)())
    counts = Counts(old, Preprocessing("en"))
    save_model(Model.of(TfIdf().fit(counts), counts, 2), tmp_path / "old")
    selector = HeadlineSelector.load(tmp_path / "old")
    for body, total in ("Trains on 18, 19 and 20", 2), ("Trains on 18, 19, 20 cancelled", 1):
        again = copy(selector).partial_fit([body], ["Trains cancelled"])
        assert again.n_articles_ == total


def test_an_article_with_other_figures_is_new():
    selector = HeadlineSelector("tfidf").fit(["Gold costs 72 today"], ["Gold"])
    assert selector.partial_fit(["Gold costs 73 today"], ["Gold"]).n_articles_ == 2


def test_known_articles_are_skipped(caplog):
    bodies = [*BODIES, "Call 98765 43210 about the bank"]
    selector = HeadlineSelector("lm").fit(bodies, [*HEADLINES, "Bank"])
    before = selector.select(BODIES)
    assert selector.partial_fit(bodies, [*HEADLINES, "Bank"]).n_articles_ == 4
    assert "4 of the 4 articles" in caplog.text
    assert selector.select(BODIES) == before


@pytest.mark.slow
def test_known_articles_are_skipped_whatever_their_spelling_variants():
    bodies, headlines = ["ज़िले में बाढ़ से फ़सल डूबी और मन्दिर बन्द रहा।"], ["फ़सल डूबी"]
    selector = HeadlineSelector("tfidf").fit(bodies, headlines)
    assert selector.partial_fit(bodies, headlines).n_articles_ == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("known", "added"),
    [
        (SAMPLE.bodies[0], "கனமழை காரணமாக கொழும்பில் பாடசாலைகள் மூடப்பட்டன."),
        (SAMPLE.bodies[0], BODIES[0]),
        (
            "भारी बारिश के कारण इंदौर में स्कूल बंद रहे और कई सड़कें पानी में डूब गई हैं।",
            "पालिका यंदा पाणीपट्टी वाढवणार नाही. नागरिकांना दिलासा मिळाला आहे.",
        ),
    ],
)
def test_another_language_is_refused(known, added, cli, tmp_path):
    model, file = tmp_path / "model", tmp_path / "added.jsonl"
    selector = HeadlineSelector("tfidf").fit([known], [known.split()[1]])
    selector.save(model)
    before = model.read_bytes()
    with pytest.raises(HeadselError, match="train a separate model"):
        selector.partial_fit([added], [added.split()[1]])
    file.write_text(json.dumps({"body": added, "headline": added.split()[1]}))
    assert cli("train", "--update", model, "--corpus", file).exit_code == 1
    assert (selector.n_articles_, model.read_bytes()) == (1, before)

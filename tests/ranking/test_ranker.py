import os
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel import Analyzer, HeadlineSelector, HeadselError, load_corpus
from headsel.counting import Counts
from headsel.evaluation import score_words
from headsel.scorers import Ranker
from headsel.scorers.ranker.examples import join, out_of_fold
from headsel.scorers.ranker.neighbours import Neighbours
from headsel.scorers.ranker.trees import base_trees
from headsel.text.structure import Structure
from headsel.text.tokens import Tokens
from headsel.text.words import fold, folded_words


@pytest.fixture(scope="module")
def split():
    return load_corpus("telugu-sample").split()


@pytest.fixture(scope="module")
def ranker(split):
    return HeadlineSelector().fit(split[0].bodies, split[0].headlines)


def test_picks_are_the_articles_own_words_one_to_a_stem(ranker, split):
    for body, words in zip(split[1].bodies, ranker.select(split[1].bodies, k=30), strict=True):
        tokens = {token.word: token for token in Analyzer("te").analyze(body)}
        assert len({tokens[item.word].stem for item in words}) == len(words) == 30
        assert not any(tokens[item.word].stop for item in words)
        assert all(0 < item.score < 1 for item in words)


@pytest.mark.slow
def test_it_learns_which_form_a_desk_puts_in_headlines():
    """The plural is commoner in every body, but these headlines always take the singular."""
    generator = np.random.default_rng(0)

    def article():
        topic, *rest = ("".join(generator.choice(list("bdgkmnprt"), 6)) for _ in range(12))
        words = generator.permutation([f"{topic}at"] + [f"{topic}ats"] * 3 + rest)
        return " ".join(words), f"{topic}at"

    bodies, headlines = zip(*(article() for _ in range(220)), strict=True)
    scores = {
        scorer: HeadlineSelector(scorer)
        .fit(bodies[20:], headlines[20:])
        .score(bodies[:20], headlines[:20])
        for scorer in ("ranker", "tfidf")
    }
    assert scores == {"ranker": 1, "tfidf": 0}


def test_an_articles_own_headline_never_reaches_its_features():
    """Each article has words of its own, so out of fold nothing can be known of any of them."""
    bodies = [f"shared hit{i} miss{i}" for i in range(20)]
    counts = Counts.from_texts(bodies, [f"hit{i}" for i in range(20)], Analyzer(preprocess=False))
    described, labels, _ = join(out_of_fold(counts, Neighbours.of(counts)))
    assert labels.sum() == 20
    for name in ("history.word_df", "history.word_hf", "neighbours.votes"):
        assert not described[name][labels == 1].any()
    assert described["history.word_df"].max() == 18


@pytest.mark.slow
def test_updating_adds_counts_and_leaves_the_trees(ranker, split, tmp_path):
    train, added = split
    ranker.save(tmp_path / "model")
    updated = HeadlineSelector.load(tmp_path / "model")
    before = updated.select(added.bodies[:3])
    updated.partial_fit(added.bodies, added.headlines)
    whole = HeadlineSelector().fit(train.bodies + added.bodies, train.headlines + added.headlines)
    assert np.array_equal(updated.scorer_.seen_, whole.scorer_.seen_)
    assert updated.scorer_.own_trees_ == ranker.scorer_.own_trees_ != whole.scorer_.own_trees_
    assert updated.select(added.bodies[:3]) != before


def test_reasons_quote_the_articles_facts_and_change_no_pick(ranker, split):
    body = split[1].bodies[0]
    (plain,), (explained,) = ranker.select([body]), ranker.select([body], explain=True)
    assert [(w.word, w.score) for w in plain] == [(w.word, w.score) for w in explained]
    assert all(re.search(r"\[odds ×\d+\.\d\]$", why) for w in explained for why in w.reasons)
    places = [
        (folded_words(body).index(fold(item.word)) + 1, int(match[1]))
        for item in explained
        if (match := re.search(r"first used as word (\d+)", " ".join(item.reasons)))
    ]
    assert places
    assert all(true == said for true, said in places)


@pytest.mark.slow
@given(st.lists(st.text("పంట నష్టం.:‘’()\n a1", max_size=40), min_size=1, max_size=4))
def test_no_article_depends_on_its_batch(ranker, texts):
    assert ranker.select(texts, k=50) == [ranker.select([text], k=50)[0] for text in texts]


def test_structure_finds_captions_datelines_quotes_and_brackets():
    tokens = Tokens(["సభలో మంత్రి\nగుంటూరు, విలేకరి: కొత్త ‘జల సిరి’ పథకం (Jala Siri) మొదలైంది."])
    structure, words = Structure(tokens), np.array(tokens.words)[tokens.ids]
    assert words[structure.caption].tolist() == ["సభలో", "మంత్రి"]
    assert words[structure.dateline].tolist() == ["గుంటూరు", "విలేకరి"]
    assert words[structure.quoted].tolist() == ["జల", "సిరి"]
    assert words[structure.bracketed].tolist() == ["jala", "siri"]
    assert words[structure.story.place == 0].tolist() == ["కొత్త"]


@pytest.mark.parametrize(
    ("text", "dateline"),
    [
        ("ఉదయం 6:30 గంటలకు సభ మొదలైంది.", ""),
        ("గుంటూరు: ఉదయం 6:30 గంటలకు సభ మొదలైంది.", "గుంటూరు"),
        ("(Staff reporter) Rain fell.", "staff reporter"),
        ("LEEDS (Wire) - Rain fell.", "leeds wire"),
        ("Rain fell. Roads: shut.", ""),
    ],
)
def test_datelines(text, dateline):
    tokens = Tokens([text])
    assert " ".join(np.array(tokens.words)[tokens.ids][Structure(tokens).dateline]) == dateline


def test_trees_that_ask_for_a_feature_of_a_later_version_are_refused(ranker, split):
    state = ranker.scorer_.get_state()
    state["own_trees_"] = state["own_trees_"].replace(b"position.in_story", b"position.unheard_")
    batch = Counts.from_texts(split[0].bodies, split[0].headlines).batch(split[1].bodies[:1])
    with pytest.raises(HeadselError, match=r"needs the feature 'position.unheard_'; upgrade"):
        Ranker().set_state(state).score(batch)


def test_the_rows_that_are_kept_stand_for_every_candidate(split):
    counts = Counts.from_texts(split[0].bodies, split[0].headlines)
    _, labels, weights = join(out_of_fold(counts, None))
    candidates = counts.batch(split[0].bodies).is_candidate.sum()
    assert len(weights) < candidates
    assert weights.sum() == pytest.approx(candidates, rel=0.02)
    assert set(weights[labels == 1]) == {1}


def test_another_seed_changes_few_picks(ranker, split):
    other = HeadlineSelector(Ranker(seed=1)).fit(split[0].bodies, split[0].headlines)
    assert other.scorer_.own_trees_ != ranker.scorer_.own_trees_
    headlines = list(map(" ".join, ranker.predict(split[1].bodies)))
    assert other.score(split[1].bodies, headlines) > 0.9


@pytest.mark.slow
def test_neither_vector_instructions_nor_threads_change_the_trees(tmp_path):
    found = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    plain = {"NPY_DISABLE_CPU_FEATURES": " ".join(found), "OMP_NUM_THREADS": "2"}
    trees = []
    for changes in {}, plain:
        command = [sys.executable, "-m", "headsel", "train", "--corpus", "telugu-sample"]
        subprocess.run([*command, "-o", tmp_path / "model"], env=os.environ | changes, check=True)
        trees.append(HeadlineSelector.load(tmp_path / "model").scorer_.own_trees_)
    assert trees[0] == trees[1]


@pytest.mark.slow
def test_on_real_news_it_beats_the_language_model_and_is_calibrated(data):
    train, test = load_corpus("telugu").split()
    fitted = {n: HeadlineSelector(n).fit(train.bodies, train.headlines) for n in ("ranker", "lm")}
    f1 = {name: selector.score(test.bodies, test.headlines) for name, selector in fitted.items()}
    assert f1["ranker"] > 1.14 * f1["lm"]  # chance gives 1.18 to 1.20; this is two ranges lower
    promised = np.mean([w.score for words in fitted["ranker"].select(test.bodies) for w in words])
    precision = score_words(fitted["ranker"].predict(test.bodies), test.headlines).precision
    assert promised == pytest.approx(precision, abs=0.04)


@pytest.mark.slow
def test_the_shortlist_is_scored_in_full_and_every_other_word_roughly(split):
    counts = Counts.from_texts(split[0].bodies, split[0].headlines)
    short, full = (Ranker(shortlist=size).fit(counts) for size in (10, 0))
    batch = counts.batch(split[1].bodies)
    rough, exact = short.score_forms(batch), full.score_forms(batch)
    judged = (rough == exact) & (exact > 0)
    assert set(np.bincount(batch.tokens.articles[batch.forms.first[judged]])) == {10}
    assert ((rough > 0) == (exact > 0)).all()
    assert np.corrcoef(rough[~judged], exact[~judged])[0, 1] > 0.7


@pytest.mark.slow
def test_the_shortlist_follows_a_desk_whose_headline_word_comes_last():
    generator = np.random.default_rng(0)
    words = [["".join(w) for w in generator.choice(list("bdgkmnprt"), (80, 6))] for _ in range(220)]
    bodies, headlines = list(map(" ".join, words)), [own[-1] for own in words]
    selector = HeadlineSelector().fit(bodies[20:], headlines[20:])
    assert selector.score(bodies[:20], headlines[:20]) == 1


def test_the_parts_of_an_explanation_add_up_to_the_log_odds(split):
    counts = Counts.from_texts(split[0].bodies[:3], split[0].headlines[:3])
    described, trees = join(out_of_fold(counts, None)).features, base_trees()
    rest = trees.log_odds(described) - sum(trees.contributions(described).values())
    assert np.ptp(trees.log_odds(described)) > 0.5
    assert np.ptp(rest) < 1e-4


@pytest.mark.slow
def test_without_pretraining_it_knows_only_what_the_corpus_shows(split, tmp_path):
    """These headlines take the last word, where the bundled trees expect an early one."""
    bodies = [
        " ".join(f"w{chr(97 + i % 26)}{chr(97 + i // 26)}{j}" for j in "abcdefghij")
        for i in range(200)
    ]
    headlines = [body.split()[-1] for body in bodies]
    alone = HeadlineSelector("ranker(pretrained=false)")
    assert alone.fit(bodies[20:], headlines[20:]).score(bodies[:20], headlines[:20]) == 1

    alone.fit(bodies[:2], headlines[:2]).save(tmp_path / "model")
    (words,) = HeadlineSelector.load(tmp_path / "model").select(
        split[1].bodies[:1], 9, explain=True
    )
    assert len({item.score for item in words}) == 1  # two articles teach no tree to split
    with pytest.raises(HeadselError, match="true or false"):
        HeadlineSelector("ranker(pretrained=no)").fit(bodies, headlines)

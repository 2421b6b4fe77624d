"""Settings that the training articles choose."""

import numpy as np
import pytest

from headsel import Analyzer, HeadlineSelector, load_corpus
from headsel.evaluation.seen import fingerprints, seen_by
from headsel.scorers import Counts, LanguageModel, LiteralLanguageModel, TranslationModel, tuning

SAMPLE = load_corpus("telugu-sample")


def made_up(headline_of, n_articles=300):
    """Bodies of 12 words out of 100, of which the first is used three times."""
    generator = np.random.default_rng(0)
    drawn = [generator.choice(100, 12, replace=False).tolist() for _ in range(n_articles)]
    bodies = [" ".join(f"w{n}" for n in [words[0]] * 2 + words) for words in drawn]
    return Counts.from_texts(bodies, [f"w{headline_of(w)}" for w in drawn], Analyzer("und"))


def test_alpha_is_small_where_a_words_record_tells_and_large_where_it_misleads():
    by_record, by_repetition = made_up(min), made_up(lambda words: words[0])
    assert LanguageModel().fit(by_record).alpha_ <= 8 < LanguageModel().fit(by_repetition).alpha_


def test_the_chosen_alpha_acts_as_if_given_and_is_saved(tmp_path):
    HeadlineSelector("lm").fit(SAMPLE.bodies, SAMPLE.headlines).save(tmp_path / "model")
    chosen = HeadlineSelector.load(tmp_path / "model")
    given = HeadlineSelector(LanguageModel(alpha=chosen.scorer_.alpha_))
    given.fit(SAMPLE.bodies, SAMPLE.headlines)
    assert chosen.select(SAMPLE.bodies[:5]) == given.select(SAMPLE.bodies[:5])


@pytest.mark.slow
def test_a_large_archive_is_sampled():
    counts = made_up(min, 2500)
    others, batch, headlines = tuning.held_out(counts)
    assert (others.n_articles, len(batch), headlines.shape[0]) == (1600, 400, 400)
    assert others.terms == counts.terms


@pytest.mark.parametrize("kind", [LiteralLanguageModel, TranslationModel])
def test_too_few_articles_keep_the_studys_iterations(kind):
    counts = Counts.from_texts(SAMPLE.bodies[:20], SAMPLE.headlines[:20])
    assert len(kind().fit(counts).history_) == 4


@pytest.mark.slow
def test_more_iterations_are_taken_where_they_help(data):
    corpus = load_corpus(data / "telugu-translated" / "train.jsonl.gz")
    counts = Counts.from_texts(corpus.bodies, corpus.headlines)
    assert len(LiteralLanguageModel().fit(counts).history_) > 4


@pytest.mark.slow
def test_our_repaired_lm_beats_tfidf_on_real_news(data):
    train, test = load_corpus("telugu").split()
    lm, tfidf = (
        HeadlineSelector(name).fit(train.bodies, train.headlines) for name in ("lm", "tfidf")
    )
    assert lm.score(test.bodies, test.headlines) > tfidf.score(test.bodies, test.headlines) + 0.015


def test_a_fingerprint_ignores_spacing_and_case():
    one, same, other = fingerprints(["Rain fell.", " rain\n FELL", "Rain fell hard."])
    assert one == same != other


@pytest.mark.slow
def test_what_ships_has_seen_training_articles_and_no_test_article(data):
    train, test = load_corpus("telugu").split()
    assert seen_by("bundled", train.bodies).all()
    assert not seen_by("base-trees", train.bodies).any()
    assert not seen_by("bundled", test.bodies).any()

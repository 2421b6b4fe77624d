"""The tagger, on a tiny encoder. The last test loads the real one, 1.1 GB from the hub."""

import json
import os
import random
from importlib.resources import files

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit
from transformers import AutoTokenizer

from headsel import Corpus, HeadlineSelector, HeadselError, compare, load_corpus
from headsel.counting.batch import Forms
from headsel.neural.tagger import blend, pieces
from headsel.neural.tagger.network import Network
from headsel.scorers import Tagger
from headsel.text.tokens import Tokens


def made_up(count, seed=0):
    """Each headline is the one word that has q in its middle, which no ranker feature sees."""
    chance = random.Random(seed)

    def word(middle):
        return (middle * 8).join("".join(chance.choices("bcdfghk", k=k)) for k in (6, 4))

    headlines = [word("q") for _ in range(count)]
    bodies = [" ".join(chance.sample([own, *map(word, "aeiou")], 6)) for own in headlines]
    return Corpus(bodies=bodies, headlines=headlines)


@pytest.fixture(scope="module")
def tokenizer(tiny_bert):
    return AutoTokenizer.from_pretrained(tiny_bert)


@pytest.fixture(scope="module")
def tiny_tagger(tiny_adapter):
    class Tiny(Tagger):
        rate = 1e-2

        def around(self, ranker, language):
            super().around(ranker, language).adapter_ = tiny_adapter.to_bytes()
            return self

    return Tiny


@given(st.lists(st.text("ab .,\n😀\ud83d", max_size=30), min_size=1, max_size=3))
def test_every_piece_of_a_word_is_tied_to_that_word(tokenizer, texts):
    tokens = Tokens(texts)
    forms = Forms.of(tokens)
    for row, article in enumerate(pieces.read(tokens, forms, tokenizer)):
        spelled = [p.removeprefix("##") for p in tokenizer.convert_ids_to_tokens(article.pieces)]
        for use, word in enumerate(article.word_of_use):
            first = forms.first[article.forms[word]]
            own = "".join(spelled[at] for at in np.flatnonzero(article.use_of_piece == use))
            assert tokens.articles[first] == row
            assert own in (tokens.words[tokens.ids[first]], "[UNK]")


@pytest.mark.slow
def test_it_learns_what_the_ranker_cannot_and_saves_it(tiny_tagger, tmp_path):
    train, test = made_up(300), made_up(40, seed=1)
    selector = HeadlineSelector(tiny_tagger(epochs=5)).fit(train.bodies, train.headlines)
    ranker = HeadlineSelector().fit(train.bodies, train.headlines)
    assert selector.score(test.bodies, test.headlines) > 0.9
    assert ranker.score(test.bodies, test.headlines) < 0.5
    every = selector.select(test.bodies, k=6)
    assert np.mean([sum(w.score for w in words) for words in every]) == pytest.approx(1, abs=0.2)

    selector.scorer_.__class__ = Tagger  # a saved model is whole: it holds its own adapter
    selector.save(tmp_path / "model")
    loaded = HeadlineSelector.load(tmp_path / "model")
    assert loaded.select(test.bodies[::-1], k=6) == every[::-1]
    assert loaded.partial_fit(["hail"], ["hail"]).score(test.bodies, test.headlines) > 0.9


def test_few_articles_or_none_asked_for_keep_the_first_adapter(tiny_tagger, tiny_adapter):
    for tagger, corpus in (tiny_tagger(), made_up(10)), (tiny_tagger(articles=0), made_up(60)):
        fitted = HeadlineSelector(tagger).fit(corpus.bodies, corpus.headlines).scorer_
        assert fitted.adapter_ == tiny_adapter.to_bytes()


def test_odd_articles_get_an_answer_and_words_out_of_reach_keep_the_rankers_order(tiny_adapter):
    tagger = HeadlineSelector.pretrained("en", scorer="tagger")
    tagger.scorer_.adapter_ = tiny_adapter.to_bytes()
    long = "the " * 200 + "mayor shuts flooded schools"
    empty, marks, late, short = tagger.select(["", "!!!", long, "mayor </s> \ud83d"], explain=True)
    assert (empty, marks) == ([], [])
    assert [[word.word for word in late]] == HeadlineSelector.pretrained("en").predict([long])
    assert "by the encoder" in short[0].reasons[-1]
    assert "by the encoder" not in late[0].reasons[-1]


def test_a_padded_batch_scores_as_its_articles_do_alone(tiny_adapter):
    network = Network(tiny_adapter, "cpu")
    articles = pieces.labelled(["mayor", "train the mayor, train"], ["", ""], network.tokenizer)
    alone = np.concatenate(network.log_odds(articles))
    assert network(articles)[:, 0].tolist() == pytest.approx(alone, abs=0.05)


def test_a_stopped_training_goes_on_to_the_same_weights(tiny_adapter, tmp_path):
    corpus, networks = made_up(5), [Network(tiny_adapter, "cpu") for _ in range(3)]
    articles = pieces.labelled(corpus.bodies, corpus.headlines, networks[0].tokenizer)

    def fit(network, known, checkpoint=None):
        steps = [[row] for row in range(5)]
        network.fit(steps, lambda rows: network([known[rows[0]]]).mean(), 1e-2, checkpoint, 2)

    fit(networks[0], articles)
    with pytest.raises(IndexError):
        fit(networks[1], articles[:3], tmp_path / "run")
    fit(networks[2], articles, tmp_path / "run")
    straight, stopped, resumed = (network.learned for network in networks)
    assert not all(torch.equal(straight[name], stopped[name]) for name in straight)
    assert all(torch.equal(straight[name], resumed[name]) for name in straight)


def test_the_blend_finds_the_weights_that_made_its_labels():
    chance = np.random.default_rng(0)
    ranked, tagged = expit(chance.normal(-2, 1, 50_000)), chance.normal(-2, 1, 50_000)
    labels = chance.random(50_000) < expit(0.2 * logit(ranked) + 0.9 * tagged + 0.5)
    weights = blend.fit_weights(blend.evidence(ranked, tagged), labels, blend.EVEN)
    assert weights == pytest.approx([0.2, 0.9, 0.5, 1, 0], abs=0.15)


def test_another_encoder_is_refused(tiny_bert):
    with pytest.raises(HeadselError, match="adapter is for FacebookAI/xlm-roberta-base"):
        HeadlineSelector(Tagger(encoder=tiny_bert)).fit(["rain"], ["rain"])


@pytest.mark.slow
def test_it_can_guide_divhsk(tiny_adapter, fit, english, tmp_path):
    tagger = HeadlineSelector.pretrained("en", scorer="tagger")
    tagger.scorer_.adapter_ = tiny_adapter.to_bytes()
    tagger.save(tmp_path / "guide")
    generator = fit(tmp_path / "out", guide=str(tmp_path / "guide"), target_tokens=4)
    [[headline, *_]], [words] = (
        generator.generate(english.bodies[:1]),
        tagger.predict(english.bodies[:1]),
    )
    assert list(headline.keywords) == words[:3]


@pytest.mark.slow
def test_compare_says_when_the_adapter_has_seen_a_test_article(data):
    train, dev = (load_corpus(data / "hindi" / f"{part}.jsonl.gz") for part in ("train", "dev"))
    seen, unseen = train.take(range(2)), dev.take(range(2))
    note = "adapter was trained on 2 of the 2"
    assert note in " ".join(str(compare(unseen, seen, scorers=["tagger"])).split())
    assert "adapter" not in str(compare(seen, unseen, scorers=["tagger"]))


@pytest.mark.slow
def test_the_bundled_adapter_is_small_and_works_with_no_training(cli):
    assert (files("headsel") / "data" / "tagger.npz").stat().st_size <= 10_000_000
    article = "గుంటూరు: మిర్చి ధరలు భారీగా పడిపోయాయని ఆయన సోమవారం విలేకరులతో మాట్లాడుతూ చెప్పారు."
    result = cli("select", "--scorer", "tagger", "-k", 20, "--format", "jsonl", input=article)
    if "Cannot load" in result.stderr and not os.environ.get("HEADSEL_REQUIRE_ALL"):
        pytest.skip(result.stderr)
    scores = {word["word"]: word["score"] for word in json.loads(result.stdout)["words"]}
    assert scores["మిర్చి"] > 0.3 > 0.1 > scores["విలేకరులతో"]
    assert "మిర్చి" in cli("suggest", "--scorer", "tagger", input=article).stdout

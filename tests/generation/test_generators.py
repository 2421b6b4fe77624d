import pytest

from headsel import HeadlineSelector, HeadselError, load_corpus
from headsel.evaluation import Predictions
from headsel.experiment import evaluate
from headsel.generation import Generator, make_generator, register_generator


@pytest.fixture(scope="module")
def sample():
    return load_corpus("telugu-sample").take(range(6))


@pytest.fixture(scope="module")
def selector(sample):
    return HeadlineSelector("tfidf").fit(sample.bodies, sample.headlines)


@pytest.mark.parametrize("name", ["opening", "drafts"])
def test_an_articles_headlines_do_not_depend_on_its_batch(name, sample):
    generator = make_generator(name)
    *written, empty = generator.generate([*sample.bodies, ""])
    assert all(written) and empty == []
    assert written == [generator.generate([body])[0] for body in sample.bodies]


def test_drafts_are_the_selectors_suggestions(selector, sample):
    written = make_generator("drafts", selector=selector, n=2, k=4).generate(sample.bodies)
    assert written == selector.suggest(sample.bodies, 2, k=4)


def test_a_generator_and_its_output_score_alike(sample):
    generator = make_generator("opening", words=5)
    texts = generator.generate(sample.bodies)
    own = evaluate(generator, sample, k=3)
    given = evaluate(Predictions(texts[::-1], sample.ids[::-1]), sample, k=3)
    assert own.summary() == given.summary()
    assert own.headline_scores() == given.headline_scores()
    assert "systems:Opening(words=5) k:3" in own.signature


def test_a_selector_gives_words_and_a_notice_of_its_training_articles(selector, sample):
    notices = []
    result = evaluate(selector, sample, notify=notices.append)
    assert ([notice.kind for notice in notices], result.near_copies) == (
        ["near-copies"],
        sample.ids,
    )
    expected = selector.score(sample.bodies, sample.headlines)
    assert result.summary()["exact_f1"] == pytest.approx(expected)
    with pytest.raises(HeadselError, match="words, not headlines"):
        result.headline_scores()


class Flat(Generator):
    def generate(self, bodies):
        return list(bodies)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda _: make_generator("nope"), "choose from opening, drafts, neural"),
        (lambda _: make_generator("opening", words=0), "words must be a whole number"),
        (lambda _: register_generator(" Drafts", Flat), "headsel's own"),
        (lambda _: register_generator("flat", Flat()), "only a subclass"),
        (lambda corpus: evaluate(Flat(), corpus), "Flat must give a list of texts"),
        (lambda corpus: evaluate(["Rain"], corpus), "a selector, a generator or Predictions"),
        (lambda corpus: evaluate(Predictions([["Rain"]]), corpus), "1 predictions for 6"),
        (lambda corpus: evaluate("opening", corpus, split="some"), "all, train, dev or test"),
        (lambda corpus: evaluate("opening", corpus, k=0), "k must be"),
        (lambda corpus: evaluate("opening", corpus).render("pdf"), "no format 'pdf'"),
    ],
)
def test_mistakes_are_refused(attempt, message, sample):
    with pytest.raises(HeadselError, match=message):
        attempt(sample)

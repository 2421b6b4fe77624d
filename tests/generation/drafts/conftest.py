import numpy as np
import pytest

from headsel import HeadlineSelector, load_corpus
from headsel.scorers import Scorer


class Wanted(Scorer):
    """Gives a high probability to the stems of some words, and picks nothing else."""

    gives_probabilities = True

    def __init__(self, words=()):
        self.words = words

    def score(self, batch):
        wanted = np.array([word in self.words for word in batch.tokens.words])[batch.tokens.ids]
        values = np.zeros(len(batch.tf))
        values[batch.entry_of_token[wanted & (batch.entry_of_token >= 0)]] = 0.9
        scores = batch.scores(values)
        scores.eliminate_zeros()
        return scores


@pytest.fixture
def wanted():
    return Wanted


@pytest.fixture(scope="session")
def sample():
    return load_corpus("telugu-sample").split()


@pytest.fixture(scope="session")
def telugu(sample):
    train, _ = sample
    return HeadlineSelector("lm").fit(train.bodies, train.headlines)


@pytest.fixture(scope="session")
def drafts_on():
    """drafts_on(article, "two words", "te"): many drafts, with only those words chosen."""
    headlines = {
        "te": "నగరంలో నేడు భారీ వర్షం",
        "ta": "நகரில் இன்று கடும் மழை",
        "en": "Heavy rain hits town",
    }
    selectors = {
        language: HeadlineSelector(Wanted()).fit([f"{text}."] * 2, [text] * 2)
        for language, text in headlines.items()
    }

    def run(article, words, language="te", n=50):
        selectors[language].scorer_.words = words.casefold().split()
        return selectors[language].suggest([article], n, k=20)[0]

    return run

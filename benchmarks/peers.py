"""What a user would otherwise run, from raw text to chosen words."""

import unicodedata
from itertools import pairwise

import numpy as np
import regex
from sklearn.feature_extraction.text import TfidfVectorizer

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")


def whole_words(text: str) -> list[str]:
    """scikit-learn's own pattern would cut Telugu and Tamil words at every vowel sign."""
    return _WORD.findall(unicodedata.normalize("NFC", text).lower())


def sklearn_tfidf(train: list[str], test: list[str], k: int) -> list[list[str]]:
    vectorizer = TfidfVectorizer(analyzer=whole_words).fit(train)
    scores, words = vectorizer.transform(test), vectorizer.get_feature_names_out()
    rows = (slice(*bounds) for bounds in pairwise(scores.indptr))
    return [words[scores.indices[r][np.argsort(-scores.data[r])[:k]]].tolist() for r in rows]


def yake_words(test: list[str], k: int, language: str) -> list[list[str]]:
    import yake

    extractor = yake.KeywordExtractor(lan=language, n=1, top=k)
    return [[word for word, _ in extractor.extract_keywords(text)] for text in test]

"""One line with everything that a figure depends on."""

import hashlib
import unicodedata
from collections.abc import Iterable
from importlib import metadata

from headsel import __version__
from headsel.corpora import Corpus
from headsel.text.preprocessing import Preprocessing

_PACKAGES = {
    "ranker": ["numpy", "xgboost"],
    "attention": ["torch", "transformers"],
    "tagger": ["numpy", "xgboost", "torch", "transformers"],
}


def sign(**settings: object) -> str:
    """The version and the settings.

    >>> sign(corpus="our news", k=7).split()[1:]
    ['corpus:our_news', 'k:7']
    """
    fields = {"headsel": __version__, **settings}
    return " ".join(f"{name}:{'_'.join(str(value).split())}" for name, value in fields.items())


def versions(preprocessing: Preprocessing, methods: Iterable[str | None] = ()) -> dict[str, str]:
    """Of what finds and folds words, and of what these registered scorers run on.

    Snowball's is in the stemmer's own description.
    """
    packages = {"regex", *(name for method in methods for name in _PACKAGES.get(method or "", []))}
    found = {name: version_of(name) for name in sorted(packages)}
    if preprocessing.normaliser:
        found["indic-nlp"] = version_of("indic-nlp-library")
    return {"unicode": unicodedata.unidata_version, **found}


def version_of(package: str) -> str:
    """Without importing it. XGBoost is also published as xgboost-cpu.

    >>> version_of("no-such-package")
    'unknown'
    """
    names = package, f"{package}-cpu"
    found = (each.version for name in names for each in metadata.distributions(name=name))
    return next(found, "unknown")


def digest(corpus: Corpus) -> str:
    return digest_texts([*corpus.headlines, *corpus.bodies])


def digest_texts(texts: Iterable[str], digits: int = 8) -> str:
    summed = hashlib.sha256()
    for text in texts:
        summed.update(f"{text}\0".encode("utf-16-le", "surrogatepass"))
    return summed.hexdigest()[:digits]

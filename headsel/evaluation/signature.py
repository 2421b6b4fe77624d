"""One line with everything that a figure depends on."""

import hashlib
from collections.abc import Iterable
from importlib import metadata

from headsel import __version__
from headsel.corpora import Corpus


def sign(**settings: object) -> str:
    """The version and the settings.

    >>> sign(corpus="our news", k=7).split()[1:]
    ['corpus:our_news', 'k:7']
    """
    fields = {"headsel": __version__, **settings}
    return " ".join(f"{name}:{'_'.join(str(value).split())}" for name, value in fields.items())


def version_of(*packages: str) -> str:
    """Of the first that is installed, without importing it.

    >>> version_of("no-such-package")
    'unknown'
    """
    found = (each.version for name in packages for each in metadata.distributions(name=name))
    return next(found, "unknown")


def digest(corpus: Corpus) -> str:
    return digest_texts([*corpus.headlines, *corpus.bodies])


def digest_texts(texts: Iterable[str]) -> str:
    summed = hashlib.sha256()
    for text in texts:
        summed.update(f"{text}\0".encode("utf-16-le", "surrogatepass"))
    return summed.hexdigest()[:8]

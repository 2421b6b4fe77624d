"""Articles in: files, tables and named corpora become a `Corpus` or a stream of `Article`."""

from headsel.corpora.articles import Article
from headsel.corpora.corpus import Corpus
from headsel.corpora.document import read_document
from headsel.corpora.download import CorpusUnavailable
from headsel.corpora.loading import load_corpus, read_articles
from headsel.corpora.reading import Reading
from headsel.corpora.records import Record
from headsel.corpora.sources import INPUT_FORMATS, read_records
from headsel.corpora.streams import read_text

__all__ = [
    "INPUT_FORMATS",
    "Article",
    "Corpus",
    "CorpusUnavailable",
    "Reading",
    "Record",
    "load_corpus",
    "read_articles",
    "read_document",
    "read_records",
    "read_text",
]

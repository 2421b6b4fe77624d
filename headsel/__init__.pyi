from .answers import Answer as Answer
from .checking import Finding as Finding
from .checking import Rules as Rules
from .common.notices import Notice as Notice
from .corpora import Corpus as Corpus
from .corpora import load_corpus as load_corpus
from .errors import HeadselError as HeadselError
from .experiment import compare as compare
from .generation import Draft as Draft
from .scorers.phrases.offering import Phrase as Phrase
from .scorers.picking import Word as Word
from .selector import HeadlineSelector as HeadlineSelector
from .text import Analyzer as Analyzer

__version__: str

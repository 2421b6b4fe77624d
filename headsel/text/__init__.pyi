from .analyzer import Analyzer as Analyzer
from .analyzer import Token as Token
from .markup import has_markup as has_markup
from .markup import to_plain_text as to_plain_text
from .sentences import evidence as evidence
from .sentences import split_sentences as split_sentences

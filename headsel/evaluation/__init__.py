"""How good a set of picks is."""

from headsel.evaluation.metrics import Scores, score_words
from headsel.evaluation.rouge import rouge_l

__all__ = ["Scores", "rouge_l", "score_words"]

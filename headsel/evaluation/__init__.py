"""How good a set of picks is."""

from headsel.evaluation.metrics import Scores, score_words

__all__ = ["Scores", "score_words"]

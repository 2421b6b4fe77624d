"""How good a system's words or headlines are. Nothing here needs torch."""

from headsel.evaluation.headlines import score_headlines
from headsel.evaluation.metrics import Scores, rouge_l, score_words
from headsel.evaluation.predictions import Predictions, read_predictions

__all__ = ["Predictions", "Scores", "read_predictions", "rouge_l", "score_headlines", "score_words"]

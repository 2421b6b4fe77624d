"""Whether an article bears out a headline, by an adapted natural-language-inference model."""

from headsel.neural.entailment.check import Calibration, MeaningCheck, load_check

__all__ = ["Calibration", "MeaningCheck", "load_check"]

"""The three baselines that fine-tune on the bare article, and sample it several times."""

from collections.abc import Sequence

from headsel.neural.divhsk.systems.base import System


class T5First(System):
    """T5+DSA, and with the WMD term T5+WMD: they learn the first reference alone."""

    def targets(self, references: Sequence[str]) -> list[tuple[str, float]]:
        return [(references[0], 1.0)]


class T5Average(System):
    """T5+Avg-Loss: the mean loss over all of an article's references."""

    def targets(self, references: Sequence[str]) -> list[tuple[str, float]]:
        return [(reference, 1 / len(references)) for reference in references]

"""How far judges agree, beyond chance."""

from collections import Counter
from collections.abc import Iterable, Sequence


def krippendorff_alpha(units: Iterable[Sequence[float]], *, interval: bool = False) -> float | None:
    """1 is full agreement and 0 is chance. Each unit lists the values that its judges gave.

    Values are categories or, with `interval`, points on a scale. The result is None when no unit
    has two values, or when all values are the same.

    >>> krippendorff_alpha([[1, 1], [2, 2, 2], [1]])
    1.0
    """

    def disagreement(values: Sequence[float]) -> float:
        counts = Counter(values).items()
        pairs = ((m * n, a - b) for a, m in counts for b, n in counts if a != b)
        return sum(count * (gap**2 if interval else 1) for count, gap in pairs) / (len(values) - 1)

    paired = [unit for unit in units if len(unit) > 1]
    expected = disagreement([value for unit in paired for value in unit])
    return 1 - sum(map(disagreement, paired)) / expected if expected else None

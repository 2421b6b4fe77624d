"""What fitting shows that a name does not: the settings a scorer chose, and what it relies on."""

from collections import defaultdict

from headsel.scorers import Scorer
from headsel.scorers.registry import methods_in, parts_of


class Fits:
    """Notes on every fitted scorer of one experiment, which need not then be kept."""

    def __init__(self) -> None:
        self.methods: set[str] = set()
        self._chosen: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, label: str, fitted: Scorer, stage: str = "") -> None:
        self.methods |= methods_in([fitted])
        for part in parts_of(fitted):
            for name, value in part.get_params(deep=False).items():
                if isinstance(value, str) and value == "auto":
                    ran = len(getattr(part, "history_", ())) if name == "iterations" else 0
                    if (chosen := getattr(part, f"{name}_", ran or None)) is not None:
                        shown = f"{chosen:g}" if isinstance(chosen, float) else str(chosen)
                        self._chosen[f"{label}.{name}"][stage].append(shown)

    @property
    def chosen(self) -> str:
        """Such as "lm.alpha=32+64/64": each fold's before preprocessing, then after it."""
        return ",".join(
            f"{setting}=" + "/".join("+".join(_unless_alike(folds)) for folds in stages.values())
            for setting, stages in self._chosen.items()
        )


def _unless_alike(values: list[str]) -> list[str]:
    return values if len(set(values)) > 1 else values[:1]

"""What fitting shows that a name does not: the settings a scorer chose, and what it relies on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from headsel.scorers import Scorer
from headsel.scorers.registry import registry_name


class Fits:
    """Notes on every fitted scorer of one experiment, which need not then be kept."""

    def __init__(self) -> None:
        self.methods: set[str] = set()
        self._chosen: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, label: str, fitted: Scorer, stage: str = "") -> None:
        self.methods |= methods_in([fitted])
        for part in _parts(fitted):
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


def methods_in(scorers: Iterable[Scorer]) -> set[str]:
    """The registered scorers that these are, inherit from or hold."""
    kinds = {kind for scorer in scorers for part in _parts(scorer) for kind in type(part).__mro__}
    return set(filter(None, map(registry_name, kinds)))


def _parts(scorer: Scorer, above: tuple[Scorer, ...] = ()) -> Iterator[Scorer]:
    yield scorer
    above += (scorer,)
    for value in vars(scorer).values():
        for held in value if isinstance(value, list | tuple) else [value]:
            if isinstance(held, Scorer) and held not in above:
                yield from _parts(held, above)


def _unless_alike(values: list[str]) -> list[str]:
    return values if len(set(values)) > 1 else values[:1]

"""What `sweep` returns, as a table or a chart."""

from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from headsel.output.escaping import escape_terminal
from headsel.output.records import Setup
from headsel.output.result import Result, show_interval
from headsel.output.tables import Column, Table

if TYPE_CHECKING:
    import pandas

_ON_TEST = (
    "These are TEST articles. A setting chosen by this table is tuned on them, and its figure is "
    "then too high to report."
)


class Point(NamedTuple):
    """`p_value` tests the score against the best point's, which has None."""

    settings: dict[str, Any]
    score: float
    low: float
    high: float
    p_value: float | None
    others: dict[str, float]


@dataclass(frozen=True, repr=False)
class Sweep(Result):
    """A row for each point. Printing it gives the table of `headsel sweep`."""

    rows: list[Point]
    metric: str
    split: str
    leaks: list[str]
    signature: str
    setup: Setup

    @property
    def best(self) -> Point:
        return max(self.rows, key=lambda row: row.score)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"leaks": self.leaks, "rows": self._records()}

    def to_frame(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame(self._records())

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw each figure against the first setting, with a line for each value of the others."""
        from matplotlib.figure import Figure

        from headsel.output.plots import save

        first, *rest = self.rows[0].settings
        values = list(dict.fromkeys(_plain(row.settings[first]) for row in self.rows))
        numbers = sorted(value for value in values if not isinstance(value, str))
        is_scale = len(numbers) == len(values)  # else the values stand evenly, as given
        places = {value: value if is_scale else place for place, value in enumerate(values)}
        lines: dict[str, list[tuple[float, Point]]] = {}
        for row in sorted(self.rows, key=lambda row: places[_plain(row.settings[first])]):
            line = lines.setdefault(_label({name: row.settings[name] for name in rest}), [])
            line.append((places[_plain(row.settings[first])], row))
        figure = Figure(figsize=(12, 3.8), layout="constrained")
        panels = figure.subplots(1, 1 + len(self._others), squeeze=False)[0]
        for label, line in lines.items():
            x, rows = zip(*line, strict=True)
            drawn = panels[0].plot(x, [row.score for row in rows], "o-", label=label)[0]
            ends = [row.low for row in rows], [row.high for row in rows]
            panels[0].vlines(x, *ends, color=drawn.get_color(), alpha=0.5)
            for axes, name in zip(panels[1:], self._others, strict=True):
                axes.plot(x, [row.others.get(name) for row in rows], "o-")
        for axes, name in zip(panels, [f"{self.metric}, 95% interval", *self._others], strict=True):
            if is_scale and 0 < 20 * numbers[0] <= numbers[-1]:
                axes.set_xscale("log")
                axes.minorticks_off()
            labels = [escape_terminal(str(value)) for value in places]
            axes.set_xticks(list(places.values()), labels, parse_math=False)
            axes.set(xlabel=first, ylabel=name)
        if rest:
            figure.legend(loc="outside right center", frameon=False)
        save(figure, self.setup.title, path)

    @property
    def _others(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row.others))

    def _records(self) -> list[dict[str, Any]]:
        return [
            {name: _plain(value) for name, value in row.settings.items()}
            | {"metric": self.metric, "score": row.score, "low": row.low, "high": row.high}
            | {"p_value": row.p_value, "split": self.split}
            | {name.lower().replace("-", "_"): row.others.get(name) for name in self._others}
            for row in self.rows
        ]

    def _table(self) -> Table:
        names = list(self.rows[0].settings)
        columns = [*(Column(name, "") for name in names), Column(self.metric, ".3f")]
        columns += [Column("95% interval"), Column("p against best", ".3f")]
        columns += [Column(name, ".3f") for name in self._others]
        rows = [
            [
                *(str(value) for value in row.settings.values()),
                *(row.score, show_interval(row.low, row.high), show_p(row.p_value)),
                *map(row.others.get, self._others),
            ]
            for row in self.rows
        ]
        used = _ON_TEST if self.split == "test" else "The test part was not used."
        notes = self._notes(
            f"Best {self.metric}: {_label(self.best.settings)}. {used}", *self.leaks
        )
        strong = [(self.rows.index(self.best), len(names))]
        return Table(columns, rows, self.setup.title, notes, strong)


def show_p(p_value: float | None) -> str | float:
    return "best" if p_value is None else "<0.001" if p_value < 0.001 else p_value


def _plain(value: Any) -> Any:
    return value if type(value) in (int, float) else str(value)


def _label(settings: dict[str, Any]) -> str:
    return escape_terminal(", ".join(f"{name} = {value}" for name, value in settings.items()))

"""Charts, drawn without pyplot so that no display is needed and no global state changes."""

import io
import warnings
from os import PathLike
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from headsel.errors import HeadselError
from headsel.output.escaping import escape_terminal
from headsel.output.records import STUDY_ITERATIONS, Row, Step

# With no date in them, the same figures give the same file.
_METADATA: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
_COLOURS = {"before": "#b4bcc8", "after": "#0b6aa2"}


def check_path(path: str | PathLike[str]) -> str:
    """The format that a chart's file name asks for. Call it before any long work."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _METADATA:
        raise HeadselError(f"can't draw {path}: end its name in .png, .svg or .pdf")
    if not Path(path).parent.is_dir():
        raise HeadselError(f"can't write {path}: there is no folder {Path(path).parent}")
    return kind


def save(figure: Figure, title: str, path: str | PathLike[str]) -> None:
    figure.suptitle(escape_terminal(title), parse_math=False)
    Path(path).write_bytes(draw(figure, check_path(path)))


def draw(figure: Figure, kind: str) -> bytes:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    drawn = io.BytesIO()
    # SVG keeps text as text, so that a browser shapes a Telugu name; matplotlib's font has none.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "headsel"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(drawn, format=kind, dpi=150, metadata=_METADATA[kind])
    return drawn.getvalue()


def comparison_figure(results: list[Row], ceiling: float) -> Figure:
    """Each method before against after: precision, recall, F1, and exact F1 with intervals."""
    methods = [escape_terminal(row.method) for row in results[::2]]
    places = np.arange(len(methods))
    figure = Figure(figsize=(10, 2.2 + 0.8 * len(methods)), layout="constrained")
    *own, exact = figure.subplots(2, 2, sharex=True, sharey=True).flat
    for rows, shift in (results[::2], -0.2), (results[1::2], 0.2):
        when = rows[0].preprocessing
        *scores, exact_f1, low, high = np.array([row[2:8] for row in rows]).T
        for axes, values in zip(own, scores, strict=True):
            bars = axes.barh(places + shift, values, 0.4, color=_COLOURS[when])
            axes.bar_label(bars, fmt="%.3f", padding=3, fontsize=8)
        bars = exact.barh(places + shift, exact_f1, 0.4, color=_COLOURS[when])
        bars.set_label(f"{when} preprocessing")
        exact.hlines(places + shift, low, high, color="#1d2430", linewidth=1.2)
    for axes, name in zip(own, ("precision", "recall", "F1"), strict=True):
        axes.set_title(f"{name} (after: over stems)", fontsize=10)
        axes.set_yticks(places, methods, parse_math=False)
    exact.set_title(f"exact F1 with its 95% interval (ceiling {ceiling:.3f})", fontsize=10)
    exact.invert_yaxis()
    exact.set_xlim(0, 1.12 * max(0.01, *(max(row[2:8]) for row in results)))
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def convergence_figure(rows: list[Step]) -> Figure:
    """A row for each scorer: its objective, largest change, time and held-out F1."""
    scorers = dict.fromkeys(step.scorer for step in rows)
    figure = Figure(figsize=(12, 0.8 + 2.2 * len(scorers)), layout="constrained")
    grid = figure.subplots(len(scorers), 4, sharex=True, squeeze=False)
    for scorer, (objective, change, time, held_out) in zip(scorers, grid, strict=True):
        steps = [step for step in rows if step.scorer == scorer]
        _, iterations, *curves, f1, exact_f1 = zip(*steps, strict=True)
        for axes, values in zip((objective, change, time), curves, strict=True):
            axes.plot(iterations, values, ".-", color=_COLOURS["after"])
        held_out.plot(iterations, f1, ".-", color=_COLOURS["before"], label="over stems")
        held_out.plot(iterations, exact_f1, ".-", color=_COLOURS["after"], label="exact")
        objective.set_ylabel(escape_terminal(scorer), parse_math=False, weight="bold")
        objective.ticklabel_format(axis="y", useOffset=False, style="plain")
        change.set_yscale("log" if max(curves[1]) > 0 else "linear")
        # From zero, so that a flat curve looks flat.
        time.set_ylim(0, 1.2 * max(curves[2]))
        held_out.set_ylim(0, 1.2 * max(0.01, *f1, *exact_f1))
    for axes in figure.axes:
        axes.axvline(STUDY_ITERATIONS, color="#5a6474", linestyle=":", linewidth=1)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    names = "objective", "largest change", "seconds", "held-out F1"
    for top, bottom, name in zip(grid[0], grid[-1], names, strict=True):
        top.set_title(name)
        bottom.set_xlabel("iteration")
    grid[0, -1].legend(frameon=False, loc="lower right")
    return figure

"""Charts, drawn without pyplot so that no display is needed and no global state changes."""

import io
import warnings
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from headsel.errors import HeadselError
from headsel.experiment.converging import STUDY_ITERATIONS
from headsel.report.comparison import method_name, pairs
from headsel.report.escaping import escape_terminal

if TYPE_CHECKING:
    from headsel.experiment.comparison import Comparison
    from headsel.experiment.converging import Convergence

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


def save(figure: Figure, path: str | PathLike[str]) -> None:
    Path(path).write_bytes(_draw(figure, check_path(path)))


def to_svg(figure: Figure) -> bytes:
    return _draw(figure, "svg")


def comparison_figure(comparison: "Comparison", titled: bool = True) -> Figure:
    """Each method before against after: its F1, and beside that its exact F1 with intervals."""
    methods = pairs(comparison)
    places = np.arange(len(methods))
    figure = Figure(figsize=(10, 1.6 + 0.45 * len(methods)), layout="constrained")
    own, exact = figure.subplots(1, 2, sharex=True, sharey=True)
    for rows, shift in zip(zip(*methods, strict=True), (-0.19, 0.19), strict=True):
        when = rows[0].preprocessing
        low, high = np.array([(row.exact_f1_low, row.exact_f1_high) for row in rows]).T
        bars = own.barh(places + shift, [row.f1 for row in rows], 0.38, color=_COLOURS[when])
        bars.set_label(f"{when} preprocessing")
        own.bar_label(bars, fmt="%.3f", padding=3, fontsize=8)
        exact.barh(places + shift, [row.exact_f1 for row in rows], 0.38, color=_COLOURS[when])
        exact.hlines(places + shift, low, high, color="#1d2430", linewidth=1.2)
    own.set_yticks(places, [escape_terminal(method_name(r)) for r, _ in methods], parse_math=False)
    own.invert_yaxis()
    own.set_xlim(0, 1.12 * max(0.01, *(max(r.f1, r.exact_f1_high) for r in comparison.rows)))
    own.set_xlabel("F1 (after preprocessing, over stems)")
    ceiling = comparison.ceiling["before"].f1
    exact.set_xlabel(f"exact F1 with its 95% interval (ceiling {ceiling:.3f})")
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return _finish(figure, comparison._design.title if titled else "")


def convergence_figure(result: "Convergence") -> Figure:
    """A row for each scorer: its objective, largest change, time and held-out F1."""
    figure = Figure(figsize=(12, 0.8 + 2.2 * len(result.verdicts)), layout="constrained")
    grid = figure.subplots(len(result.verdicts), 4, sharex=True, squeeze=False)
    for verdict, (objective, change, time, held_out) in zip(result.verdicts, grid, strict=True):
        steps = [step for step in result.rows if step.scorer == verdict.scorer]
        _, iterations, *curves, f1, exact_f1 = zip(*steps, strict=True)
        for axes, values in zip((objective, change, time), curves, strict=True):
            axes.plot(iterations, values, ".-", color=_COLOURS["after"])
        held_out.plot(iterations, f1, ".-", color=_COLOURS["before"], label="over stems")
        held_out.plot(iterations, exact_f1, ".-", color=_COLOURS["after"], label="exact")
        objective.set_ylabel(escape_terminal(verdict.scorer), parse_math=False, weight="bold")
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
    return _finish(figure, result._design.title)


def _finish(figure: Figure, title: str) -> Figure:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    if title:
        figure.suptitle(escape_terminal(title), parse_math=False)
    return figure


def _draw(figure: Figure, kind: str) -> bytes:
    drawn = io.BytesIO()
    # SVG keeps text as text, so that a browser shapes a Telugu name; matplotlib's font has none.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "headsel"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(drawn, format=kind, dpi=150, metadata=_METADATA[kind])
    return drawn.getvalue()

"""Charts, drawn without pyplot so that no display is needed and no global state changes."""

import io
import warnings
from os import PathLike
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from headsel.common.files import Output
from headsel.output.escaping import escape_terminal
from headsel.output.records import file_kind

_MARK = "Drawn by headsel"
# With no date in them, the same figures give the same file.
_METADATA: dict[str, dict[str, str | None]] = {
    "png": {"Software": _MARK},
    "svg": {"Creator": _MARK, "Date": None},
    "pdf": {"Creator": _MARK, "CreationDate": None},
}
PLOT = Output("a plot from headsel", lambda file: _MARK.encode() in file.read(2**24))
KINDS = list(_METADATA)
PALE, STRONG = "#b4bcc8", "#0b6aa2"


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def save(figure: Figure, title: str, path: str | PathLike[str]) -> None:
    figure.suptitle(escape_terminal(title), parse_math=False)
    drawn = draw(figure, file_kind(path, KINDS))
    with PLOT.writing(Path(path)) as file:
        file.write(drawn)


def draw(figure: Figure, kind: str) -> bytes:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    drawn = io.BytesIO()
    # SVG keeps text as text, so that a browser shapes a Telugu name; matplotlib's font has none.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "headsel"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(drawn, format=kind, dpi=150, metadata=_METADATA[kind])
    return drawn.getvalue()

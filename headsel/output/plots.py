"""Charts, drawn without pyplot so that no display is needed and no global state changes."""

import io
import warnings
from os import PathLike
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.text import Text

from headsel.common.files import Output
from headsel.common.notices import Notice, log
from headsel.output.escaping import escape_terminal
from headsel.output.records import file_kind
from headsel.text.language import script_of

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
WIDTH = 8  # inches; at a page's width, its smallest print is still about 7 points


def new_figure(height: float) -> Figure:
    return Figure(figsize=(WIDTH, height), layout="constrained")


def as_label(text: str) -> str:
    """With nothing that would be drawn as a formula."""
    return escape_terminal(text).replace("$", r"\$")


def save(figure: Figure, title: str, path: str | PathLike[str]) -> None:
    if title:
        figure.suptitle(as_label(title), wrap=True)
    drawn = draw(figure, file_kind(path, KINDS))
    with PLOT.writing(Path(path)) as file:
        file.write(drawn)


def draw(figure: Figure, kind: str) -> bytes:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    installed = set(get_font_names())
    for text in figure.findobj(Text):
        fonts = {f"Noto Sans {script_of(letter).title()}" for letter in text.get_text()}
        text.set_fontfamily([*text.get_fontfamily(), *sorted({*fonts, "Nirmala UI"} & installed)])
    drawn = io.BytesIO()
    # SVG keeps text as text, for a browser to shape. Publishers refuse a PDF's usual Type 3 fonts.
    fonts_kept = rc_context({"svg.fonttype": "none", "svg.hashsalt": "headsel", "pdf.fonttype": 42})
    with fonts_kept, warnings.catch_warnings(record=True, action="always") as warned:
        figure.savefig(drawn, format=kind, dpi=200, metadata=_METADATA[kind])
    if kind != "svg" and any(str(each.message).startswith("Glyph") for each in warned):
        log(Notice("font", "no font here has some of the plot's letters; an .svg keeps them"))
    return drawn.getvalue()

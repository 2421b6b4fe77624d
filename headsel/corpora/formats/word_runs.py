"""What a Word document shows, with its tracked changes accepted. Sections are ECMA-376's."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Word stores a text box twice, the second time as a fallback. `rt` is a gloss above a word.
_UNSEEN = (f"{_W}del", f"{_W}moveFrom", f"{_W}rt", "{*}Fallback")
_DEFAULT_STYLE = "w:style[@w:type='paragraph'][@w:default='1' or @w:default='true']"
_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")
_TOGGLES = {"b", "bCs", "strike", "vanish"}  # a paragraph's style and a run's cancel out: 17.7.3
_COMPLEX_SCRIPT = re.compile("[\u0590-\u0dff]")  # has a weight and a size of its own
_NOTE_MARK = re.compile(r"[\[(]?(?:[\d*†‡§,\s–\-]+|[a-z]|[ivx]+)[\])]?")
_POWER = re.compile(
    r"(?:(?:(?<![a-z'’])(?:[kcm]?m|ft|yd|[xy])|మీ|मी)\^[23]|(?<![\d,.])10\^(?!1$)-?\d+)$"
)
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


class Run(NamedTuple):
    """Text of one look. A template's prompt has its look, but no text."""

    text: str
    is_bold: bool
    size: float  # in half points
    is_raised: bool
    is_prompt: bool


class Paragraph(NamedTuple):
    """Its runs, and the names of its style and of those that it is based on, nearest first."""

    styles: list[str]
    runs: list[Run]


def paragraphs(document: Any) -> Iterator[Paragraph]:
    """Those that show anything, with the ones in tables and text boxes."""
    body, styles = document.element, _Styles(document.styles.element)
    for element in [*body.xpath("//w:tr[w:trPr/w:del]"), *body.iter(*_UNSEEN)]:
        element.clear()  # it stays, empty, to mark a paragraph's end as deleted
    carried: dict[Any, list[Run]] = {}
    for paragraph in body.iter(f"{_W}p"):
        style = _settings(paragraph.find(f"{_W}pPr")).get("pStyle")
        runs = carried.pop(paragraph, [])
        runs += _runs(paragraph, style, styles)
        end = styles.look(style, paragraph.find(f"{_W}pPr/{_W}rPr"))
        below = next(paragraph.itersiblings(f"{_W}p", f"{_W}tbl", f"{_W}sdt"), None)
        runs_on = end.keys() & {"del", "moveFrom", "vanish"} and "specVanish" not in end
        if runs_on and below is not None and below.tag == paragraph.tag:
            carried[below] = runs
        elif any(run.text.strip() or run.is_prompt for run in runs):
            yield Paragraph(styles.inherited(style)[0], runs)


def text_of(runs: list[Run]) -> str:
    """Raised note marks go, so that none joins a figure. "1st", "m²" and "40°" stay."""
    parts = [""]
    groups = groupby(runs, lambda run: run.is_raised)
    spans = [(is_raised, "".join(run.text for run in group)) for is_raised, group in groups]
    for (is_raised, text), (_, after) in pairwise([*spans, (False, "")]):
        if is_raised and _NOTE_MARK.fullmatch(mark := text.strip()):
            before, shown = parts[-1][-8:], ""
            if mark in ("o", "0") and before[-1:].isdigit():
                shown = "°"
            elif _POWER.search(f"{before}^{mark}"):
                shown = mark.translate(_RAISED)
            elif mark.isdecimal() and after.startswith(("/", "⁄")):  # a fraction
                shown = f" {mark}"
            text = text.replace(mark, shown)
        parts.append(text)
    return "".join(parts)


class _Styles:
    """A run's look comes from the defaults, its paragraph's style, its own style and itself."""

    def __init__(self, root: Any) -> None:
        self._by_id = {style.get(f"{_W}styleId"): style for style in root.iter(f"{_W}style")}
        self._by_id[None] = next(iter(root.xpath(_DEFAULT_STYLE)), None)
        self._defaults = _settings(root.find(f"{_W}docDefaults/{_W}rPrDefault/{_W}rPr"))
        self.inherited = cache(self._inherited)

    def _inherited(self, key: str | None) -> tuple[list[str], dict[str, str]]:
        names: dict[str | None, str] = {}
        look: dict[str, str] = {}
        while key not in names and (style := self._by_id.get(key)) is not None:
            own = _settings(style)
            names[key] = own.get("name", "").lower()
            look = _settings(style.find(f"{_W}rPr")) | look
            key = own.get("basedOn", key)
        return list(names.values()), look

    def look(self, style: str | None, properties: Any) -> dict[str, str]:
        """The settings that are on."""
        own, outer = _settings(properties), self.inherited(style)[1]
        names, inner = self.inherited(own.get("rStyle", ""))
        look = self._defaults | outer | inner
        for name in _TOGGLES & outer.keys() & inner.keys():
            look[name] = "on" if (outer[name] in _OFF) != (inner[name] in _OFF) else "off"
        look["prompt"] = "on" if "placeholder text" in names else "off"
        return {name: value for name, value in (look | own).items() if value not in _OFF}


def _settings(element: Any) -> dict[str, str]:
    children = () if element is None else element.iterchildren(f"{_W}*")
    return {child.tag.removeprefix(_W): child.get(f"{_W}val", "on") for child in children}


def _runs(paragraph: Any, style: str | None, styles: _Styles) -> Iterator[Run]:
    fields: list[str] = []  # each open one's last mark: only its result is shown, 17.16.18
    for run in paragraph.iter(f"{_W}r"):
        if next(run.iterancestors(f"{_W}p")) is not paragraph:
            continue  # a text box's paragraphs come in their own turn
        text = ""
        for child in run.iterchildren(f"{_W}*"):
            name, mark = child.tag.removeprefix(_W), child.get(f"{_W}fldCharType")
            if mark:
                fields[len(fields) - (mark != "begin") :] = [] if mark == "end" else [mark]
            elif "begin" not in fields:
                text += "".join(child.itertext()) if name == "t" else _SIGNS.get(name, "")
        look = styles.look(style, run.find(f"{_W}rPr"))
        if not text or look.keys() & {"vanish", "strike", "dstrike"}:
            continue
        controls = (_settings(sdt.find(f"{_W}sdtPr")) for sdt in run.iterancestors(f"{_W}sdt"))
        is_prompt = next(controls, {}).get("showingPlcHdr", "off") not in _OFF or "prompt" in look
        kinds = ["", "Cs"] if _COMPLEX_SCRIPT.search(text) else [""]
        yield Run(
            "" if is_prompt else text,
            any(f"b{kind}" in look for kind in kinds),
            max(_half_points(look.get(f"sz{kind}", "")) or 20 for kind in kinds),
            look.get("vertAlign") == "superscript" or _half_points(look.get("position", "")) >= 5,
            is_prompt,
        )


def _half_points(size: str) -> float:
    given = re.fullmatch(r"(\d+\.?\d*)(pt)?", size)
    return float(given[1]) * (2 if given[2] else 1) if given else 0

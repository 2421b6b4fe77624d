"""RSS, Atom and WordPress's export, which is RSS with more fields: one item at a time."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from headsel.common import limits
from headsel.common.notices import Notice
from headsel.corpora import streams
from headsel.corpora.columns import Columns
from headsel.corpora.records import Record
from headsel.corpora.streams import UNDECODED, StrPath
from headsel.errors import HeadselError
from headsel.text.layout import footers
from headsel.text.markup import to_plain_text

_ROOTS = ("rss", "feed", "RDF")
# Other vocabularies reuse the names: <media:title> is a picture's, <excerpt:encoded> a summary.
_PREFIXES = {
    r"http://purl\.org/rss/1\.0/modules/content/?": "content:",
    r"https?://wordpress\.org/export/[\d.]+/?": "wp:",
    r"https?://search\.yahoo\.com/mrss/?": "media:",
    r"|http://www\.w3\.org/2005/Atom|http://purl\.org/(rss/1\.0/|atom/ns#)": "",
}
_ELEMENTS = {
    "id": ("wp:post_id", "guid", "id", "link"),
    "headline": ("title", "dc:title", "media:title"),
    "body": (
        *("content:encoded", "content", "description", "summary"),
        *("media:description", "dc:description", "itunes:summary"),
    ),
    "link": ("link",),
}
# The posts that a job reads, besides those that are public.
_COMING = ("draft", "pending", "future")
_ALSO_READ = {"select": _COMING, "check": (*_COMING, "private", "password")}
# Pasted text brings these into real exports, though XML forbids them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Noncharacters carry through the parser what would stop it: "R&B", "&nbsp;", "<10", a bad byte.
_CARRIED = {"&": "\ufdd0", "<": "\ufdd1", UNDECODED: "\ufdd4"}
_FORBIDDEN = r"0*[12]?\d;|5[5-7]\d{3};|x0*1?[\da-f];|xd[89a-f]..;"  # controls, and half an emoji
_STRAY = re.compile(
    rf"&(?!(?:amp|lt|gt|quot|apos|#(?!(?i:{_FORBIDDEN}))(?:\d++|x[\da-fA-F]++));)"
    rf"|<(?![A-Za-z_/!?])|<(?=\w[^<>]*+<)|{UNDECODED}"
)
_UNFINISHED = re.compile(r"(&#?\w{0,8}|<)\Z")
_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*>")


def read_feed(path: StrPath, columns: Columns) -> Iterator[Record]:
    """One record an item, with its body as HTML. Of an export, only public posts are trained on."""
    name, left_out = streams.display_name(path), Counter[str]()
    wanted = ("publish", *_ALSO_READ.get(columns.job, ()))
    chunks = streams.decode_declared(streams.read_bytes(path), name, lenient=True)
    for number, item in enumerate(_items(chunks, name), 1):
        values = _values(item)
        kind = values.get("wp:post_type", "post").strip()
        status = values.get("wp:status", "publish").strip()
        if status != "trash" and values.get("wp:post_password"):
            status = "password"
        if kind == "post" and status in wanted:
            yield Record(f"{name}, item {number}", _fields(values, columns))
        else:
            left_out[status if kind == "post" else kind] += 1
    if left_out:
        counts = ", ".join(f"{kind[:40]}: {count:,}" for kind, count in left_out.most_common(12))
        message = f"{name}: of what is not a public post, left out {left_out.total():,} ({counts})"
        columns.notify(Notice("unpublished", message))


def _values(item: Any) -> dict[str, str]:
    """The text of each element in an item, and of those that describe its video or picture."""
    values: dict[str, str] = {}
    for child in list(item.iterchildren("{*}*")):
        name = _name(child)
        if name in ("media:group", "media:content"):
            values = _values(child) | values
        elif name != "link" or child.get("rel", "alternate") == "alternate":
            text = _content(child) or child.get("href", "")
            for sign, carrier in _CARRIED.items():
                text = text.replace(carrier, sign)
            values.setdefault(name, text)
    return values


def _fields(values: dict[str, str], columns: Columns) -> dict[str, str]:
    fields = {}
    for role, elements in _ELEMENTS.items():
        column = columns.given.get(role, role)
        if column == role:
            *fuller, last = [values[e] for e in elements if values.get(e, "").strip()] or [""]
            fields[role] = next(filter(_has_text, fuller), last)
        elif column in values:
            fields[column] = values[column]
    return fields


def _has_text(markup: str) -> bool:
    """Whether it is more than a picture and a footer. One too long to convert is refused later."""
    if len(markup) > limits.MAX_ARTICLE_CHARACTERS:
        return True
    text = to_plain_text(markup)
    return bool(text) and (0, len(text)) not in footers(text)


def _items(chunks: Iterable[str], name: str) -> Iterator[Any]:
    """Each item, which is freed once the next is asked for. Those before a fault are given."""
    from lxml import etree

    parser = etree.XMLPullParser(resolve_entities=False, no_network=True, huge_tree=True)
    root, size = None, 0
    for text in _repaired(chunks):
        with suppress(etree.XMLSyntaxError):  # the log has it, and also faults that aren't raised
            parser.feed(text.encode())
        size += len(text)
        for _, element in parser.read_events():
            size += 128  # an element takes the memory of that much text
            if root is None:
                _check_root(root := element.getroottree().getroot(), name)
            parent = element.getparent()
            if parent is root or (parent is not None and _local(parent) == "channel"):
                if _local(element) in ("item", "entry"):
                    yield element
                size = 0
                element.clear(keep_tail=True)
                del parent[: parent.index(element)]
        streams.check_length(size, limits.MAX_ROW_CHARACTERS, f"{name}, an item")
        if parser.feed_error_log.filter_from_fatals():
            break
    else:
        with suppress(etree.XMLSyntaxError):  # its last events would pass a cut item off as whole
            parser.feed(b"")
            parser.close()
    for fault in parser.feed_error_log.filter_from_fatals():
        cause = " ".join(fault.message.split())
        raise HeadselError(f"{name}, line {fault.line}: not valid XML ({cause}); export it again")


def _repaired(chunks: Iterable[str]) -> Iterator[str]:
    """The text without its declaration, which has been obeyed, or anything that XML forbids."""
    held = None  # a chunk's last sign, which the next chunk may make whole
    for chunk in filter(None, chunks):
        text = _DECLARATION.sub(r"\1", chunk) if held is None else held + chunk
        text, held, *_ = *_UNFINISHED.split(text), ""
        yield _CONTROLS.sub(" ", _STRAY.sub(lambda sign: _CARRIED[sign[0]], text))


def _check_root(root: Any, name: str) -> None:
    dtd = root.getroottree().docinfo.internalDTD
    if dtd is not None and dtd.entities():
        raise HeadselError(f"{name} declares XML entities, which are never expanded; remove them")
    if _local(root) not in _ROOTS:
        raise HeadselError(
            f"{name} is not a WordPress export, RSS or Atom (it opens with <{_local(root)[:40]}>); "
            "save it as one of those, or as CSV or JSON"
        )


def _local(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def _name(element: Any) -> str:
    namespace = element.tag.rpartition("}")[0].removeprefix("{")
    known = (prefix for uri, prefix in _PREFIXES.items() if re.fullmatch(uri, namespace))
    return next(known, f"{element.prefix}:" if element.prefix else "") + _local(element)


def _content(element: Any) -> str:
    """Its text, or the HTML of the elements in it, as Atom's type="xhtml" has."""
    from lxml import etree

    if next(element.iterchildren("{*}*"), None) is None:
        etree.strip_tags(element, etree.Comment, etree.ProcessingInstruction)
        return "".join(element.itertext())
    for inner in element.iterdescendants("{*}*"):
        inner.tag = _local(inner).rpartition(":")[2]
    parts = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return html.escape(element.text or "") + "".join(parts)

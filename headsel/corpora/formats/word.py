"""A Word document, as it reads with its tracked changes accepted."""

import html
from collections.abc import Iterator
from typing import IO, Any

from headsel.common import limits
from headsel.corpora.formats.binary import checked_zip, parsing
from headsel.corpora.streams import check_length

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Word stores a text box twice, the second time as a fallback.
_UNSEEN = (f"{_W}del", f"{_W}moveFrom", "{*}Fallback")
_SIGNS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_OPENING = 3  # paragraphs: a slug or a byline may stand above the headline


def story(file: IO[bytes], name: str, titled: bool) -> tuple[str, str]:
    """Its headline and body, as HTML. With no heading, a `titled` one gives its first line."""
    paragraphs = list(_paragraphs(file, name))
    texts, headline = [text for _, text in paragraphs], ""
    for position, (style, _) in enumerate(paragraphs[:_OPENING]):
        if style in ("title", "heading 1") or (style.startswith("heading") and not position):
            headline = " ".join(texts.pop(position).split())
            break
    if titled and texts and not headline:
        headline, _, texts[0] = texts[0].partition("\n")
    body = "".join(f"<p>{html.escape(text, quote=False)}</p>" for text in texts)
    return html.escape(headline, quote=False), body.replace("\n", "<br>")


def _paragraphs(file: IO[bytes], name: str) -> Iterator[tuple[str, str]]:
    """Each one's style and text, with those in tables, text boxes and tracked insertions."""
    import docx
    from lxml import etree

    advice, size = "save it again as an ordinary (not Strict) .docx, without a password", 0
    with parsing(name, "a Word document", advice), checked_zip(file, name):
        document = docx.Document(file)
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        etree.strip_elements(document.element, *_UNSEEN)
        for paragraph in document.element.iter(f"{_W}p"):
            if text := "".join(_pieces(paragraph)).strip():
                check_length(size := size + len(text), limits.MAX_ARTICLE_CHARACTERS, name)
                yield styles.get(paragraph.style, ""), text


def _pieces(element: Any) -> Iterator[str]:
    for child in element:
        if child.tag == f"{_W}t":
            yield from child.itertext()
        elif child.tag in _SIGNS:
            yield _SIGNS[child.tag]
        elif child.tag != f"{_W}p":  # a text box's paragraphs come in their own turn
            yield from _pieces(child)

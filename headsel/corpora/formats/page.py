"""A web page: its story, which trafilatura finds, and its headline."""

import html
import json
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from itertools import accumulate
from typing import Any

from headsel.common import limits
from headsel.corpora.formats.headline import headline_of
from headsel.corpora.formats.stylesheets import hidden_by_styles
from headsel.corpora.streams import decode_declared, join_text
from headsel.errors import HeadselError
from headsel.text.asides import is_also_read, is_aside
from headsel.text.layout import phrases
from headsel.text.markup import to_plain_text

_MOST_TAGS = 100_000  # a long news page has about 5,000
_MOST_NESTING = 1_000_000  # the sum of the elements' depths, with which trafilatura's time grows
_TOO_DEEP = "nested too deeply or damaged; save its story as .txt"
_BEFORE_JSON = re.compile(r"^[\s/*]*+(?:<!\[CDATA\[[\s/*]*)?")
_AS_HTML = {"head": "h2", "list": "ul", "item": "li", "lb": "br", "quote": "blockquote"}
_AS_HTML |= {"row": "tr", "cell": "td", "ref": "a", "code": "span"}
_OWN_HEADER = "(//article[.//h1] | //article[not(//article//h1)])[1]//header[not(ancestor::aside)]"
_UNDER_HEADLINE = "(//article//h1)[1][not(ancestor::header)]/following-sibling::*[1][self::p]"
# A sentence, or a line with no clock, year or bar: the rest of a header is bylines and dates.
_LEAD = re.compile(
    r"(?!By )(?:(?:\S++\s){2,}\S*[^.\s]{2}[.!?।][\"”’]?"
    r"|(?!.*(?:\d:\d\d|\d{4}|\|))(?:\S++\s){5,}\S++)"
)


def story(pieces: Iterable[bytes], name: str) -> tuple[str, str]:
    """The page's headline and its body, both as HTML."""
    page = _parse(join_text(decode_declared(pieces, name), name, limits.MAX_ROW_CHARACTERS), name)
    data = _linked_data(page)
    _clear_asides(page)
    try:
        paragraphs = _paragraphs(page)
    except RecursionError as error:
        raise HeadselError(f"{name}: {_TOO_DEEP}") from error
    stated = next((d["articleBody"] for d in data if isinstance(d.get("articleBody"), str)), "")
    words, shown = set((stated := to_plain_text(stated)).split()), set(" ".join(paragraphs).split())
    if 2 * len(words - shown) > len(words) > len(shown) / 3:  # only a script would show the story
        paragraphs = [line for line in re.split(r"\n\s*", stated) if not is_also_read(line)]
    headline, names = headline_of(page, data, paragraphs)
    names.update(phrases("adverts"))
    kept = (html.escape(text) for text in paragraphs if " ".join(text.split()) not in names)
    body = "".join(f"<p>{text}</p>" for text in kept).replace("\n", "<br>")
    return html.escape(headline, quote=False), body


def _parse(text: str, name: str) -> Any:
    import lxml.html
    from lxml import etree

    if text.count("<") > _MOST_TAGS:
        raise HeadselError(f"{name}: over the limit of {_MOST_TAGS:,} tags; save its story as .txt")
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    text = re.sub(r"(?i)</(?:body|html)\s*+>", "", text)  # a browser reads on past them
    page = lxml.html.document_fromstring(f"{text}<p></p>".encode(), parser)
    walk = etree.iterwalk(page, ("start", "end"))
    depths = accumulate(-1 if event == "end" else 1 for event, _ in walk)
    if parser.error_log.filter_from_fatals() or sum(depths) > 2 * _MOST_NESTING:
        raise HeadselError(f"{name}: {_TOO_DEEP}")
    return page


def _linked_data(page: Any) -> list[dict[str, Any]]:
    """Every object in the page's JSON-LD, however it is nested or wrapped."""
    objects: list[dict[str, Any]] = []
    decoder = json.JSONDecoder(strict=False, object_hook=objects.append)
    for script in page.iter("script"):
        if "ld+json" in script.get("type", "").lower():
            with suppress(ValueError, RecursionError):
                decoder.raw_decode(_BEFORE_JSON.sub("", script.text or ""))
    return objects


def _clear_asides(page: Any) -> None:
    """What wraps the whole story stays, even if it is hidden until a script has run."""
    is_hidden, total = hidden_by_styles(page), _prose_length(page)
    for element in [e for e in page.iter("*") if is_aside(e.tag, e.attrib) or is_hidden(e)]:
        holds_most = element.xpath("count(.//p) > 1") and _prose_length(element) > 0.75 * total
        if not (holds_most or element.xpath(".//h1 and .//p")):
            element.clear(keep_tail=True)
        element.attrib.clear()
        element.tag = "div" if len(element) else "span"


def _prose_length(element: Any) -> int:
    return sum(len(paragraph.text_content()) for paragraph in element.iter("p"))


def _paragraphs(page: Any) -> list[str]:
    """The story as text, after the lead in its header. Nothing is ever fetched."""
    warnings.filterwarnings("ignore", "SOCKS support")  # said by urllib3, which it imports
    from trafilatura import bare_extraction
    from trafilatura.settings import Extractor

    page = deepcopy(page)
    lead = [text for element in page.xpath(_UNDER_HEADLINE) for text in _text(element)]
    for header in page.xpath(_OWN_HEADER)[:1]:
        lead += _text(header)
        header.clear(keep_tail=True)
    lead = list(filter(_LEAD.fullmatch, lead))
    options = Extractor(comments=False, links=True)
    options.min_extracted_size = 1  # or it pads a brief with the site around it
    found: Any = bare_extraction(page, options=options)
    if found is None:
        return lead
    for element in found.body.iter("*"):
        element.tag = _AS_HTML.get(element.tag, element.tag)
        if element.tag == "a":
            element.set("href", "")
    return lead + [text for text in _text(found.body) if text not in lead]


def _text(element: Any) -> list[str]:
    from lxml import etree

    markup = etree.tostring(element, encoding="unicode", method="html", with_tail=False)
    return list(filter(None, to_plain_text(markup).split("\n\n")))

"""A web page: its story, which trafilatura finds, and its headline."""

import html
import json
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from typing import Any

from headsel.common import limits
from headsel.corpora.formats.headline import headline_of
from headsel.corpora.streams import decode_declared, join_text
from headsel.errors import HeadselError
from headsel.text.asides import is_also_read, is_aside
from headsel.text.markup import to_plain_text

_MOST_TAGS = 100_000  # a long news page has about 5,000
_AS_HTML = {"head": "h2", "list": "ul", "item": "li", "lb": "br", "quote": "blockquote"}
_AS_HTML |= {"row": "tr", "cell": "td", "ref": "a", "code": "span"}
_OWN_HEADER = "(//article[.//h1] | //article[not(//article//h1)])[1]//header[not(ancestor::aside)]"
# A sentence, or a long line with no clock or bar: the rest of a header is bylines and dates.
_LEAD = re.compile(
    r"(?:\S++\s){3,}\S*[^.\s]{3}[.!?।][\"”’]?|(?!.*(?:\d:\d\d|\|))(?:\S++\s){9,}\S++"
)


def story(pieces: Iterable[bytes], name: str) -> tuple[str, str]:
    """The page's headline and its body, both as HTML."""
    page = _parse(join_text(decode_declared(pieces, name), name, limits.MAX_ROW_CHARACTERS), name)
    data = _linked_data(page)
    for element in list(page.iter("*")):
        if (element.tag == "script" or is_aside(element.tag, element.attrib)) and not element.xpath(
            ".//h1 and .//p"
        ):
            element.clear(keep_tail=True)
            element.tag = "span"
    paragraphs = _paragraphs(page)
    stated = next((d["articleBody"] for d in data if isinstance(d.get("articleBody"), str)), "")
    words = set((stated := to_plain_text(stated)).split())
    if 2 * len(words - set(" ".join(paragraphs).split())) > len(words):  # a script would show it
        paragraphs = [line for line in re.split(r"\n\s*", stated) if not is_also_read(line)]
    headline, names = headline_of(page, data, paragraphs)
    kept = (html.escape(text) for text in paragraphs if " ".join(text.split()) not in names)
    body = "".join(f"<p>{text}</p>" for text in kept).replace("\n", "<br>")
    return html.escape(headline, quote=False), body


def _parse(text: str, name: str) -> Any:
    import lxml.html

    if text.count("<") > _MOST_TAGS:
        raise HeadselError(f"{name}: over the limit of {_MOST_TAGS:,} tags; save its story as .txt")
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    text = re.sub(r"(?i)</(?:body|html)\s*+>", "", text)  # a browser reads on past them
    page = lxml.html.document_fromstring(f"{text}<p></p>".encode(), parser)
    if fault := next(iter(parser.error_log.filter_from_fatals()), None):
        raise HeadselError(
            f"{name}, line {fault.line}: nested too deeply or damaged; save its story as .txt"
        )
    return page


def _linked_data(page: Any) -> list[dict[str, Any]]:
    """Every object in the page's JSON-LD, however it is nested."""
    objects: list[dict[str, Any]] = []
    for text in page.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            json.loads(text, strict=False, object_hook=objects.append)
    return objects


def _paragraphs(page: Any) -> list[str]:
    """The story as text, after the lead in its header. Given a tree, trafilatura fetches nothing."""
    warnings.filterwarnings("ignore", "SOCKS support")  # said by urllib3, which it imports
    from trafilatura import bare_extraction
    from trafilatura.settings import Extractor

    page, lead = deepcopy(page), []
    for header in page.xpath(_OWN_HEADER)[:1]:
        lead = list(filter(_LEAD.fullmatch, _text(header)))
        header.clear(keep_tail=True)
    options = Extractor(comments=False, links=True)
    options.min_extracted_size = 50  # or it pads a brief with the site around it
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

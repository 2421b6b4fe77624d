"""A web page: its story and headline, without the site around them."""

import html
import re
from collections.abc import Iterable
from typing import Any

from headsel.common import limits
from headsel.corpora.streams import join_text
from headsel.errors import HeadselError

_UNSEEN = "//script | //style | //template | //noscript | //svg | //head"
_AROUND_TAGS = ("nav", "aside", "header", "footer", "dialog")
_AROUND_NAMES = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|sidebar|header|footer|banner|contentinfo|"
    r"complementary|breadcrumbs?|comments|related|share|sharing|advert|ads|cookie)(?:$|[\s_-])",
    re.IGNORECASE,
)
# Where a page says that its story is, the most exact first.
_STORY = (
    "//*[@itemprop='articleBody']",
    "//*[contains(concat(' ', normalize-space(@class), ' '), ' entry-content ')]",
    "//article",
    "//main | //*[@role='main']",
)
_HEADLINE = (
    "//h1[@itemprop='headline' or contains(@class, 'entry-title')]",
    "//article//h1",
    "//main//h1",
    "//h1[not(ancestor::header or ancestor::nav or ancestor::aside or ancestor::footer)]",
    "//meta[@property='og:title']",
    "//h1[not(ancestor::nav or a[@href='/' or @rel='home'])]",
    "//title[not(ancestor::svg)]",
)


def story(chunks: Iterable[str], name: str) -> tuple[str, str]:
    """The page's headline and its body, both as HTML."""
    import lxml.html
    from lxml import etree

    page = _parse(join_text(chunks, name, limits.MAX_ROW_CHARACTERS), name)
    headings = (found for path in _HEADLINE for found in _outermost(page.xpath(path)))
    heading = next((found for found in headings if _title(found)), None)
    headline = "" if heading is None else html.escape(_title(heading), quote=False)
    for element in page.xpath(_UNSEEN):
        _empty(element)
    prose = _prose_sizes(page)
    parts = _story_parts(page, heading, prose)
    for part in parts:
        _drop_surroundings(part, prose)
        for element in _outermost(list(part.iter("h1"))):
            if html.escape(_title(element), quote=False) == headline:
                _empty(element)
                break
        for element in part.iter(etree.Element):
            element.attrib.clear()  # an inline picture alone can pass the limit on an article
    pieces = (lxml.html.tostring(part, encoding="unicode", with_tail=False) for part in parts)
    return headline, "\n\n".join(pieces)


def _parse(text: str, name: str) -> Any:
    import lxml.html

    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    text = re.sub(r"(?i)</(?:body|html)\s*+>", "", text)  # a browser reads on past them
    page = lxml.html.document_fromstring(f"{text}<p></p>".encode(), parser)
    if fault := next(iter(parser.error_log.filter_from_fatals()), None):
        raise HeadselError(
            f"{name}, line {fault.line}: nested too deeply or damaged; save its story as .txt"
        )
    return page


def _story_parts(page: Any, heading: Any, prose: dict[Any, int]) -> list[Any]:
    """The elements that hold the story. Teasers of other stories are marked up as it is."""
    own = [] if heading is None else heading.xpath("ancestor::article[1]")
    for path in _STORY:
        found = _outermost(page.xpath(path))
        found = [e for e in found if prose[e] and not e.xpath("ancestor::aside | ancestor::nav")]
        if path == "//article":
            found = [e for e in own if prose[e] > prose.get(heading, 0)] or sorted(
                found, key=prose.__getitem__
            )[-1:]
            if not own and found and 2 * prose[found[0]] < prose[page]:
                continue
        elif own:
            found = [e for e in found if own[0] in e.iterancestors() or e in own[0].iterancestors()]
        if found:
            return found
    return [page]


def _drop_surroundings(part: Any, prose: dict[Any, int]) -> None:
    """Empty what is named as the site's own, unless most of the prose is in it ("has-sidebar")."""
    total, pending = prose[part], list(part.iterchildren("*"))
    while pending:
        element = pending.pop()
        names = " ".join(element.get(key, "") for key in ("id", "class", "role"))
        named = _AROUND_NAMES.search(names) and element.tag not in ("body", "p", "span", "a")
        if element.tag in _AROUND_TAGS or (named and 2 * prose[element] <= total):
            _empty(element)
        else:
            pending += element.iterchildren("*")


def _outermost(elements: list[Any]) -> list[Any]:
    chosen = set(elements)
    return [element for element in elements if chosen.isdisjoint(element.iterancestors())]


def _title(element: Any) -> str:
    for line_break in element.iter("br"):
        line_break.tail = " " + (line_break.tail or "")
    return " ".join((element.get("content") or element.text_content()).split())


def _prose_sizes(page: Any) -> dict[Any, int]:
    """Each element's characters outside links, summed from the leaves up."""
    sizes: dict[Any, int] = {}
    for element in reversed(list(page.iter())):
        texts = [element.text, *(child.tail for child in element)]
        own = sum(len(text.strip()) for text in texts if text)
        is_link = element.tag == "a" and "href" in element.attrib
        sizes[element] = 0 if is_link else own + sum(sizes[child] for child in element)
    return sizes


def _empty(element: Any) -> None:
    element.clear(keep_tail=True)

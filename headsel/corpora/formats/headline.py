"""A web page's headline, told from the name of its site by the words that the story shares."""

import re
from typing import Any

from headsel.text.markup import to_plain_text

_META = "//meta[@property='og:{0}' or @name='og:{0}' or @name='{1}']/@content"
_TITLES = (_META.format("title", "twitter:title"), "//title[not(ancestor::svg)]")
_SITE_NAMES = (
    f"{_META.format('site_name', 'application-name')} | //h1[.//a[@href='/' or @rel='home']]"
    " | //h1[contains(@class, 'site-') or contains(@class, 'logo') or contains(@id, 'logo')]"
)
_IN_VIEW = "not(ancestor::aside or ancestor::footer or ancestor::nav)"
_MARKED = "//*[self::h1 or self::h2][@itemprop='headline'] | //h1[contains(@class, 'entry-title')]"
_OWN = (
    "(//article//h2 | //main//h2 | //*[@class='headline' or contains(@class, 'post-title')])[1]"
    f"[not(preceding-sibling::p)][{_IN_VIEW}]"
)
_BAR = re.compile(r"[|｜»«]|\s(?:::|[•·~/])\s|- ?(?=[\w-]+\.(?:com|in|net|org)$)")
_DASH = re.compile(r" [-–—:] (?!\d+ |[a-z]+\b(?!\.))")  # not before the rest of a sentence


def headline_of(page: Any, data: list[dict[str, Any]], body: list[str]) -> tuple[str, set[str]]:
    """The headline; and with it the site's names, as no line of the story is one of those."""

    def texts(*paths: str) -> list[str]:
        found = (each for path in paths for each in page.xpath(path)[:50])
        return [text for each in found if (text := " ".join(_shown(each).split()))]

    headings = texts("//h1", "//h2")
    told = _stems(" ".join(text for text in body if text not in headings))
    owners = (d for d in data if re.search("Organization|WebSite", str(d.get("@type"))))
    names = {*texts(_SITE_NAMES), *(str(owner.get("name")) for owner in owners)}
    own = "".join(texts(_OWN))
    names |= {  # a few words above an article that has a heading of its own
        text
        for text in texts("//h1[not(ancestor::article)]")
        if len(text.split()) < 4 and len(_stems(own) & told) > len(_stems(text) & told)
    }
    stated = (d.get("headline", d.get("name")) for d in data if {"headline", "articleBody"} & {*d})
    titles = texts(*_TITLES) + [to_plain_text(str(title)) for title in stated if title]
    cut = [[title] if title in headings else _parts(title[:1000], names, told) for title in titles]
    names |= {part for parts in cut for part in parts[1:]} - {p[0] for p in cut if p[1:]}
    names -= set(texts(_MARKED, "//article//h1")) - set(texts(_SITE_NAMES))
    choices = [parts[0] for parts in cut if parts and parts[0] not in names]
    title = next((text for text in choices if _stems(text) & told), "".join(choices[:1]))
    loose = [
        text
        for text in texts(f"//h1[{_IN_VIEW}]")
        if 2 * len(_stems(text) & _stems(title)) > len(_stems(text))
        or len(_stems(text) & told) >= len(_stems(title) & told)
        or len(text.split()) > 4
    ]
    below = texts(f"//h2[{_IN_VIEW}][not(preceding-sibling::p)]") if names else []
    found = [*texts(_MARKED, f"//article//h1[{_IN_VIEW}]"), *loose, title, own, *below]
    headline = next((text for text in found if text and text not in names), "")
    return headline, {*names, headline, *texts("//h1")[:1]}


def _parts(title: str, names: set[str], told: set[str]) -> list[str]:
    """A title cut where it joins the headline, which comes first, to a site's or section's name."""
    for name in map(re.escape, sorted(names, key=len, reverse=True)[:20]):
        title = re.sub(rf"(?i)^{name}(?::| [-–—]) | [-–—] {name}$", "|", title)
    dash = not _BAR.search(title)
    parts = [part.strip() for part in (_DASH if dash else _BAR).split(title)]
    parts = [part for part in parts if part and part not in names]
    ranked = sorted(
        parts, key=lambda p: -len(_stems(p) & told) - (p == parts[0]) - p.count(" ") / 4
    )
    is_prose = any(p.count(" ") > 4 or set() < _stems(p) <= told for p in ranked[1:])
    return [title] if dash and is_prose else ranked


def _shown(found: Any) -> str:
    """An attribute's value, or an element's text with its line breaks as spaces."""
    pieces = [found] if isinstance(found, str) else found.xpath(".//text() | .//br")
    return "".join(piece if isinstance(piece, str) else " " for piece in pieces)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in text.casefold().split() if len(word) > 3}

"""HTML and WordPress shortcodes become plain text. Prose is left as it is."""

import html
import re
from collections.abc import Mapping
from html.entities import html5

from headsel.text.asides import LINK_END, LINK_START, is_aside, unmarked, without_links

_BLOCKS = (
    "address|article|aside|blockquote|caption|center|dd|details|div|dl|dt|fieldset|figcaption|"
    "figure|footer|form|h1|h2|h3|h4|h5|h6|header|hr|li|main|nav|ol|p|pre|section|summary|table|"
    "tr|ul"
)
_UNSEEN = "audio|button|iframe|noscript|object|script|select|style|svg|template|title|video"
_COMMON = "b|body|br|div|em|h[1-6]|hr|html|i|img|li|ol|p|span|strong|td|u|ul|wbr"
_BLOCK_TAGS, _UNSEEN_TAGS = set(_BLOCKS.split("|")), set(_UNSEEN.split("|"))
_DEEPEST = 200

_NAME = r"[a-z][a-z0-9]*+(?:[:-][a-z0-9]++)*+"
_TAG_REST = r"""(?:(?:[^<>"']++|"[^"]*+"|'[^']*+')*+|[^<>]*+)>"""
_USUAL = "align|alt|border|class|color|face|height|href|id|name|rel|size|src|style|type|width"
_WITH_VALUE = (
    rf"{_NAME}(?:\s++[\w:-]++(?!\s*+=))*+\s++"
    rf"""(?:(?:{_USUAL})=|[\w:-]++\s*+=\s*+(?=["'])){_TAG_REST}"""
)
# What prose never has. "<name@example.com>", "<Enter>" and "a<b and x=1, c>d" are none of these.
_SURE_TAG = re.compile(
    rf"<(?:/{_NAME}\s*+>|(?:{_COMMON})\s*+/?>|{_WITH_VALUE}|!doctype\s|!\[CDATA\[)",
    re.IGNORECASE,
)
# A tag that stands in a sentence as a word does: "a bare <script> was found".
_MENTION = re.compile(
    r"""(?:(?<=[^\s.!?।>;}] )|(?<=["'“‘`(]))<(?!br|hr)([a-z]\w*+|/script|/style)>(?![<\n\w])"""
    r"(?![^<]{0,40}[={])",
    re.IGNORECASE,
)
# Among tags, any other "<" would make a parser swallow the text up to the next ">".
_TAG_OR_SIGN = re.compile(
    rf"<(!--|[!?][a-z\[]|/?{_NAME}\s*+/?>|{_WITH_VALUE}|{_NAME}\s++(?:hidden|[\w:-]{{3,}}+=){_TAG_REST}"
    rf"|(?!p\s)(?:{_BLOCKS}|{_UNSEEN}|td|th|img|input|span)\s{_TAG_REST})?",
    re.IGNORECASE,
)
_CUT_TAG = re.compile(rf"<(?:/[a-z]*+|{_NAME}\s++[\w-]++=[^<>\n]*+)\Z", re.IGNORECASE)
_END_TAG = re.compile(r"</([a-z]++)")
_ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")

_SHORTCODE = re.compile(r"\[(/?)([a-z][a-z0-9_-]*+)(\s[^\[\]]*+|/)?\]")
_SETTING = re.compile(r"""\w=["'“”‘’″]|^\s(?:https?://|(?:ids?|url|src)=)""")
_EMBED = re.compile(
    r"\[(embed|audio|video|youtube)\b[^\[\]]*+\]\s*+https?://[^\s\[]*+\s*+\[/\1\]"
    r"|\[((?:wp_)?caption)\b[^\[\]]*+\](?:[^\[]++|\[(?!/?(?:wp_)?caption))*+\[/\2\]"
)


def has_markup(text: str) -> bool:
    """Whether the text has HTML tags, entities or WordPress shortcodes.

    >>> has_markup("<p>Rain</p>"), has_markup("Rain &amp; wind"), has_markup("R&D < 10% [sic]")
    (True, True, False)
    """
    return _has_tags(text) or _decoded(text) != text or _without_shortcodes(text) != text


def to_plain_text(text: str) -> str:
    r"""What a reader of the markup sees, with a blank line between paragraphs.

    Scripts, styles, comments, shortcodes, hidden elements, captions and links to other stories are
    dropped. Text with no markup comes back unchanged.

    >>> to_plain_text("<p>Chilli&nbsp;<b>price</b>s fall.</p><!-- ad --><p>[gallery]Why?</p>")
    'Chilli prices fall.\n\nWhy?'
    """
    if not has_markup(text):
        return text
    for _ in range(2):  # feeds escape their HTML, some of them twice
        if not _has_tags(text):
            text = _decoded(text)
    if _has_tags(text):
        text = _decoded(_visible_text(text))
    lines = (" ".join(line.split()) for line in _without_shortcodes(text).splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _has_tags(text: str) -> bool:
    return "<" in text and (
        "-->" in text.partition("<!--")[2] or bool(_SURE_TAG.search(_MENTION.sub("", text)))
    )


def _decoded(text: str) -> str:
    """Only whole entities are decoded: `html.unescape` alone would change "R&not" and "&copy=1"."""

    def character(entity: re.Match[str]) -> str:
        known = entity[1].startswith("#") or entity[1] in html5
        return html.unescape(entity[0]) if known else entity[0]

    return _ENTITY.sub(character, text) if "&" in text else text


def _without_shortcodes(text: str) -> str:
    """A shortcode is told from prose in brackets by a closing half, a setting or its name."""
    if "[" not in text:
        return text
    text = _EMBED.sub("\n\n", text)
    paired = {name for closes, name, rest in _SHORTCODE.findall(text) if closes and not rest}

    def replacement(code: re.Match[str]) -> str:
        name, rest = code[2], code[3] or ""
        if name in paired:
            adjoins = code[1] and text.startswith("[", code.end())
            return "\n\n" if adjoins else ""
        named = ("_" in name or name in ("gallery", "playlist")) and (not rest or "=" in rest)
        return " " if named or rest.endswith("/") or _SETTING.search(rest) else code[0]

    return _SHORTCODE.sub(replacement, text)


def _visible_text(markup: str) -> str:
    from lxml import etree

    markup = _CUT_TAG.sub("", markup.replace("<![CDATA[", "").replace("]]>", ""))
    markup = _TAG_OR_SIGN.sub(lambda found: found[0] if found[1] else "&lt;", markup)
    closed = set(_END_TAG.findall(markup.lower())) - {"script", "style"} | {"p", "li"}
    markup = _MENTION.sub(lambda m: m[0] if m[1].lower() in closed else html.escape(m[0]), markup)
    # Left open, these would hide all the text after them. Only code that was cut short may go.
    for tag in {*_UNSEEN_TAGS, "textarea"} - set(_END_TAG.findall(markup.lower())):
        sign = rf"<({tag}(?=[\s/>])(?![^<>]*+>[^<]{{0,40}}[={{]))"
        markup = re.sub(
            sign, r"&lt;\1" if tag in ("script", "style") else "<wbr", markup, flags=re.I
        )
    # A browser reads on past these two, where some versions of the parser stop.
    markup = re.sub(r"(?i)</(?:body|html)\s*+>|\0", " ", markup)
    reader = _Reader()
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)
    parser.feed(b"<body>")
    for piece in re.findall(rb"[^>]*+>|[^>]++", markup.encode(errors="replace")):
        reader.opened = ""
        parser.feed(piece)
        # The parser searches every open element at each end tag, so start afresh when deep.
        if reader.depth > _DEEPEST and reader.opened not in ("", "script", "style"):
            parser.close()
            parser.feed(b"<body>")
    parser.close()
    return reader.text()


class _Reader:
    """Gathers text from a parser's events. With no tree, nesting has no limit."""

    def __init__(self) -> None:
        self.opened = ""
        self.depth = self._blocks = self._preformatted = self._items = 0
        self._unseen_at = self._link_at = 0  # the depth of the element that began it, if any
        self._lines: list[tuple[str, bool]] = []
        self._gaps: list[str] = []
        self._run: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.opened = tag
        self._cross(tag, 1)
        if not self._unseen_at and (tag in _UNSEEN_TAGS or is_aside(tag, attributes)):
            self._unseen_at = self.depth
        elif tag == "a" and "href" in attributes:
            self._link_at = self.depth

    def end(self, tag: str) -> None:
        if self.depth == self._unseen_at:
            self._unseen_at = 0
        if self.depth == self._link_at:
            self._link_at = 0
        self._cross(tag, -1)

    def data(self, text: str) -> None:
        if not self._unseen_at:
            self._run.append(
                f"{LINK_START}{text}{LINK_END}" if self._link_at and text.strip() else text
            )

    def close(self) -> None:
        """Called by the parser, which may then be started again."""

    def text(self) -> str:
        self._end_run("")
        lines = list(without_links(self._lines))
        if not any(lines):  # a headline may be one link
            lines = [unmarked(line) for line, _ in self._lines]
        return "".join(line + gap for line, gap in zip(lines, self._gaps, strict=True))

    def _cross(self, tag: str, step: int) -> None:
        if tag in _BLOCK_TAGS:
            self._end_run("\n\n")
            self._blocks += step
        elif tag == "br" and step > 0:
            self._end_run("\n")
        elif tag in ("td", "th", "img", "iframe"):
            self.data(" ")
        self.depth += step
        self._items += step * (tag == "li")
        self._preformatted += step * (tag == "pre")

    def _end_run(self, gap: str) -> None:
        """Inside a block one line break is a space. Outside any, WordPress keeps it."""
        text = re.sub(rf"{LINK_END}(\s*+){LINK_START}", r"\1", "".join(self._run)).strip()
        flows = self._blocks and not self._preformatted
        parts = re.split(r"(\n\s*\n)" if flows else r"(\n\s*)", text)
        self._lines += [(part.replace("\n", " "), self._items > 0) for part in parts[::2]]
        self._gaps += [*parts[1::2], gap]
        self._run.clear()

"""A Word document's headline and body."""

import html
import re
from collections import Counter
from collections.abc import Callable
from itertools import takewhile
from typing import IO

from headsel.common import limits
from headsel.corpora.formats import word_runs
from headsel.corpora.formats.binary import checked_zip, parsing
from headsel.corpora.formats.word_runs import Paragraph, Run, text_of
from headsel.corpora.streams import check_length
from headsel.errors import HeadselError

_OPENING = 3  # paragraphs: a slug or a byline may stand above the headline
_LONGEST = 200  # characters, of a headline that only its look marks
_LARGER = 1.15  # times the body's size
_ROLE = re.compile(r"title|headline|subtitle|toc heading|heading ?\d?")
_SENTENCE = re.compile(r"(?:\S++\s++){3}.*[^.][.।۔][\"'”’]?", re.DOTALL)
_LABEL = re.compile(
    r".*:|B[yY]:?(?: [A-Z]\S*){1,3}(?:,.*)?|(?:\w+ ){1,2}(?:Reporter|Correspondent)"
)
_TYPED_PROMPT = re.compile(
    r"\[[^\]]*\]|<[^>]*>|\{+[^}]*\}+|click (?:or tap )?(?:here )?to (?:add|enter|type) .*"
    r"|(?:(?:add|enter|insert|type|your|the|a|document) )*(?:headline|title)(?: goes)?(?: here)?\.?"
    r"|శీర్షిక|शीर्षक",
    re.IGNORECASE,
)


def story(file: IO[bytes], name: str, titled: bool) -> tuple[str, str]:
    """Its headline and body, as HTML. With no heading, a `titled` one gives its first line."""
    paragraphs = _read(file, name)
    texts = [text_of(paragraph.runs).strip() for paragraph in paragraphs]
    check_length(sum(map(len, texts)), limits.MAX_ARTICLE_CHARACTERS, name)
    headings = _headings(paragraphs, texts) if texts else []
    if titled and texts and not headings:
        headings = [(0, texts[0].partition("\n")[0])]
    headline = ""
    for position, heading in headings:
        texts[position] = texts[position].removeprefix(heading).strip()
        if heading and not _TYPED_PROMPT.fullmatch(heading):
            headline = " ".join(heading.split())
            break
    body = "".join(f"<p>{html.escape(text, quote=False)}</p>" for text in texts if text)
    return html.escape(headline, quote=False), body.replace("\n", "<br>")


def _read(file: IO[bytes], name: str) -> list[Paragraph]:
    import docx

    advice = "save it again as an ordinary (not Strict) .docx, without a password"
    with parsing(name, "a Word document", advice), checked_zip(file, name) as archive:
        markup = sum(part.file_size for part in archive.filelist if part.filename.endswith(".xml"))
        check_length(markup, limits.MAX_ROW_CHARACTERS, f"{name}, its markup")
        document = docx.Document(file)
        if document.element.xpath("count(//w:p) + count(//w:r)") > limits.MAX_LINES:
            most = f"{limits.MAX_LINES:,} paragraphs and runs of text"
            raise HeadselError(f"{name}: longer than the limit of {most}; split it up")
        return list(word_runs.paragraphs(document))


def _headings(paragraphs: list[Paragraph], texts: list[str]) -> list[tuple[int, str]]:
    """The place and text of each opening line that is set as a headline, the likeliest first."""
    looks = Counter[tuple[bool, float]]()
    for run in [run for _, runs in paragraphs[1:] for run in runs] or paragraphs[0].runs[-1:]:
        looks[run.is_bold, run.size] += len(run.text)
    [((is_bold, size), _)] = looks.most_common(1)
    found = []
    for position, (styles, runs) in enumerate(paragraphs[:_OPENING]):
        role, is_first = next(filter(_ROLE.fullmatch, styles), ""), not any(texts[:position])
        if role in ("title", "headline", "heading 1") or (role.startswith("heading") and is_first):
            found.append((-float("inf"), position, texts[position]))
            continue
        lead = list(takewhile(_stands_out(size, is_first and not is_bold), runs))
        line = text_of(lead) if lead == runs else text_of(lead).rpartition("\n")[0]
        line, largest = line.strip(), max((run.size for run in lead), default=0)
        may_stop = is_first and largest >= size * _LARGER  # else a sentence is the story's lead
        is_prose = _LABEL.fullmatch(line) or (not may_stop and _SENTENCE.fullmatch(line))
        if (line or lead == runs) and len(line) <= _LONGEST and not is_prose:
            found.append((-largest, position, line))
        if line != texts[position] and _SENTENCE.fullmatch(texts[position]):
            break  # the story has begun
    return [(position, line) for _, position, line in sorted(found)]


def _stands_out(size: float, by_weight: bool) -> Callable[[Run], bool]:
    return lambda run: (
        run.text.isspace()
        or run.is_raised
        or run.size >= size * _LARGER
        or (by_weight and run.is_bold)
    )

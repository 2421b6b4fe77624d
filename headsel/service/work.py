"""A request's values become calls of the library. These run on worker threads."""

import io
from contextlib import suppress
from functools import cache
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic import TypeAdapter, ValidationError
from starlette.exceptions import HTTPException

from headsel import HeadlineSelector, HeadselError, Rules, load_corpus
from headsel.checking import written_length
from headsel.checking.findings import CAVEAT
from headsel.corpora import Article, read_document
from headsel.corpora.sources import extension_format
from headsel.service import errors
from headsel.service.schema import (
    MAX_BODY_CHARACTERS,
    Document,
    Failure,
    Id,
    Problem,
    Question,
    Reply,
    Word,
)
from headsel.text import to_plain_text

MAX_TEXT_BYTES = 4 * 2**20  # of a .txt or .html file
MAX_GROWTH_BYTES = 8 * 2**20  # of a .docx when unpacked; its pictures don't grow
_EXAMPLE = 60
_ID: TypeAdapter[str | int] = TypeAdapter(Id)


def answer(selector: HeadlineSelector, rules: Rules | None, asked: Question) -> Reply:
    text, headline = to_plain_text(asked.body), to_plain_text(asked.headline or "").strip()
    article = Article("", headline, text, converted=True)
    [found] = selector.stream(
        [article],
        asked.k,
        phrases=True,
        drafts=asked.n,
        check=bool(headline),
        max_chars=asked.max_chars,
        rules=rules,
    )
    notices = [Problem(kind=kind, message=message) for kind, message in found.notices]
    if headline or found.drafts:
        notices.append(Problem(kind="caveat", message=CAVEAT))
    return Reply(
        id=asked.id,
        text=text,
        words=[Word(word=each.word, score=each.score, spans=each.spans) for each in found.words],
        phrases=found.phrases,
        drafts=found.drafts,
        findings=found.findings,
        notices=notices,
        length=written_length(headline),
    )


def answer_or_fail(
    selector: HeadlineSelector, rules: Rules | None, item: object
) -> Reply | Failure:
    """One article of a batch, as it was sent."""
    try:
        return answer(selector, rules, Question.model_validate(item))
    except Exception as error:
        failure = Failure(error=errors.explain(error)[1])
    if isinstance(item, dict):
        with suppress(ValidationError):
            failure.id = _ID.validate_python(item.get("id"), strict=True)
    return failure


def read(content: bytes, name: str) -> Document:
    if extension_format(name) == "docx":
        _check_growth(content)
    elif len(content) > MAX_TEXT_BYTES:
        raise HTTPException(413, f"the file is over the limit of {MAX_TEXT_BYTES // 2**20} MiB")
    article = read_document(content, name)
    if max(len(article.body), len(article.headline)) > MAX_BODY_CHARACTERS:
        raise HTTPException(413, f"the text is over {MAX_BODY_CHARACTERS:,} characters; split it")
    return Document(text=article.body, headline=article.headline)


@cache
def example() -> str:
    """An article of the bundled sample, which a language model wrote."""
    return load_corpus("telugu-sample").bodies[_EXAMPLE]


def _check_growth(content: bytes) -> None:
    """The library's own limit suits archives, and trusts the sizes that a zip file states."""
    room = len(content) + MAX_GROWTH_BYTES
    try:
        with ZipFile(io.BytesIO(content)) as packed:
            for member in packed.infolist():
                if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise ValueError("the other methods can't be unpacked a piece at a time")
                member.file_size = 2**62
                with packed.open(member) as file:
                    room -= len(file.read(room + 2**16))
                if room < 0:
                    break
    except Exception as error:  # a damaged zip file raises many kinds
        raise HeadselError(
            "can't read the file as a Word document; save it again as .docx, without a password"
        ) from error
    if room < 0:
        raise HTTPException(413, "the file unpacks to far more than an article needs")

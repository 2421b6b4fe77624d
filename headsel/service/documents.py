"""An uploaded file's text, within the server's limits."""

import io
import re
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from starlette.exceptions import HTTPException
from starlette.requests import Request

from headsel import HeadselError
from headsel.corpora import read_document
from headsel.corpora.sources import extension_format
from headsel.service.schema import MAX_BODY_CHARACTERS, Document

MAX_TEXT_BYTES = 4 * 2**20  # of a .txt or .html file
MAX_GROWTH_BYTES = 8 * 2**20  # of a .docx when unpacked; its pictures don't grow
# A form or JSON around the file. The form's type proves nothing, as curl gives it to any bytes.
_WRAPPED_TYPE = re.compile(r"\s*(multipart/|application/json)", re.IGNORECASE)
_FORM = re.compile(rb"(?i)--.{1,80}\ncontent-disposition: *form-data|[\w.-]++=[\w%+.*~=&-]*+\Z")
_ADVICE_ON_OPTIONS = re.compile(r"[;,][^;,]* `?--[a-z].*")


async def file_bytes(request: Request) -> bytes:
    """The request's body, unless the file comes wrapped in something that would be read as text."""
    content, kind = await request.body(), request.headers.get("content-type", "")
    is_packed = request.headers.get("content-encoding", "identity") != "identity"
    if is_packed or _WRAPPED_TYPE.match(kind) or _FORM.match(content):
        raise HTTPException(415, "send the file's own bytes, as curl's --data-binary @FILE does")
    return content


def read_upload(content: bytes, name: str) -> Document:
    if extension_format(name) == "docx":
        _check_growth(content)
    elif len(content) > MAX_TEXT_BYTES:
        raise HTTPException(413, f"the file is over the limit of {MAX_TEXT_BYTES // 2**20} MiB")
    try:
        article = read_document(content, name)
    except HeadselError as error:
        raise HeadselError(_ADVICE_ON_OPTIONS.sub("", str(error))) from error
    if max(len(article.body), len(article.headline)) > MAX_BODY_CHARACTERS:
        raise HTTPException(413, f"the text is over {MAX_BODY_CHARACTERS:,} characters; split it")
    return Document(text=article.body, headline=article.headline)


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

"""A file's bytes as text, piece by piece and within the size limits."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import webencodings

from headsel.common import limits
from headsel.errors import HeadselError

StrPath = str | os.PathLike[str]
Line = tuple[int, str]  # its number and its text
STANDARD_INPUT = "-"

# A lenient reading leaves these where it failed, so that only the record which needs that part is
# lost. They are two low surrogates in a row, which no decoded text holds.
UNDECODED = "\udcff\udcff"
LONG_LINE = "\udcfe\udcfe"
NOT_TEXT = "not valid UTF-8 text; save the file as UTF-8"
codecs.register_error("headsel.mark", lambda error: (UNDECODED, error.end))

_CHUNK_BYTES = 2**16
_GZIP_MAGIC = b"\x1f\x8b"
# Binary files and UTF-16 with no byte order mark can pass for UTF-8, but have a NUL this early.
_NUL_AT_START = re.compile(r"[^\n\0]*+\n?\0")
_DECLARED = re.compile(
    rb"""(?i)<(?:\?xml|meta)\s[^<>]{0,200}?(?:encoding|charset)\s*=\s*["']?([\w-]+)"""
)


def is_standard_input(path: StrPath) -> bool:
    """Whether the path is "-"."""
    return os.fspath(path) == STANDARD_INPUT


def display_name(path: StrPath) -> str:
    """What messages call the file."""
    return "standard input" if is_standard_input(path) else os.fspath(path)


def read_text(path: StrPath) -> str:
    """The whole of a text file no longer than an article, or of standard input for "-"."""
    return join_text(read_chunks(path), display_name(path), limits.MAX_ARTICLE_CHARACTERS)


def read_chunks(path: StrPath, *, lenient: bool = False) -> Iterator[str]:
    """The text of a file, or of standard input for "-", as it arrives."""
    return decode(read_bytes(path), display_name(path), lenient=lenient)


def decode(
    pieces: Iterable[bytes],
    name: str,
    line: int = 1,
    *,
    lenient: bool = False,
    encoding: str = "utf-8",
) -> Iterator[str]:
    r"""The encoding, or what a byte order mark says, with every line break as "\n".

    A bad byte is an error, or with `lenient` becomes `UNDECODED`.
    """
    advice = "save the file as UTF-8, or give its format with --input-format if it is not text"
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        chunks, _ = webencodings.iter_decode(
            pieces, encoding, "headsel.mark" if lenient else "strict"
        )
        for chunk in chunks:
            text = newlines.decode(chunk)
            if line == 1 and _NUL_AT_START.match(text):
                raise HeadselError(f"{name}, line 1: NUL characters are not text; {advice}")
            line += text.count("\n")
            yield text.replace("\0", " ")  # padding, from fixed-width database columns
        yield newlines.decode("", final=True)
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise HeadselError(
            f"{name}, line {line}: not valid {error.encoding.upper()} text; {advice}"
        ) from error


def decode_declared(pieces: Iterable[bytes], name: str, *, lenient: bool = False) -> Iterator[str]:
    """XML or HTML, in the encoding that it declares, unless it has since been saved as UTF-8."""
    opening = next(pieces := iter(pieces), b"")
    declared = _DECLARED.search(opening)
    label = declared[1].decode() if declared else ""
    resaved = not opening.isascii() and "\ufffd" not in opening.decode(errors="replace")[:-1]
    if resaved or label.lower().startswith("utf") or not webencodings.lookup(label):
        label = "utf-8"
    return decode(chain([opening], pieces), name, lenient=lenient, encoding=label)


def join_text(chunks: Iterable[str], name: str, limit: int) -> str:
    """Join the chunks, and stop reading as soon as they pass `limit` characters."""
    kept, size = [], 0
    for chunk in chunks:
        size += len(chunk)
        check_length(size, limit, name)
        kept.append(chunk)
    return "".join(kept)


def split_lines(
    chunks: Iterable[str], name: str, limit: int, *, lenient: bool = False
) -> Iterator[str]:
    """Each line, without its line break, as soon as it is whole.

    One is an error as soon as it passes `limit`, or with `lenient` becomes `LONG_LINE`.
    """
    unfinished: list[str] = []
    size, number = 0, 1
    for chunk in chunks:
        first, *lines = chunk.split("\n")
        if size <= limit:
            unfinished.append(first)
            size += len(first)
            if not lenient:
                check_length(size, limit, f"{name}, line {number}")
            elif size > limit:
                yield LONG_LINE
        if lines:
            if size <= limit:
                yield "".join(unfinished)
            yield from lines[:-1]
            unfinished, size, number = lines[-1:], len(lines[-1]), number + len(lines)
    if 0 < size <= limit:
        yield "".join(unfinished)


def check_length(characters: int, limit: int, place: str) -> None:
    """Refuse text that is longer than its limit."""
    if characters > limit:
        raise HeadselError(f"{place}: {too_long(limit)}")


def too_long(limit: int) -> str:
    """What messages say of text past its limit."""
    return f"longer than the limit of {limit:,} characters; split it up"


def check_expansion(expanded: int, stored: int, name: str) -> None:
    """Refuse a compressed file that expands as no real text does."""
    most = limits.MAX_EXPANDED_BYTES
    if expanded > limits.expansion_limit(stored, most):
        ratio = f"{limits.MAX_EXPANSION_RATIO} times its size"
        excess = f"{most / 2**30:g} GiB" if expanded > most else ratio
        raise HeadselError(
            f"{name} expands past the limit of {excess}; "
            "if you trust it, save it as uncompressed JSON Lines or CSV"
        )


@contextmanager
def opened(path: StrPath) -> Iterator[io.BufferedReader]:
    """A file to read, whose faults become errors that name it."""
    try:
        with Path(path).open("rb") as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise HeadselError(f"{path} is a damaged or incomplete gzip file ({error})") from error
    except OSError as error:
        raise HeadselError(f"can't read {path}: {error.strerror}") from error


def read_bytes(path: StrPath) -> Iterator[bytes]:
    """The bytes of a file, inflated if it is gzipped, or of standard input for "-"."""
    if is_standard_input(path):
        yield from _available(sys.stdin.buffer)  # type: ignore[arg-type]
        return
    with opened(path) as file:
        if not (file.peek(2).startswith(_GZIP_MAGIC) and file.seekable()):
            yield from _available(file)
            return
        # First inflate the opening unparsed, since parsing a bomb's tiny rows would take long.
        for _ in _inflate(file, display_name(path)):
            if file.tell() * limits.MAX_EXPANSION_RATIO > limits.EXPANSION_ALLOWANCE_BYTES:
                break
        file.seek(0)
        yield from _inflate(file, display_name(path))


def _available(stream: io.BufferedIOBase) -> Iterator[bytes]:
    """Whatever has arrived, without waiting for a full buffer: a feed is answered as it comes."""
    return iter(lambda: stream.read1(_CHUNK_BYTES), b"")


def _inflate(file: io.BufferedIOBase, name: str) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=file) as inflated:
        for chunk in _available(inflated):
            check_expansion(inflated.tell(), file.tell(), name)
            yield chunk

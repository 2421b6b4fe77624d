"""What the formats that a library parses have in common."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from headsel.corpora.streams import check_expansion
from headsel.errors import HeadselError


@contextmanager
def parsing(name: object, kind: str, advice: str) -> Iterator[None]:
    """Blame the file for any error: these libraries have no one class for a damaged file."""
    try:
        yield
    except HeadselError:
        raise
    except Exception as error:
        raise HeadselError(f"can't read {name} as {kind} ({error}); {advice}") from error


def checked_zip(file: IO[bytes], name: str) -> zipfile.ZipFile:
    """An archive within the limit. zipfile reads no more than its members' sizes declare."""
    stored, archive = file.seek(0, os.SEEK_END), zipfile.ZipFile(file)
    check_expansion(sum(member.file_size for member in archive.infolist()), stored, name)
    return archive

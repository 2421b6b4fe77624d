"""The container: an npz file with a JSON manifest and a checksum, replaced atomically."""

import hashlib
import io
import json
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from headsel import __version__
from headsel.common import limits
from headsel.common.arrays import Array
from headsel.common.files import Output
from headsel.errors import HeadselError

FORMAT_VERSION = 3
FORMAT = "headsel-model"
MANIFEST, _CHECKSUM = "manifest.json", "checksum.sha256"
_FIRST_NAME = 30  # where a zip file has the name of its first member
_STORED_BYTES = 2**24
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError, MemoryError),  # of the zip file
    *(LookupError, ValueError, TypeError, AttributeError),  # of what it holds
)

Members = Mapping[str, Array | bytes]


class Unknown(Exception):
    """An intact model names something that this version does not have."""


def _is_model(file: BinaryIO) -> bool:
    """Even a damaged one."""
    try:
        with ZipFile(file) as packed, packed.open(MANIFEST) as manifest:
            return json.dumps(FORMAT).encode() in manifest.read(200)
    except (BadZipFile, KeyError, OSError, RuntimeError, ValueError, zlib.error):
        file.seek(_FIRST_NAME)
        return file.read(len(MANIFEST)) == MANIFEST.encode()


MODEL = Output("a headsel model", _is_model)


def write_container(path: Path, manifest: dict[str, Any], members: Members, level: int = 1) -> None:
    header = {"format": FORMAT, "format_version": FORMAT_VERSION, "headsel": __version__}
    text = json.dumps(header | manifest, ensure_ascii=False, indent=1, default=np.generic.item)
    with (
        MODEL.writing(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=level) as packed,
    ):
        checksum = hashlib.sha256()
        for name, value in {MANIFEST: text.encode(), **members}.items():
            checksum.update(name.encode() + _write(packed, name, value))
        packed.writestr(_CHECKSUM, checksum.hexdigest())
        _check_size(packed, file.tell(), path)


@contextmanager
def read_container(path: Path) -> Iterator[tuple[dict[str, Any], Members]]:
    """The manifest and members. Whatever the caller then finds amiss in them counts as damage."""
    with path.open("rb") as file:
        try:
            with ZipFile(file) as packed:
                _check_size(packed, os.fstat(file.fileno()).st_size, path)
                manifest = json.loads(_read(packed, MANIFEST))
                if manifest["format"] != FORMAT:
                    raise ValueError("its manifest is another program's")
                check_version(path, "format", manifest["format_version"], FORMAT_VERSION)
                members = _verified_members(packed)
            yield manifest, members
        except HeadselError:
            raise
        except Unknown as error:
            raise HeadselError(f"{path} needs {error}; upgrade headsel to open it") from error
        except _DAMAGE as error:
            raise HeadselError(
                f"{path} is damaged or is not a headsel model ({error}); "
                "restore it from a copy or train it again"
            ) from error


def check_version(path: Path, what: str, found: int, supported: int) -> None:
    if found > supported:
        raise HeadselError(
            f"{path} was saved by a newer headsel ({what} version {found}; "
            f"this one reads up to {supported}); upgrade headsel to open it"
        )


def _verified_members(packed: ZipFile) -> Members:
    raw = {name: _read(packed, name) for name in packed.namelist() if name != _CHECKSUM}
    checksum = hashlib.sha256()
    for name in raw:
        checksum.update(name.encode() + hashlib.sha256(raw[name]).digest())
    if checksum.hexdigest().encode() != _read(packed, _CHECKSUM):
        raise ValueError("its checksum shows that it was altered")
    return {name: _parse(name, raw.pop(name)) for name in list(raw)}


def _read(packed: ZipFile, name: str) -> bytes:
    """No more than the member's header declares.

    `ZipFile.read` expands first and cuts afterwards, and so does any read of bzip2 or LZMA.
    """
    member = packed.getinfo(name)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError(f"{name} is not compressed with deflate")
    with packed.open(member) as file:
        return file.read(member.file_size)


def _parse(name: str, data: bytes) -> Array | bytes:
    if name.endswith(".npy"):
        return np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    return data


def _check_size(packed: ZipFile, stored: int, path: Path) -> None:
    """Judge by the headers, which `_read` holds each member to."""
    expanded = sum(member.file_size for member in packed.infolist())
    if expanded > (allowed := limits.expansion_limit(stored, limits.MAX_MODEL_BYTES)):
        raise HeadselError(
            f"{path} would expand to {expanded:,} bytes; "
            f"the limit for a model file of its size is {allowed:,}"
        )


def _write(packed: ZipFile, name: str, value: Array | bytes) -> bytes:
    """Add a member without copying it whole, and give its SHA-256."""
    digest, size = hashlib.sha256(), len(value) if isinstance(value, bytes) else value.nbytes
    # Deflating an archive's word numbers would be most of the time of saving, to gain two fifths.
    is_stored = name.endswith(".indices.npy") and size > _STORED_BYTES
    with packed.open(ZipInfo(name) if is_stored else name, "w", force_zip64=size > 2**30) as member:

        def write(data: bytes) -> None:
            digest.update(data)
            member.write(data)

        if isinstance(value, bytes):
            write(value)
        else:
            np.lib.format.write_array(SimpleNamespace(write=write), value, allow_pickle=False)
    return digest.digest()

"""Open a saved model as the zip file that it is, and write it back changed."""

import hashlib
import json
from zipfile import ZIP_DEFLATED, ZipFile


def read_members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_members(path, members, *, reseal=False, compression=ZIP_DEFLATED):
    """With `reseal`, the checksum is worked out afresh, as docs/code.md defines it."""
    members = dict(members)
    if reseal:
        del members["checksum.sha256"]
        parts = (name.encode() + hashlib.sha256(data).digest() for name, data in members.items())
        members["checksum.sha256"] = hashlib.sha256(b"".join(parts)).hexdigest()
    with ZipFile(path, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def edit_manifest(path, edit, *, reseal):
    members = read_members(path)
    manifest = json.loads(members["manifest.json"])
    edit(manifest)
    write_members(path, members | {"manifest.json": json.dumps(manifest).encode()}, reseal=reseal)

"""A file that is not what was saved gets a clear message, and never a wrong result."""

import io
import pickle
import struct
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from saved_files import edit_manifest, read_members, write_members

from headsel import HeadlineSelector, HeadselError

SELECTOR = HeadlineSelector("nb").fit(["rain in town", "fair in town"], ["Rain falls", "Fair"])
DAMAGED = "model.headsel is damaged or is not a headsel model"


@pytest.fixture
def path(tmp_path):
    SELECTOR.save(tmp_path / "model.headsel")
    return tmp_path / "model.headsel"


def refused(path, message=DAMAGED):
    with pytest.raises(HeadselError, match=message) as caught:
        HeadlineSelector.load(path)
    assert "\n" not in str(caught.value)


def npy(array, **options):
    buffer = io.BytesIO()
    np.save(buffer, array, **options)
    return buffer.getvalue()


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.999])
def test_truncated(path, share):
    whole = path.read_bytes()
    path.write_bytes(whole[: int(len(whole) * share)])
    refused(path)


def test_other_kinds_of_file(path):
    for content in (b"headline,body\n", pickle.dumps(SELECTOR), npy(np.arange(3))):
        path.write_bytes(content)
        refused(path)
    for manifest in (b"[]", b"{}", b'{"format_version": "1"}', b"\xff", b"[" * 100_000):
        write_members(path, {"manifest.json": manifest})
        refused(path)
    write_members(path, {"word/document.xml": b"<w/>"})
    refused(path)


def test_another_program_s_manifest_is_not_taken_for_a_newer_model(path):
    write_members(path, {"manifest.json": b'{"format_version": 7}'})
    refused(path)


@pytest.mark.slow
@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.floats(0, 1, exclude_max=True), bits=st.integers(1, 255))
def test_a_flipped_byte_is_refused_or_changes_nothing(path, place, bits):
    content = bytearray(path.read_bytes())
    content[int(place * len(content))] ^= bits
    flipped = path.with_suffix(".flipped")
    flipped.write_bytes(content)
    try:
        loaded = HeadlineSelector.load(flipped)
    except HeadselError:
        return
    assert loaded.select(["rain in town"]) == SELECTOR.select(["rain in town"])


def test_any_member_altered_or_removed(path):
    members = read_members(path)
    for name, data in members.items():
        write_members(path, members | {name: data + b" "})
        refused(path, "altered")
        write_members(path, members | {name: data[:12] + b"(" + data[13:]})
        refused(path)
        write_members(path, {other: members[other] for other in members if other != name})
        refused(path)


def test_an_edited_setting(path):
    edit_manifest(path, lambda manifest: manifest.update(k=99), reseal=False)
    refused(path, "altered")


@pytest.mark.parametrize("compression", [ZIP_STORED, ZIP_DEFLATED])
def test_the_documented_checksum_opens_it(path, compression):
    write_members(path, read_members(path), reseal=True, compression=compression)
    assert HeadlineSelector.load(path).select(["rain"]) == SELECTOR.select(["rain"])


@pytest.mark.parametrize(
    ("edit", "reseal"),
    [
        # A later format may checksum differently, so its version is read first.
        (lambda manifest: manifest.update(format_version=99), False),
        (lambda manifest: manifest["versions"].update(tokeniser=99), True),
        (lambda manifest: manifest["versions"].update(features=99), True),
        (lambda manifest: manifest["scorer"].update(name="oracle"), True),
        (lambda manifest: manifest["scorer"]["parameters"].update(depth=3), True),
        (lambda manifest: manifest["preprocessing"].update(stemmer={"kind": "neural"}), True),
        (lambda manifest: manifest["contents"]["scorer"].update(df_={"kind": "tensor"}), True),
    ],
    ids=["format", "tokeniser", "features", "scorer", "parameter", "stemmer", "kind"],
)
def test_from_a_newer_headsel(path, edit, reseal):
    edit_manifest(path, edit, reseal=reseal)
    refused(path, "upgrade headsel")


class Touch:
    """Unpickling one makes a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def test_a_pickled_array_is_not_unpickled(path):
    sign = path.with_name("ran")
    array = npy(np.array([Touch(sign)], dtype=object), allow_pickle=True)
    write_members(path, read_members(path) | {"frequencies.df.npy": array}, reseal=True)
    refused(path)
    assert not sign.exists()


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("tally.bodies.indices.npy", lambda values: values + 1000),
        ("lexicon.term_of_word.npy", lambda values: values + 1000),
        ("lexicon.term_of_word.npy", lambda values: values[:-1]),
        ("frequencies.df.npy", lambda values: values[:-1]),
        ("tally.headline_ids.npy", lambda values: values + 1000),
        ("tally.headline_offsets.npy", lambda values: values + 1000),
    ],
)
def test_parts_that_do_not_fit_together(path, name, change):
    members = read_members(path)
    members[name] = npy(change(np.load(io.BytesIO(members[name]))))
    write_members(path, members, reseal=True)
    refused(path)


def add_zeros(path, compression, mebibytes=8):
    with ZipFile(path, "a", compression) as archive:
        archive.writestr("zeros", bytes(mebibytes * 2**20))


def refused_without_expanding(path, message):
    tracemalloc.start()
    try:
        refused(path, message)
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


def test_a_bomb(path):
    add_zeros(path, ZIP_DEFLATED, mebibytes=64)
    refused_without_expanding(path, r"would expand to 67,\d+,\d+ bytes; the limit")


@pytest.mark.parametrize("compression", [ZIP_DEFLATED, ZIP_BZIP2])
def test_a_bomb_that_understates_its_size(path, compression):
    add_zeros(path, compression)
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", 8 * 2**20), struct.pack("<I", 9)))
    refused_without_expanding(path, DAMAGED)


def test_past_the_size_limit(path):
    """The file is large enough for any ratio, but its header declares more than 16 GiB."""
    with path.open("wb") as file:
        file.seek(90 * 2**20)
        with ZipFile(file, "w") as archive:
            archive.writestr("zeros", b"")
            archive.getinfo("zeros").file_size = 17 * 2**30
    refused(path, "the limit for a model file of its size is 17,179,869,184")

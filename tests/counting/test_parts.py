import gzip
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from headsel import HeadselError
from headsel.corpora import Reading
from headsel.corpora.parts import Part


def read(parts):
    return [(a.headline, a.body) for part in parts for a in part.articles()]


@pytest.mark.slow
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    bodies=st.lists(st.text(max_size=20), min_size=2, max_size=10),
    size=st.integers(1, 200),
    newline=st.sampled_from(["\n", "\r\n", "\n\n", "\r"]),
    start=st.sampled_from(["", "\ufeff"]),
    closed=st.booleans(),
)
def test_ranges_hold_what_the_file_does(tmp_path, bodies, size, newline, start, closed):
    lines = [json.dumps({"Title": "h", "text": body}, ensure_ascii=False) for body in bodies]
    path = tmp_path / "a.jsonl"
    path.write_bytes((start + newline.join(lines) + newline * closed).encode())
    whole = Part(str(path), Reading())
    assert read(whole.split(size)) == read([whole]) == [("h", body) for body in bodies]


def test_plain_json_lines_are_split(archive):
    parts = Part(str(archive), Reading()).split(20_000)
    assert len(parts) > 10
    assert (parts[0].start, parts[-1].end) == (0, archive.stat().st_size)


@pytest.mark.parametrize(
    ("name", "encode"),
    [
        ("a.jsonl.gz", lambda lines: gzip.compress("\n".join(lines).encode())),
        ("a.jsonl", lambda lines: "\n".join(lines).encode("utf-16")),
        ("a.json", lambda lines: ("[" + ",\n".join(lines) + "]").encode()),
        ("a.csv", lambda lines: b"headline,body\n" + b'h,"one\ntwo"\n' * len(lines)),
    ],
)
def test_other_files_stay_whole(tmp_path, lines, name, encode):
    (tmp_path / name).write_bytes(encode(lines))
    whole = Part(str(tmp_path / name), Reading())
    assert whole.split(100) == [whole]
    assert len(read([whole])) == len(lines)


@pytest.mark.parametrize("bad", [b'{"headline": "cut', b"7", b'{"body": "\xff"}', b'{"body": {}}'])
def test_an_error_names_the_true_line(archive, bad):
    lines = archive.read_bytes().split(b"\n")
    lines[100] = bad
    archive.write_bytes(b"\n".join(lines))
    with pytest.raises(HeadselError, match=r"archive\.jsonl, line 101: "):
        read(Part(str(archive), Reading()).split(20_000))


def test_only_the_opening_must_show_the_columns(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"top": "h", "body": "b"}\n' * 2 + '{"body": "b"}\n' * 50)
    parts = Part(str(path), Reading(headline_column="top")).split(100)
    assert read(parts) == [("h", "b")] * 2 + [("", "b")] * 50
    with pytest.raises(HeadselError, match="no headline column"):
        read(Part(str(path), Reading()).split(100))

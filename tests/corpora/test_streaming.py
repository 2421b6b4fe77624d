"""Reading goes piece by piece, imports little, and stops at the limits."""

import gzip
import io
import subprocess
import sys
import tracemalloc
from pathlib import Path
from types import SimpleNamespace

import pytest

from headsel.common import limits
from headsel.corpora import Article, read_articles
from headsel.corpora.streams import check_expansion
from headsel.errors import HeadselError


@pytest.fixture
def feed(monkeypatch):
    """Make standard input deliver these pieces, one a read."""

    def connect(pieces):
        buffer = SimpleNamespace(read1=lambda _: next(pieces, b""))
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=buffer))

    return connect


def test_a_feed_is_answered_before_its_next_line_is_read(feed):
    feed(pieces := iter([b'{"body": "one"}\r\n', b'{"body": "two"}\n']))
    assert next(read_articles("-", input_format="jsonl")).body == "one"
    assert next(pieces) == b'{"body": "two"}\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pieces_may_end_anywhere(feed, encoding):
    content = 'title,body\r\nh,"వర్షం\r\n😀"\r\n'.encode(encoding)
    feed(bytes([byte]) for byte in content)
    assert list(read_articles("-", input_format="csv")) == [Article("1", "h", "వర్షం\n😀")]


@pytest.mark.parametrize("dash", ["-", Path("-")])
def test_standard_input_is_one_article_whatever_it_holds(dash, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"title,body\na,b\n")))
    assert list(read_articles(dash)) == [Article("-", "", "title,body\na,b\n")]


@pytest.mark.parametrize(
    ("name", "head", "line"),
    [
        ("a.jsonl", "", '{"body": "%s"}\n'),
        ("a.json", "", '{"body": "%s"}\n'),
        ("a.csv", "body\n", "%s\n"),
    ],
)
@pytest.mark.slow
def test_memory_does_not_grow_with_the_file(name, head, line, tmp_path):
    (path := tmp_path / name).write_text(head + line % ("word " * 400) * 2500)
    tracemalloc.start()
    try:
        count = sum(1 for _ in read_articles(path))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert count == 2500
    assert peak < path.stat().st_size / 10


@pytest.mark.slow
def test_reading_text_imports_no_heavy_library(tmp_path):
    (path := tmp_path / "a.txt").write_text("Rain.")
    script = (
        "import sys; from headsel.corpora import Article, read_articles;"
        "print(*[a.body for a in read_articles(sys.argv[1])],"
        "*{'numpy', 'pandas', 'openpyxl', 'requests', 'pyarrow'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True) == "Rain.\n"


@pytest.mark.parametrize(
    ("input_format", "opening", "piece", "cause"),
    [
        ("txt", b"a", b"a", "limit of 2,000,000"),
        ("jsonl", b'{"body": "', b"a", "line 1: longer than the limit of 32,000,000"),
        ("csv", b"title,body\n", b"a", "line 2: longer than the limit of 32,000,000"),
        ("csv", b'title,body\nh,"', b"a" * 1023 + b"\n", "line 2: a double quote is not closed"),
    ],
    ids=["text", "JSON line", "CSV line", "open quote"],
)
def test_endless_input_is_refused(feed, input_format, opening, piece, cause):
    feed(pieces := iter([opening] + [piece * (2**16 // len(piece))] * 1000))
    with pytest.raises(HeadselError, match=cause):
        list(read_articles("-", input_format=input_format))
    assert next(pieces, None) is not None


def test_an_article_may_reach_the_limit_but_not_pass_it():
    body = "a" * limits.MAX_ARTICLE_CHARACTERS
    articles = read_articles([{"body": body}, {"body": body + "a"}])
    assert next(articles).body == body
    with pytest.raises(HeadselError, match="row 2: longer than the limit"):
        next(articles)


@pytest.mark.slow
def test_a_json_document_has_a_limit(feed):
    feed(pieces := iter([b'[{"body": "'] + [b"a" * 2**20] * 1000))
    with pytest.raises(HeadselError, match="limit of 1,000,000,000 characters"):
        list(read_articles("-", input_format="json"))
    assert next(pieces, None) is not None


def test_a_gzip_bomb_is_refused_before_any_of_it_is_parsed(tmp_path):
    (path := tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(b'{"body": "a"}\n' * 10**5) * 60)
    with pytest.raises(HeadselError, match="200 times its size"):
        next(read_articles(path))


def test_expansion_has_an_absolute_limit_too():
    check_expansion(64 * 2**30, 2**30, "a.gz")
    with pytest.raises(HeadselError, match="expands past the limit of 64 GiB"):
        check_expansion(64 * 2**30 + 1, 2**30, "a.gz")

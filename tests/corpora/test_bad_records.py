"""A bad record stops the reading, or with `skip_bad` keeps its place; nothing else can fail it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel import HeadlineSelector
from headsel.corpora import Article, load_corpus, read_articles, read_records
from headsel.corpora.streams import LONG_LINE, split_lines
from headsel.errors import HeadselError

GOOD = {"csv": b"h,good\n", "tsv": b"h\tgood\n", "jsonl": b'{"title": "h", "body": "good"}\n'}
HEAD = {"csv": b"title,body\n", "tsv": b"title\tbody\n", "jsonl": b""}
BAD = [
    ("csv", b"h,caf\xe9\n", "not valid UTF-8"),
    ("csv", b"h,\xe0\xb0\n", "not valid UTF-8"),
    ("csv", b"h,one,two\n", "3 cells"),
    ("csv", b'h,"open\n', "double quote"),
    ("csv", b'h,"one\ntwo "three" four"\n', "double quote"),
    ("tsv", b"h\t\xff\n", "not valid UTF-8"),
    ("jsonl", b"{bad\n", "not valid JSON"),
    ("jsonl", b"[INFO] started\n", "not valid JSON"),
    ("jsonl", b'"body": "cut"}\n', "not valid JSON"),
    ("jsonl", b"null\n", "expected an object"),
    ("jsonl", b"\xff\xff\xfe\n", "not valid UTF-8"),
    ("jsonl", b'{"title": "h", "body": "\xff"}\n', "not valid UTF-8"),
    ("jsonl", b'{"title": "h", "body": {"html": "b"}}\n', "name one as body.FIELD"),
]


@pytest.fixture
def save(tmp_path):
    def write(extension, content):
        (path := tmp_path / f"a.{extension}").write_bytes(content)
        return path

    return write


@pytest.mark.parametrize("before", [0, 999])
@pytest.mark.parametrize(("kind", "bad", "cause"), BAD, ids=[f"{b[0]} {b[2]}" for b in BAD])
def test_it_stops_there_or_goes_on(save, kind, bad, cause, before):
    path = save(kind, HEAD[kind] + GOOD[kind] * before + bad + GOOD[kind] * 2)
    place, read = f"{path}, line {before + 1 + bool(HEAD[kind])}", []
    with pytest.raises(HeadselError, match=f"{cause}.*--skip-bad"):
        read.extend(read_articles(path))
    assert len(read) == before

    notices = []
    read = list(read_articles(path, skip_bad=True, notify=notices.append))
    assert [article.body for article in read] == ["good"] * before + ["", "good", "good"]
    assert read[before] == Article(str(before + 1), "", "", error=read[before].error)
    assert read[before] != Article(str(before + 1), "", "")
    assert read[before].error.startswith(f"{place}: ")
    assert notices == [("bad-records", f"skipped 1 bad record: {read[before].error}")]
    assert len(load_corpus(path, skip_bad=True)) == before + 2


@pytest.mark.parametrize("limit", [2_000_000, pytest.param(32_000_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_a_record_past_a_limit_is_a_bad_one(save, kind, limit):
    long = GOOD[kind].replace(b"good", b"a" * (limit + 1))
    first, second = read_articles(save(kind, HEAD[kind] + long + GOOD[kind]), skip_bad=True)
    assert f"limit of {limit:,} characters" in first.error
    assert second == Article("2", "h", "good")


@given(st.lists(st.sampled_from([None, *(b[1] for b in BAD if b[0] == "jsonl")]), min_size=1))
def test_each_line_has_its_answer_in_its_place(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "mixed.jsonl"
    path.write_bytes(b"".join(line or GOOD["jsonl"] for line in lines))
    assert [bool(a.error) for a in read_articles(path, skip_bad=True)] == list(map(bool, lines))


@given(st.lists(st.text("a\n", max_size=4)))
def test_a_long_line_costs_only_itself(chunks):
    expected = [LONG_LINE if len(line) > 4 else line for line in "".join(chunks).splitlines()]
    assert list(split_lines(chunks, "a", 4, lenient=True)) == expected


@pytest.mark.parametrize(
    "document",
    [
        [{"body": "a"}, None, {"body": "b"}],
        {"data": [{"body": "a"}, 7, {"body": "b"}]},
        [["body"], ["a"], ["x", "y"], ["b"]],
    ],
)
def test_a_documents_bad_record(save, document):
    read = list(read_articles(save("json", json.dumps(document).encode()), skip_bad=True))
    assert [article.body for article in read] == ["a", "", "b"]
    assert "a.json, record 2: " in read[1].error


def test_json_lines_under_the_other_extension(save):
    path = save("json", GOOD["jsonl"] + b"{bad\n" + GOOD["jsonl"])
    assert len(load_corpus(path, skip_bad=True)) == 2


@pytest.mark.parametrize(
    ("kind", "content", "cause"),
    [
        ("json", b'[{"body": "a"},\n{"bo', "not valid JSON"),
        ("csv", b"title,copy\nh,b\n", "no body column"),
        ("csv", b"title,text,content\nh,b,c\n", "could be any of"),
        ("csv", b"\xff\xd8\xff\xe0\n\x81\n", "not valid UTF-8"),
    ],
)
def test_a_fault_of_the_whole_file_is_not_skipped(save, kind, content, cause):
    with pytest.raises(HeadselError, match=cause) as error:
        list(read_articles(save(kind, content), skip_bad=True))
    assert "--skip-bad" not in str(error.value)


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("csv", b"id,title,body,caf\xe9\nab,h,b,\xff\n"),
        ("jsonl", b'{"_id": {"$oid": "ab"}, "title": "h", "body": "b", "by": "\xff"}'),
        ("json", b'[{"id": ["ab"], "title": "h", "body": "b", "by": {"name": "\xff"}}]'),
    ],
)
def test_what_is_not_used_cannot_fail_it(save, kind, content, caplog):
    assert list(read_articles(save(kind, content))) == [Article("ab", "h", "b")]
    assert not caplog.messages


def test_a_headline_fails_only_the_jobs_that_use_it(save):
    path = save("csv", b"id,title,body\n\xff,caf\xe9,b\n")
    assert list(read_articles(path)) == [Article("\ufffd", "", "b")]
    with pytest.raises(HeadselError, match="line 2: not valid UTF-8"):
        load_corpus(path)
    with pytest.raises(HeadselError, match="1 of its records can't be read"):
        load_corpus(path, skip_bad=True)


def test_records_as_they_stand_use_every_field(save, caplog):
    path = save("csv", b"body,by\na,b\nc,\xff\nd,e,f\ng,h\n")
    with pytest.raises(HeadselError, match="line 3: not valid UTF-8"):
        list(read_records(path))
    assert [record.fields["body"] for record in read_records(path, skip_bad=True)] == ["a", "g"]
    assert "skipped 2 bad records" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_training_counts_them_with_their_true_lines(save, jobs, caplog):
    padded = GOOD["jsonl"].replace(b"}", b" " * 400_000 + b"}")  # so that the file has two parts
    path = save("jsonl", (padded * 49 + b"{bad\n") * 2)
    HeadlineSelector("tfidf").fit_files(path, skip_bad=True, jobs=jobs)
    [message] = [message for message in caplog.messages if "bad records" in message]
    assert message.startswith(f"skipped 2 bad records: {path}, line 50: ")
    assert f"{path}, line 100" in message

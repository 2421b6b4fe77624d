import gzip

import pytest

from headsel import HeadlineSelector, HeadselError
from headsel.common.parallel import Workers
from headsel.corpora import Reading
from headsel.counting.files import tally_files
from headsel.counting.tally import Tally

pytestmark = pytest.mark.usefixtures("small_shards")


@pytest.mark.parametrize("jobs", [1, 2])
def test_files_give_the_model_that_their_texts_do(sample, lines, tmp_path, contents, jobs):
    paths = [tmp_path / "a.jsonl", *(tmp_path / f"{name}.jsonl.gz" for name in "bcd")]
    paths[0].write_text("\n".join(lines[:60]), encoding="utf-8")
    for path, rows in zip(paths[1:], (lines[60:70], lines[70:71], lines[71:]), strict=True):
        path.write_bytes(gzip.compress("\n".join(rows).encode()))
    expected = contents(HeadlineSelector("rir").fit(sample.bodies, sample.headlines))
    assert contents(HeadlineSelector("rir").fit_files(paths, jobs=jobs)) == expected
    pieces = HeadlineSelector("rir").fit_files(paths[:2], jobs=jobs)
    assert contents(pieces.fit_files(paths[2:], update=True, jobs=jobs)) == expected


def test_a_file_is_counted_before_it_is_all_read(archive, monkeypatch):
    archive.write_bytes(archive.read_bytes() + b"{broken\n")
    sizes, count = [], Tally.of
    monkeypatch.setattr(Tally, "of", lambda b, h: sizes.append(len(b)) or count(b, h))
    with pytest.raises(HeadselError, match="not valid JSON"):
        HeadlineSelector("lm").fit_files(archive)
    assert len(sizes) > 5


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_notice_counts_every_skipped_row(archive, lines, tmp_path, notices, jobs):
    gap = '{"headline": " ", "body": "text"}'
    archive.write_text("\n".join([gap, *lines, gap, '{"headline": "x"}']), encoding="utf-8")
    other = tmp_path / "other.csv"
    other.write_text("headline,body\nRain,It rained\n,No headline\n")
    selector = HeadlineSelector("tfidf").fit_files([archive, other], jobs=jobs)
    assert selector.n_articles_ == len(lines) + 1
    assert notices() == [
        f"skipped 4 of {len(lines) + 5} rows for having no headline or no body "
        f"(3 in {archive}, 1 in {other})"
    ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_readers_notice_is_given_once(archive, lines, notices, jobs):
    archive.write_text("\n".join(line[:-1] + ', "title": "x"}' for line in lines), encoding="utf-8")
    HeadlineSelector("tfidf").fit_files(archive, jobs=jobs)
    [notice] = notices()
    assert "line 1: reading the headline from 'headline', not 'title'" in notice


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("last", "message"),
    [
        (None, "no file, folder or named corpus"),
        ("", "last.jsonl has no articles: it is empty"),
        ('{"headline": "", "body": "b"}', "each of its 1 rows lacks a headline or a body"),
        ('{"headline": "h", "body": "b"}\n' * 2000 + "{oops}", "last.jsonl, line 2001: not valid"),
    ],
    ids=["missing", "empty", "no headlines", "malformed"],
)
def test_a_bad_file_among_good_ones_is_named(archive, tmp_path, last, message, jobs):
    if last is not None:
        (tmp_path / "last.jsonl").write_text(last)
    with pytest.raises(HeadselError, match=message):
        HeadlineSelector("tfidf").fit_files([archive, tmp_path / "last.jsonl"], jobs=jobs)


def test_what_is_no_list_of_paths_is_refused():
    with pytest.raises(HeadselError, match="for texts, use fit"):
        HeadlineSelector("lm").fit_files([{"headline": "h", "body": "b"}])
    with pytest.raises(HeadselError, match="at least one article"):
        HeadlineSelector("lm").fit_files([])


@pytest.mark.parametrize("jobs", [1, 2])
def test_notices_come_back_from_workers_as_values(archive, lines, notices, jobs):
    rows = [line[:-1] + ', "title": "x"}' for line in lines]
    archive.write_text("\n".join([*rows, '{"headline": "x"}']), encoding="utf-8")
    given = []
    tally_files([archive], Workers(jobs), False, Reading(), given.append)
    assert [notice.kind for notice in given] == ["column", "skipped-rows"]
    assert not notices()

import gzip

import pytest

from headsel import HeadlineSelector, HeadselError

pytestmark = pytest.mark.usefixtures("two_cores")
each_way = pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])


@each_way
def test_files_give_the_model_that_their_texts_do(sample, lines, tmp_path, contents, jobs):
    paths = [tmp_path / "a.jsonl", *(tmp_path / f"{name}.jsonl.gz" for name in "bcd")]
    paths[0].write_text("\n".join(lines[:60]), encoding="utf-8")
    for path, rows in zip(paths[1:], (lines[60:70], lines[70:71], lines[71:]), strict=True):
        path.write_bytes(gzip.compress("\n".join(rows).encode()))
    expected = contents(HeadlineSelector("rir").fit(sample.bodies, sample.headlines))
    assert contents(HeadlineSelector("rir").fit_files(paths, jobs=jobs)) == expected
    pieces = HeadlineSelector("rir").fit_files(paths[:2], jobs=jobs)
    assert contents(pieces.fit_files(paths[2:], update=True, jobs=jobs)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_large_file_gives_the_model_of_a_small_one(archive, lines, write_large, contents, jobs):
    expected = contents(HeadlineSelector("lm").fit_files(archive))
    path = write_large(lines)
    assert contents(HeadlineSelector("lm").fit_files(path, jobs=jobs)) == expected
    with pytest.raises(HeadselError, match=f"line {len(lines) + 1}: not valid JSON"):
        HeadlineSelector("lm").fit_files(write_large([*lines, "{oops}"]), jobs=jobs)


@pytest.mark.slow
@each_way
def test_one_notice_counts_every_skipped_row(write_large, lines, tmp_path, notices, jobs):
    gap = '{"headline": " ", "body": "text"}'
    archive = write_large([gap, *lines, gap, '{"headline": "x"}'])
    other = tmp_path / "other.csv"
    other.write_text("headline,body\nRain,It rained\n,No headline\n")
    selector = HeadlineSelector("tfidf").fit_files([archive, other], jobs=jobs)
    assert selector.n_articles_ == len(lines) + 1
    assert notices() == [
        f"skipped 4 of {len(lines) + 5} rows for having no headline or no body "
        f"(3 in {archive}, 1 in {other})"
    ]


@pytest.mark.slow
@each_way
def test_a_readers_notice_is_given_once(write_large, lines, notices, jobs):
    archive = write_large(line[:-1] + ', "title": "x"}' for line in lines)
    HeadlineSelector("tfidf").fit_files(archive, jobs=jobs)
    [notice] = notices()
    assert "line 1: reading the headline from 'headline', not 'title'" in notice


@each_way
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


@pytest.mark.slow
@each_way
def test_bad_records_are_counted_across_files_and_for_each(archive, tmp_path, notices, jobs):
    some, only = tmp_path / "some.jsonl", tmp_path / "only.jsonl"
    some.write_text('{"headline": "h", "body": "b"}\n{oops}\n{oops}\n')
    HeadlineSelector("tfidf").fit_files([some, archive, some], skip_bad=True, jobs=jobs)
    assert notices()[0].startswith("skipped 4 bad records")
    only.write_text('{"headline": "", "body": "b"}\n{oops}\n')
    with pytest.raises(HeadselError, match=r"only\.jsonl has no articles.* 1 "):
        HeadlineSelector("tfidf").fit_files([some, only], skip_bad=True, jobs=jobs)

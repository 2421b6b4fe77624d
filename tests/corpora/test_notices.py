import pytest

from headsel.corpora import load_corpus, read_articles, read_records

FILES = {
    "column": ("a.csv", "headline,title,body\nh,t,b\n"),
    "encoding": ("a.csv", "headline,body\nh," + "?" * 20),
    "short-rows": ("a.csv", "headline,body,day\nh,b\n"),
    "quote": ("a.tsv", 'headline\tbody\n"h\tb\nh\tb\nh"\tb\n'),
}


@pytest.mark.parametrize("read", [load_corpus, lambda *a, **k: list(read_articles(*a, **k))])
@pytest.mark.parametrize("kind", FILES)
def test_a_notice_goes_to_the_caller_or_else_to_the_log(read, kind, tmp_path, caplog):
    name, text = FILES[kind]
    (path := tmp_path / name).write_text(text)
    notices = []
    read(path, notify=notices.append)
    assert [notice.kind for notice in notices] == [kind]
    assert not caplog.messages
    read(path)
    assert caplog.messages == [notices[0].message]


def test_records_folders_and_skipped_rows_give_notices_too(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("headline,body\nh\n")
    (tmp_path / "a.txt").write_text("Rain\nIt rained.")
    (tmp_path / "b.txt").write_text("No body")
    (tmp_path / "photo.jpg").touch()
    notices = []
    list(read_records(tmp_path / "a.csv", notify=notices.append))
    load_corpus(tmp_path, notify=notices.append)
    kinds = [notice.kind for notice in notices]
    assert kinds == ["short-rows", "unread-files", "short-rows", "skipped-rows"]
    assert not caplog.messages

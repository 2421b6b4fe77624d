"""Files of one article, and folders."""

import io
import json
import zipfile

import docx
import pandas as pd
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from headsel.corpora import Article, load_corpus, read_articles, read_document
from headsel.errors import HeadselError

STORY = "<p>It rained <b>all</b> night.</p><p>Roads in the old town were closed.</p>"
BODY = "It rained all night.\n\nRoads in the old town were closed."
SITE = (
    "<!DOCTYPE html><html><head><title>Rain | Daily</title><style>p{{}}</style></head>"
    '<body class="has-sidebar"><header><h1>Daily</h1></header><nav><a>Home</a></nav>{}'
    "<aside><article><h2>Heat</h2></article></aside><footer>Contact</footer></body></html>"
)
PAGES = [
    SITE.format(f"<article><header><h1>Rain</h1>By Ravi</header>{STORY}</article>"),
    SITE.format(f'<main><h1>Rain</h1>{STORY}<div class="share-bar">Share</div></main>'),
    SITE.format(f'<h1>Rain</h1><div>Today</div><div class="entry-content x">{STORY}</div>'),
    SITE.format(f'<div class="with-sidebar"><h1>Rain</h1>{STORY}<ul id="menu"><li>Map</ul></div>'),
    SITE.format(f"<form><h1>Rain</h1>{STORY}</form>"),
    SITE.format(f"<article><h1>Rain</h1>{STORY}</article><article>{STORY * 2}</article>"),
    f"<title>Rain</title>{'<div>' * 500}{STORY}",
    f'<?xml version="1.0" encoding="UTF-8"?><html><body><h1>Rain</h1></body></html>{STORY}',
]


@pytest.mark.parametrize("page", PAGES, ids=range(len(PAGES)))
def test_a_page_gives_its_story(page, tmp_path):
    (path := tmp_path / "a.html").write_text(page, "utf-8")
    assert list(read_articles(path)) == [Article("a.html", "Rain", BODY)]
    assert read_document(page.encode(), "a.html") == Article("a.html", "Rain", BODY)


def test_a_page_both_deep_and_long_is_refused():
    page = "<div class=menu>" * 1500 + "<a href=b>x</a> yy " * 20_000
    with pytest.raises(HeadselError, match="nested too deeply"):
        read_document(page.encode(), "a.html")


def word(*paragraphs, change=lambda document: None):
    document = docx.Document()
    for text, style in paragraphs:
        document.add_paragraph(text, style)
    change(document)
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("style", ["Title", "Heading 1", "Heading 2", None])
def test_a_documents_headline(style, tmp_path):
    (path := tmp_path / "a.docx").write_bytes(word(("వర్షం", style), ("", None), ("a <b>", None)))
    corpus = load_corpus(path)
    assert (corpus.headlines, corpus.bodies) == (["వర్షం"], ["a <b>"])
    expected = (
        Article("a.docx", "వర్షం", "a <b>") if style else Article("a.docx", "", "వర్షం\n\na <b>")
    )
    assert list(read_articles(path)) == [expected]


def test_tables_and_tracked_insertions_are_read():
    def change(document):
        for tag, inner in [("del", "delText"), ("moveFrom", "t"), ("ins", "t")]:
            run = f"<w:{tag} {nsdecls('w')}><w:r><w:{inner}>{tag}</w:{inner}></w:r></w:{tag}>"
            document.paragraphs[0]._p.append(parse_xml(run))
        document.add_table(1, 1).cell(0, 0).text = "cell"
        document.add_paragraph("end")

    assert read_document(word(("tw", None), change=change), "a.docx").body == "twins\n\ncell\n\nend"


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 70 * 2**20)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", lambda: b"Rain", "as a Word document"),
        ("a.docx", bomb, "200 times its size"),
        ("a.html", lambda: b"<div>" * 5000 + b"Rain", "nested too deeply"),
        ("a.html", lambda: b"<p>\xff", "UTF-8"),
        ("a.txt", lambda: b"a" * 2_000_001, "longer than the limit"),
        ("a.pdf", lambda: b"", "not a document"),
    ],
)
def test_an_unreadable_document_is_refused(name, content, cause):
    with pytest.raises(HeadselError, match=cause):
        read_document(content(), name)


@pytest.mark.parametrize(("name", "text"), [("a.txt", "వర్షం\nవరద"), ("a.html", "")])
def test_an_upload_of_plain_or_no_text(name, text):
    assert read_document(text.encode("utf-16"), name) == Article(name, "", text)


@pytest.mark.parametrize(
    "text",
    [
        "Cards\nBring a photo, ID, text, and proof.\nCome early, by nine.",
        "Bring a photo, ID, text, and proof\nCome early, by nine.",
        "Cards\nName; title; story; photo\nCome early; by nine.",
        "Cards\nBring a photo,ID,text,and proof\nCome early.",
    ],
)
def test_a_story_that_lists_column_names_is_one_article(text, tmp_path):
    (path := tmp_path / "a.txt").write_text(text)
    assert list(read_articles(path)) == [Article("a.txt", "", text)]


@pytest.mark.parametrize("header", ["title,text,day", "Export\ntitle,text,day", "title, text, day"])
def test_a_table_saved_as_text_is_still_a_table(header, tmp_path):
    (path := tmp_path / "a.txt").write_text(f"{header}\nRain,Wet.,1\n")
    assert list(read_articles(path)) == [Article("1", "Rain", "Wet.")]


def test_a_folder_of_mixed_formats(tmp_path):
    story = {"title": "Rain", "text": "Wet."}
    files = {
        "a.json": json.dumps(story),
        "b.json": json.dumps({"id": 7, **story}),
        "c.json": json.dumps({"id": 7, **story}),
        "d.html": "<h1>Rain</h1>Wet.",
        "e.txt": "Rain\nWet.",
        "info.json": '{"version": 2}',
        "README.md": "About\nOur archive.",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "may").mkdir()
    for part in "01":
        pd.DataFrame([story] * 2).to_parquet(tmp_path / "may" / f"{part}.parquet")
    notices = []
    corpus = load_corpus(tmp_path, notify=notices.append)
    parts = [f"may/{part}.parquet:{row}" for part in "01" for row in "12"]
    assert corpus.ids == ["a.json", "7", "c.json:7", "d.html", "e.txt", *parts]
    assert set(zip(corpus.headlines, corpus.bodies, strict=True)) == {("Rain", "Wet.")}
    assert [notice.message.split()[-1] for notice in notices] == ["'README.md'", "'info.json'"]
    assert load_corpus(tmp_path / "may", input_format="parquet").ids[0] == "0.parquet:1"


def test_an_unreadable_file_in_a_folder_is_one_bad_record(tmp_path, cli):
    for name in ("a.txt", "b.docx", "c.txt"):
        (tmp_path / name).write_text("పంట నష్టం", "utf-8")
    stopped = cli("select", "--format", "jsonl", tmp_path)
    assert (stopped.exit_code, len(stopped.stdout.splitlines())) == (1, 1)
    lines = cli("select", "--format", "jsonl", "--skip-bad", tmp_path).stdout.splitlines()
    answers = [(answer["id"], "error" in answer) for answer in map(json.loads, lines)]
    assert answers == [("a.txt", False), ("b.docx", True), ("c.txt", False)]


@pytest.mark.parametrize(
    ("name", "cause"), [("a.jpg", r"no files of a readable.*'a\.jpg'"), ("a.csv", "no body column")]
)
def test_a_folder_without_articles_says_why(name, cause, tmp_path):
    (tmp_path / name).write_text("hed,copy\nRain,Wet.\n")
    with pytest.raises(HeadselError, match=cause):
        list(read_articles(tmp_path))

"""A Word document reads as its reader sees it."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from headsel.corpora import load_corpus, read_document
from headsel.errors import HeadselError

STYLES = {
    "Note": ("character", "", "<w:vanish/>"),
    "Aside": ("character", "Note", ""),
    "Unseen": ("paragraph", "", "<w:vanish/>"),
    "Hed": ("paragraph", "Heading1", ""),
    "Loop": ("paragraph", "Loop", ""),
    "Placeholder Text": ("character", "", ""),
}
BOLD, LARGE, RAISED = "<w:b/>", '<w:sz w:val="36"/>', '<w:vertAlign w:val="superscript"/>'
STORY = "It rained all night in the old town."


def r(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*runs, style="Normal", end=""):
    inner = "".join(run if run.startswith("<") else r(run) for run in runs)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/><w:rPr>{end}</w:rPr></w:pPr>{inner}</w:p>'


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def prompt(inner):
    return (
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{inner}</w:sdtContent></w:sdt>"
    )


def word(xml):
    document = docx.Document()
    for name, (kind, base, look) in STYLES.items():
        inner = f'<w:name w:val="{name}"/><w:basedOn w:val="{base}"/><w:rPr>{look}</w:rPr>'
        style = f'<w:style {nsdecls("w")} w:type="{kind}" w:styleId="{name}">{inner}</w:style>'
        document.styles.element.append(parse_xml(style))
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))
    document.save(file := io.BytesIO())
    return file.getvalue()


BEGIN, SEPARATE, END = map(mark, ["begin", "separate", "end"])
SEEN = [
    (p("a", r("x", "<w:vanish/>"), r("b", '<w:vanish w:val="0"/>')), "ab"),
    (p("a", r("x", '<w:rStyle w:val="Aside"/>')) + p("x", style="Unseen"), "a"),
    (p("x", r("a", '<w:rStyle w:val="Note"/>'), style="Unseen") + p("b", style="Loop"), "ab"),
    (p("Rs ", r("20", "<w:strike/>"), r("30", "<w:dstrike/>"), "12"), "Rs 12"),
    (p("Rs 20", r("1", RAISED), r(",2 ", RAISED), "for them", r("2", RAISED)), "Rs 20 for them"),
    (p("Rs 30", r("2", '<w:position w:val="8"/>'), r("0", '<w:position w:val="1"/>')), "Rs 300"),
    (p("9 km", r("2", RAISED), " on the 4", r("t", RAISED), r("h", RAISED)), "9 km² on the 4th"),
    (p("Rs 10", r("1", RAISED), " for 2", r("1", RAISED), "/2 days"), "Rs 10 for 2 1/2 days"),
    (p("40", r("o", RAISED), "C, 3×10", r("6", RAISED)), "40°C, 3×10⁶"),
    (p("did not ", end="<w:del/>") + p("pass ", end="<w:moveFrom/>") + p("it"), "did not pass it"),
    (p(f"<w:moveFrom>{r('x')}</w:moveFrom>", f"<w:moveTo>{r('a')}</w:moveTo>"), "a"),
    (p(BEGIN, BEGIN, SEPARATE, "x", END, SEPARATE, "a", END, "b"), "ab"),
    (p("a", f"<w:r><w:pict><w:txbxContent>{p('b')}</w:txbxContent></w:pict></w:r>"), "a\n\nb"),
    (f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{p('x')}</w:tc></w:tr></w:tbl>{p('a')}", "a"),
    (p("a", prompt(r("x")), r("x", '<w:rStyle w:val="Placeholder Text"/>')), "a"),
]


@pytest.mark.parametrize(("xml", "body"), SEEN, ids=range(len(SEEN)))
def test_the_body_is_what_a_reader_sees(xml, body):
    assert read_document(word(xml), "a.docx").body == body


OPENINGS = [
    (p(r("Rain", BOLD)), "Rain", ""),
    (p(r("Rain", LARGE)), "Rain", ""),
    (p(r("వర్షం..", "<w:bCs/>")), "వర్షం..", ""),
    (p("Rain", style="Hed"), "Rain", ""),
    (p(r("PRESS NOTE", BOLD)) + p(r("Rain", LARGE)), "Rain", "PRESS NOTE"),
    (p(r("Rain", BOLD), "<w:r><w:br/></w:r>", "Wet"), "Rain", "Wet"),
    (p("[Title]", style="Title") + p("Rain", style="Heading1"), "Rain", ""),
    (p(r("Rain", BOLD)) + p(r(STORY, LARGE)) + p(STORY), "Rain", f"{STORY}\n\n{STORY}"),
    (p(r("By Meena Iyer", BOLD)), "", "By Meena Iyer"),
    (p(r("Rain", "<w:bCs/>")), "", "Rain"),
    (p(r("Velpur:", BOLD), " rain"), "", "Velpur: rain"),
    (p(r("The river rose again.", BOLD)), "", "The river rose again."),
    (p(STORY) + p("Roads", style="Heading1"), "", f"{STORY}\n\nRoads"),
]


@pytest.mark.parametrize(("xml", "headline", "rest"), OPENINGS, ids=range(len(OPENINGS)))
def test_the_headline_is_what_is_set_as_one(xml, headline, rest):
    article = read_document(word(xml + p(STORY)), "a.docx")
    assert (article.headline, article.body) == (headline, f"{rest}\n\n{STORY}".strip())


@pytest.mark.parametrize(
    "xml",
    [
        prompt(p("Name your story", style="Title")),
        p(prompt(r("Name your story", LARGE))),
        p("Headline goes here", style="Heading1"),
    ],
    ids=["control", "large", "typed"],
)
def test_a_templates_prompt_is_no_headline_even_to_train_on(xml, tmp_path):
    (path := tmp_path / "a.docx").write_bytes(content := word(xml + p(STORY) * 2))
    article = read_document(content, "a.docx")
    assert (article.headline, article.body) == ("", f"{STORY}\n\n{STORY}")
    with pytest.raises(HeadselError, match="lacks a headline"):
        load_corpus(path)


@pytest.mark.slow
def test_endless_paragraphs_are_refused():
    with pytest.raises(HeadselError, match="250,000 paragraphs"):
        read_document(word("<w:p/>" * 250_001), "a.docx")

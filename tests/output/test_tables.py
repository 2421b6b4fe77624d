import csv
import re
import unicodedata
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.cells import cell_len

from headsel.output.escaping import escape_latex, escape_terminal
from headsel.output.tables import Column, Table, csv_line

COLUMNS = [Column("name"), Column("P", ".2f", "exact"), Column("F1", ".2f", "exact")]
TABLE = Table(COLUMNS, [("a_b", 0.5, 0.126), ("c", None, -1.0)], "Title", ["Note"], [(0, 2)])
awkward = st.text("\\`*_[]()<>|&~$#!%^{}=+-@:/.\"',; \t\n\r\x1b\x9b\u202e\u200ca1క్漢", max_size=40)


@pytest.mark.parametrize(
    ("output_format", "expected"),
    [
        (
            "table",
            "      ── exact ──\nname     P     F1\n"
            "────  ────  ─────\na_b   0.50   0.13\nc           -1.00",
        ),
        (
            "markdown",
            "| name | exact P | exact F1 |\n| --- | ---: | ---: |\n| a\\_b | 0.50 | **0.13** |",
        ),
        (
            "latex",
            "\\cmidrule(lr){2-3}\nname & P & F1 \\\\\n\\midrule\n"
            "a\\_b & 0.50 & \\textbf{0.13} \\\\",
        ),
    ],
)
def test_each_layout(output_format, expected):
    assert expected in TABLE.render(output_format)


@pytest.mark.parametrize("output_format", ["table", "markdown", "latex"])
def test_zero_width_non_joiners_survive(output_format):
    assert csv_line(["బస్\u200cలో", 0.126, None, -1.0]) == "బస్\u200cలో,0.126,,-1.0"
    assert "బస్\u200cలో" in Table([Column("word")], [("బస్\u200cలో",)]).render(output_format)


@given(awkward, st.integers(1, 20))
def test_a_terminal_gets_no_control_code_and_no_long_line(text, times):
    text *= times
    table = Table([Column("a"), Column("n", "d"), Column("b")], [(text, 1, text)], text, [text])
    lines = table.render("table").split("\n")
    assert max(map(cell_len, lines)) <= 100
    assert not any(unicodedata.category(c) == "Cc" or c == "\u202e" for c in "".join(lines))
    assert "".join(lines).count("క") == 4 * text.count("క")


@given(awkward)
def test_a_spreadsheet_gets_one_cell_and_no_formula(text):
    (row,) = csv.reader(csv_line([text, 1, 2]).splitlines())
    assert len(row) == 3
    assert not row[0].lstrip().startswith(tuple("=+-@"))
    assert row[0].endswith(escape_terminal(text))


@given(awkward)
def test_markdown_renders_as_written(text):
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    rendered = page.render(
        Table([Column("a"), Column("b")], [(text, "x")], text).render("markdown")
    )
    shown = escape(escape_terminal(text).strip()).replace("&#x27;", "'")
    assert f"<td>{shown}</td>\n<td>x</td>" in rendered
    assert not shown or rendered.startswith(f"<p>{shown}</p>")


@given(awkward)
def test_latex_gets_no_command(text):
    rest = re.sub(r"\\text[a-z]+\{\}|\\[&%$#_{}]|\{[\[\]*]\}", "", escape_latex(text))
    assert not set(rest) & set("\\{}$&#%^_~[]\n")


@pytest.mark.parametrize("times", [1, 30])
def test_markup_stays_text_on_any_terminal(monkeypatch, times):
    text = "[bold]a[/] :smile: బస్\u200cలో " * times
    table = Table(COLUMNS, [(text, 0.5, 0.25)], text, [text])
    piped = table.render("table")
    assert all(piped.count(word) == 3 * times for word in text.split()[:3])
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "dumb")
    assert table.render("table") == piped


def test_a_wide_table_wraps_its_text_and_keeps_its_numbers_under_their_headings():
    lines = Table(COLUMNS, [("rain " * 30, 0.5, 0.25)]).render("table").splitlines()
    assert [line[-12:] for line in lines[1:4]] == ["     P    F1", "  ────  ────", "  0.50  0.25"]
    assert lines[0].index("exact") > lines[2].index(" ")
    assert set(lines[4].split()) == {"rain"}


@given(awkward)
def test_any_title_gives_a_label_that_latex_takes(text):
    latex = Table(COLUMNS, [], f"క{text}").render("latex")
    assert re.search(r"^\\label\{tab:[a-z0-9-]+\}$", latex, re.MULTILINE)


def test_latex_switches_font_for_telugu_alone():
    latex = Table([Column("word")], [("5% భారీ వర్షం & rain",)]).render("latex")
    assert r"5\% {\telugufont భారీ వర్షం} \& rain" in latex
    assert "XeLaTeX" in latex
    assert "telugufont" not in TABLE.render("latex")


def test_groups_of_figures_that_do_not_fit_go_on_below():
    columns = [Column("name"), *(Column("BERTScore", ".3f", g) for g in "aaaaaabbbbbb")]
    above, below = Table(columns, [("references", *[0.5] * 12)]).render("table").split("\n\n")
    assert above.replace(" a ", " b ") == below
    assert below.splitlines()[-1].split() == ["references", *["0.500"] * 6]

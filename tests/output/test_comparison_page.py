import base64
import json
import re
from xml.etree import ElementTree

import pytest

from headsel import Corpus, HeadselError, compare

TEXT = "<script>x</script> $\\frac$ =1+1 \x1b[2J \x9b బస్\u200cలో"


@pytest.fixture(scope="module")
def comparison():
    corpus = Corpus(
        name=TEXT, ids=[TEXT], headlines=[TEXT], bodies=[f"{TEXT} other words, and then some more."]
    )
    return compare(corpus, corpus, scorers={TEXT: "lead"}, k=20)


@pytest.mark.parametrize("output_format", ["table", "json", "csv", "markdown", "latex", "html"])
def test_names_and_articles_bring_no_control_codes(comparison, output_format):
    output = comparison.render(output_format)
    assert not {"\x1b", "\x9b"} & set(output)
    assert "బస్\u200cలో" in output


def test_json_keeps_the_text_whole(comparison):
    assert json.loads(comparison.render("json"))["corpus"] == TEXT


def test_the_page_is_self_contained_and_marks_hits_and_misses(comparison):
    page = comparison.render("html")
    assert "<script" not in page
    assert "default-src 'none'" in page
    assert set(re.findall(r'(?:src|href)="(\w+):', page)) == {"data"}
    assert re.search(r'class="pick exact"[^>]*>బస్\u200cలో<', page)
    chart = ElementTree.fromstring(base64.b64decode(re.search(r'base64,([^"]+)', page)[1]))
    assert "<script>x</script> $\\frac$" in "".join(chart.itertext())


def test_an_unknown_format_is_refused(comparison):
    with pytest.raises(HeadselError, match="choose from table"):
        comparison.render("docx")

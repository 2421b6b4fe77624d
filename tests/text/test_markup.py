"""Markup becomes the text that a reader sees, and prose is left alone."""

import html
import subprocess
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from headsel.text import has_markup, to_plain_text

MARKUP = [
    ("<p>మిర్చి&nbsp;ధర <strong>భారీగా</strong> పడిపోయింది.</p>", "మిర్చి ధర భారీగా పడిపోయింది."),
    ("హైదరాబాద్&zwnj;లో &#8216;మిర్చి&#x2019;", "హైదరాబాద్\u200cలో ‘మిర్చి’"),
    ("<P>రైతు<B>ల</B>కు</P><P>ఊరట", "రైతులకు\n\nఊరట"),
    ("<b>a</b> <i>b</i>", "a b"),
    ("<p>one\n  line</p>", "one line"),
    ("<p>a<br>\nb<br/><br />c</p>", "a\nb\n\nc"),
    ("One <em>a</em>.\r\n\r\nTwo.\nThree.", "One a.\n\nTwo.\nThree."),
    ("<ul><li>a<li>b</ul><table><tr><td>c</td><td>d</td></tr></table>", "a\n\nb\n\nc d"),
    ('<!-- wp:paragraph {"a":"<b>"} -->\n<p>a</p>\n<!-- /wp:paragraph -->', "a"),
    ("a<script async>if (x<y) z('</p>')</script> b<style>p>b{}</style>", "a b"),
    ('<img alt="a > b" data-caption="<p>c</p>">d<o:p></o:p>', "d"),
    ("&lt;p&gt;a&amp;nbsp;b&lt;/p&gt;&lt;p&gt;c&lt;/p&gt;", "a b\n\nc"),
    ("&amp;lt;p&amp;gt;a&amp;lt;/p&amp;gt;", "a"),
    ("<p>బస్&amp;zwnj;లో</p>", "బస్\u200cలో"),
    ("<p>the &lt;b&gt; tag</p>", "the <b> tag"),
    ("<p>x<y, <10 and <name@example.com> R&D</p>", "x<y, <10 and <name@example.com> R&D"),
    ("<html><head><title>Site</title></head><body>a</body></html>b", "a b"),
    ('<meta charset="latin-1"><p>ధర</p>', "ధర"),
    ("<p>a <title> b <video src='x'> c</p><p>d</p>", "a <title> b c\n\nd"),
    (
        "<p>a bare <script> stole it</p><p>b</p><script>c()</script>",
        "a bare <script> stole it\n\nb",
    ),
    ("<p><script> tags are bad</p><p>b</p>", "<script> tags are bad\n\nb"),
    ("<p>a</p><script>var b = 1", "a"),
    ("<p>if a<b and x=3 then c>d, or a<p and c>d</p>", "if a<b and x=3 then c>d, or a<p and c>d"),
    ("some <b>bold</b> words <i>and</i> more", "some bold words and more"),
    ('<a href="/a">Also read: one link</a>', "Also read: one link"),
    ('<p>a</p><p><a href="/a">The court said so.</a></p>', "a\n\nThe court said so."),
    ('<p>a</p><p>Read <a href="/a">the order</a> first.</p>', "a\n\nRead the order first."),
    ('<div class="has-caption">a<b hidden>b<i>c</i></b> d</div>', "a d"),
    ("<![CDATA[<p>a</p>]]>", "a"),
    ('<p>a</p><a href="https://exa', "a"),
    ('[caption id="a_1"]<img src="a.jpg"> A field[/caption]Rain [sic]', "Rain [sic]"),
    ('a [gallery ids="1,2"] b [embed]https://example.com/v[/embed] c', "a b\n\nc"),
    ("[vc_row][dropcap]R[/dropcap]ain [ad id=&#8221;3&#8243;]", "Rain"),
    ("[col]a[/col][col]b[/col]", "a\n\nb"),
]
PROSE = [
    "a < b and c > d",
    "a <!-- b",
    "if a<b and c>d",
    "if a<b and x=3 then c>d",
    "A bare <script> was found.  It stole cards.",
    "<script> tags, and <style> or <div> too, end with </script> or the like.",
    "He typed “<b>” and left.",
    "<10 శాతం,  >5 శాతం\n",
    "R&D; AT&T &copy=1 &notable;",
    "Write to <name@example.com> or <a.b@example.com>, see <https://example.com/?a=b>",
    "Press <Enter> <<ముఖ్యం>> <3",
    "[sic] [Video] [the minister] [1] [వీడియో] [where x=5] [gallery owner] [t]he",
]


@pytest.mark.parametrize(("markup", "text"), MARKUP)
def test_markup_becomes_its_text(markup, text):
    assert has_markup(markup)
    assert to_plain_text(markup) == text


@pytest.mark.parametrize("text", PROSE)
def test_prose_is_left_alone(text):
    assert not has_markup(text)
    assert to_plain_text(text) == text


WORDS = st.text("రైతుకab1<&'\".\u200c", min_size=1, max_size=8)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(WORDS, min_size=1, max_size=5).map(" ".join), min_size=1, max_size=4))
def test_paragraphs_survive_being_written_as_html(paragraphs):
    markup = "".join(f"<p>{html.escape(p[:2])}<b>{html.escape(p[2:])}</b></p>" for p in paragraphs)
    assert to_plain_text(markup) == "\n\n".join(paragraphs)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["<p>", "</p>", "<!--", "&#0;", "\ud800", "\0", *'<>&[]/a=" '])))
def test_any_text_converts(pieces):
    text = "".join(pieces)
    assert to_plain_text(text) == text or has_markup(text)


@pytest.mark.parametrize(
    "middle",
    [
        "<div>",
        "<b>",
        "</i>",
        "<b></i>",
        '<a b="',
        "<a b ",
        "[a ",
        "[embed] ",
        "&a",
        "\n ",
        "<!-- -->",
    ],
)
def test_long_or_deep_markup_is_quick_and_loses_nothing(middle):
    start = time.process_time()
    text = to_plain_text(f"<p>first {middle * 50_000} last</p>")
    assert text.startswith("first") and text.endswith("last")
    assert time.process_time() - start < 3


@pytest.mark.slow
def test_prose_needs_no_parser():
    script = (
        "import sys; from headsel.text import to_plain_text; to_plain_text('a < b');"
        "assert not {'lxml', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)

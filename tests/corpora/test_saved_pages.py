"""Saved pages give the story alone. Every page here is model-written, with invented names."""

import json

import pytest

from headsel.corpora import read_articles, read_document
from headsel.errors import HeadselError
from headsel.text import to_plain_text

HEADLINE = "రామాపురంలో కొత్త వంతెనకు రూ.40 కోట్లు"
LINES = [
    "రామాపురం వాగుపై కొత్త వంతెన నిర్మాణానికి ప్రభుత్వం రూ.40 కోట్లు మంజూరు చేసింది.",
    "వర్షాకాలంలో వాగు పొంగినప్పుడల్లా పన్నెండు గ్రామాలకు రాకపోకలు నిలిచిపోతున్నాయని అధికారులు తెలిపారు.",
    "పనులు వచ్చే నెలలో మొదలవుతాయని, రెండేళ్లలో పూర్తవుతాయని జిల్లా కలెక్టర్ చెప్పారు.",
]
FIRST, SECOND, THIRD = (f"<p>{line}</p>" for line in LINES)
OTHER = "వేల్పూరు ఆసుపత్రికి రూ.75 కోట్లు"
LINK = f'<a href="/news/75">{OTHER}</a>'
MENU = "".join(f'<div><a href="/{n}">{n} తాజా వార్తలు</a></div>' for n in ("ఏపీ", "సినిమా", "క్రీడలు"))
ASIDES = [
    f"<p><strong>ఇవి కూడా చదవండి</strong></p><ul><li>{LINK}</li><li>{LINK}</li></ul>",
    f"<h3>ఇవి కూడా చదవండి:</h3><p>{LINK}</p><p>{LINK}</p>",
    f"<div><span>ఇవి కూడా చదవండి</span><ul><li>{OTHER}</li></ul></div>",
    f"<p><b>ఇవీ చదవండి..</b><br>{LINK}<br>{LINK}</p>",
    f"<p>ఇదీ చదవండి: {LINK}</p>",
    f"<p>(చదవండి: {LINK})</p>",
    f"<p><strong>Also Read - </strong>{LINK}</p>",
    f'<p><a href="/75">ALSO READ | {OTHER}</a></p>',
    f"<p>👉 {LINK}</p>",
    f"<p>Check out: {LINK} {LINK}</p>",
    f"<p>यह भी पढ़ें- {LINK}</p>",
    f'<div class="also-read-box"><p>{OTHER}.</p></div>',
    f"<p hidden>{OTHER}.</p>",
    f'<div style="DISPLAY : none"><p>{OTHER}.</p></div>',
    f'<p class="sr-only">{OTHER}.</p>',
    f'<figure><img src="a.jpg"><figcaption>{OTHER}.</figcaption></figure>',
    f'<div class="wp-caption"><img src="a.jpg"><p class="wp-caption-text">{OTHER}.</p></div>',
]
LAYOUTS = [
    f"<title>{HEADLINE} | Bridge for Ramapuram | వేల్పూరు వాణి</title><div>{MENU}</div>"
    f'<div class="fullstory"><h1>{HEADLINE}</h1>{{}}</div><div>{MENU}</div>',
    f"<title>వేల్పూరు వాణి</title><header><h1>వేల్పూరు వాణి</h1>{MENU}</header>"
    f'<article><h2>{HEADLINE}</h2><div class="entry-content">{{}}</div></article>',
    f"<title>{HEADLINE} - వేల్పూరు వాణి</title><h1>వేల్పూరు వాణి</h1><div>{MENU}</div>"
    '<div class="has-ads">{}</div><div>© వేల్పూరు వాణి</div>',
]


def read(page):
    article = read_document(page.encode(), "a.html")
    return article.headline, article.body.split("\n\n")


@pytest.mark.parametrize("aside", ASIDES, ids=range(len(ASIDES)))
def test_what_interrupts_a_story_is_left_out(aside):
    body = FIRST + aside + SECOND + THIRD
    assert to_plain_text(body).split("\n\n") == LINES
    assert [read(layout.format(body)) for layout in LAYOUTS] == [(HEADLINE, LINES)] * 3


@pytest.mark.parametrize("layout", LAYOUTS, ids=range(3))
def test_a_brief_is_not_padded_with_its_site(layout):
    assert read(layout.format(FIRST)) == (HEADLINE, LINES[:1])


@pytest.mark.parametrize(
    "body",
    [
        f"<p>{LINES[0]} (చదవండి: {LINK})</p>{SECOND}{THIRD}",
        f"<p>{LINES[0]} ఇదీ చదవండి: {LINK}</p>{SECOND}{THIRD}",
        FIRST.replace("వంతెన", '<a href="/b">వంతెన</a>') + SECOND + THIRD,
        f"<div>{LINES[0]}<br><br>ఇదీ చదవండి: {LINK}<br><br>{LINES[1]}<br><br>{LINES[2]}</div>",
    ],
    ids=range(4),
)
def test_prose_beside_a_link_stays(body):
    assert to_plain_text(body).split("\n\n") == LINES
    assert " ".join(read(LAYOUTS[0].format(body))[1]).split() == " ".join(LINES).split()


@pytest.mark.parametrize(
    ("css", "is_hidden"),
    [
        (".a { color: red; display: none !important }", True),
        ("@media print { b { top: 0 } } h2, .fullstory > p.b { visibility: hidden }", True),
        ("#c { position: absolute; left: -9999px }", True),
        ("@media (max-width: 600px) { .a { display: none } }", False),
        (".a { display: none } @media (min-width: 800px) { .b { display: block } }", False),
        (".menu .a, div.a, .a:empty { display: none }", False),
        ("/* .a { display: none } */", False),
    ],
)
def test_what_a_pages_own_styles_hide(css, is_hidden):
    body = f'{FIRST}<p class="a b" id="c">{LINES[1]}</p>{THIRD}<p>ADVERTISEMENT</p>'
    shown = read(f"<style>{css}</style>{LAYOUTS[0].format(body)}")[1]
    assert shown == (LINES[::2] if is_hidden else LINES)


def test_a_storys_wrapper_may_be_named_like_an_aside():
    story = f'<div class="related-enabled">{FIRST}{SECOND}{THIRD}</div>'
    assert read(f"<h1>{HEADLINE}</h1>{story}<footer><p>Contact</p></footer>") == (HEADLINE, LINES)


def test_a_lead_in_the_header_opens_the_story():
    header = f"<header><h1>{HEADLINE}</h1><div>By Ravi | 10:30 AM</div>{FIRST}</header>"
    page = f'{MENU}<article>{header}<div class="entry-content">{SECOND}{THIRD}</div></article>'
    assert read(page) == (HEADLINE, LINES)


@pytest.mark.parametrize("shown", ["Loading", "<p>Please turn on JavaScript to read on.</p>" * 9])
def test_a_story_that_only_a_script_would_show(shown):
    data = json.dumps({"@graph": [{"headline": HEADLINE, "articleBody": "\n".join(LINES)}]})
    page = f'<script type="application/ld+json">{data}</script><div id="app">{shown}</div>'
    assert read(page) == (HEADLINE, LINES)


NEWS = "Council opens new bridge"
STORY = (
    "<p>The council opened a new bridge over the river at Velpur on Monday, after two years.</p>"
)


@pytest.mark.parametrize(
    "top",
    [
        f"<title>{NEWS} | Channel 9 News</title>",
        f"<title>Channel 9 News | {NEWS}</title>",
        f"<title>{NEWS} - The Velpur Evening Post</title>",
        f"<title>Channel 9 - {NEWS}</title>",
        f"<title>{NEWS} - Local News - Channel 9</title>",
        f"<title>{NEWS} « Channel 9</title>",
        f"<title>Daily Star</title><h1>Daily Star</h1><main><h2>{NEWS}</h2>",
        f"<title>{NEWS} :: Local :: Channel 9</title>",
        f'<meta property="og:site_name" content="Velpur Post"><title>Velpur Post: {NEWS}</title>',
        f'<meta property="og:title" content="{NEWS}"><h1>Velpur Post</h1>',
        f"<title>{NEWS}</title><header><h1>Velpur Post</h1></header>",
        f'<h1><a href="/">Velpur Post</a></h1><h1>{NEWS}</h1>',
        f'<title>Velpur Post</title><h1 class="site-title">Velpur Post</h1><h2>{NEWS}</h2>',
        f"<title>Velpur Post</title><div><h1>Velpur Post</h1></div><article><h2>{NEWS}</h2>",
        f"<title>{NEWS} | Velpur Post</title><main><h1>Velpur Post</h1><h2>{NEWS}</h2>",
        f"<title>Velpur Post</title><h1>{NEWS}</h1>",
        f"<header><h1>{NEWS}</h1></header>",
        f"<title>{NEWS}</title><header><h1>{NEWS}</h1></header><article><h2>Two years on</h2>",
        f"<title>Bridge at Velpur opened on Monday | Post</title><h1>{NEWS}</h1>",
    ],
)
def test_the_headline_is_the_storys(top):
    headline, body = read(top + STORY)
    assert (headline, body[-1]) == (NEWS, STORY[3:-4])
    assert not {NEWS, "Velpur Post"} & set(body)


@pytest.mark.parametrize("title", ["Bridge opens - 20 villages gain", "Bridge opens - at last"])
def test_a_headlines_own_dash_stays(title):
    assert read(f"<title>{title}</title>{STORY}")[0] == title


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("ISO-8859-1", "cp1252", "Café “Zoë” opens"),
        ("windows-1251", "cp1251", "Мост открыт"),
        ("ISO-8859-1", "utf-8", "Café వంతెన"),
        ("UTF-16", "utf-8", "Bridge"),
    ],
)
def test_a_declared_encoding_is_honoured(label, codec, text, tmp_path):
    files = {
        "a.html": f'<meta charset="{label}"><h1>{text}</h1>{STORY}',
        "b.html": f'<meta http-equiv=Content-Type content="text/html; charset={label}"><h1>{text}',
        "c.rss": f"<?xml version='1.0' encoding='{label}'?>"
        f"<rss><item><title>{text}</title></item></rss>",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content.encode(codec))
        assert next(read_articles(tmp_path / name)).headline == text


def test_a_story_hidden_until_a_script_runs_is_read():
    assert read(f"{MENU}<h1>{HEADLINE}</h1><div hidden>{FIRST}{SECOND}{THIRD}</div>") == (
        HEADLINE,
        LINES,
    )


def test_deep_nesting_is_refused():
    with pytest.raises(HeadselError, match="nested too deeply"):
        read("<blockquote><ul><li>" * 600 + STORY)


def test_a_million_tags_are_refused():
    with pytest.raises(HeadselError, match="limit of 100,000 tags"):
        read("<p>a</p>" * 1_000_000)

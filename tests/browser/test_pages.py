"""The `select`, `suggest` and `compare` pages in headless Chromium, opened from local files."""

import json

import pytest

from headsel import Corpus, HeadlineSelector, Rules, compare, load_corpus
from headsel.checking.findings import CAVEAT
from headsel.corpora import Article
from headsel.output.answers import DraftsView, WordsView

pytestmark = pytest.mark.slow

SAMPLE = load_corpus("telugu-sample").take(range(9))
# Each of these would run, load something or hide text if a page took it for markup.
MARKUP = (
    "\"'></p></title><script>window.ran = 1</script>"
    '<img src="local.png" onerror="window.ran = 1"><style>*{display:none}</style>&amp;{{ 7*7 }}<!--'
)
OPENING = f"😀 This line says more than any of the headlines, so it is story too: {MARKUP}"
ARTICLES = [
    {"id": f"{row}{MARKUP}", "headline": f"{headline} {MARKUP}", "body": f"{OPENING}\n{body}"}
    for row, (headline, body) in enumerate(zip(SAMPLE.headlines, SAMPLE.bodies, strict=True))
]
TELUGU_TEXT = {"select": ".body", "explain": ".word", "suggest": ".body", "compare": ".example h3"}
each_page = pytest.mark.parametrize("name", TELUGU_TEXT)


@pytest.fixture(scope="module")
def selector():
    return HeadlineSelector("nb").fit(SAMPLE.bodies, SAMPLE.headlines)


@pytest.fixture(scope="module")
def files(browser, selector, tmp_path_factory):
    """Made through the library, since reading a file would take the markup out."""
    folder = tmp_path_factory.mktemp("pages")
    caution = f'[[caution]]\nwords = ["script"]\nmessage = {json.dumps(MARKUP)}'
    (folder / "rules.toml").write_text(caution)
    articles, rules = [Article(**fields) for fields in ARTICLES], Rules.load(folder / "rules.toml")
    ids, headlines, bodies = map(
        list, zip(*((a.id, a.headline, a.body) for a in articles), strict=True)
    )
    corpus = Corpus(ids=ids, headlines=headlines, bodies=bodies)
    pages = {
        "select": WordsView().page(selector.stream(articles, phrases=True)),
        "explain": WordsView(explain=True).page(selector.stream(articles, explain=True)),
        "suggest": DraftsView().page(selector.stream(articles, drafts=3, rules=rules)),
        "compare": compare(corpus, scorers=["tfidf", "lm"]).render("html"),
    }
    for name, pieces in pages.items():
        (folder / f"{name}.html").write_text("".join(pieces), "utf-8")
    return folder


@pytest.fixture
def visit(browser, files):
    """Open a page offline. Its content policy is off, so that it can hide no fault of escaping."""
    context = browser.new_context(offline=True, bypass_csp=True)

    def visit(name, width=1200, on_request=lambda request: None):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("request", lambda request: on_request(request))
        page.goto((files / f"{name}.html").as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        return page

    yield visit
    context.close()


def texts(scope, selector):
    return scope.locator(selector).all_text_contents()


@each_page
def test_it_requests_nothing_but_itself(visit, name):
    requests = []
    page = visit(name, on_request=requests.append)
    page.wait_for_load_state("networkidle")
    assert [r.url for r in requests if not r.url.startswith("data:")] == [page.url]


@each_page
def test_telugu_is_drawn_with_a_telugu_font(visit, name, missing):
    page = visit(name)
    page.evaluate(
        "document.body.insertAdjacentHTML('beforeend', '<p id=probe style=font-family:serif>క')"
    )
    devtools = page.context.new_cdp_session(page)
    devtools.send("DOM.enable")
    devtools.send("CSS.enable")
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    page.screenshot()  # fonts are chosen when the text is laid out

    def telugu_glyphs(selector):
        node = devtools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        fonts = devtools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        known = ("Telugu", "Nirmala", "Gautami", "Pothana", "Vemana")
        return sum(f["glyphCount"] for f in fonts if any(k in f["familyName"] for k in known))

    if not telugu_glyphs("#probe"):
        missing("a Telugu font, such as Noto Sans Telugu")
    assert telugu_glyphs(TELUGU_TEXT[name]) > 1


@each_page
def test_text_stays_text(visit, name):
    page = visit(name)
    assert page.evaluate("window.ran") is None
    assert page.locator("script, body style, img:not(#chart img)").count() == 0
    cards = page.locator("article").all()
    assert cards
    for card in cards:
        (article,) = [a for a in ARTICLES if a["id"] in card.inner_text()]
        assert texts(card, ".body") == [article["body"]]
        assert article["headline"] in card.inner_text()


@each_page
def test_it_fits_a_phone(visit, name):
    assert visit(name, width=360).evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("name", ["select", "explain"])
def test_the_picked_words_are_listed_and_marked_in_place(visit, selector, name):
    where_marks_are = """body => [...body.querySelectorAll('mark')].map(mark => {
        const before = new Range();
        before.setStart(body, 0);
        before.setEndBefore(mark);
        return [[...before.toString()].length, mark.textContent];
    })"""
    selected = selector.select([article["body"] for article in ARTICLES])
    for card, words in zip(visit(name).locator("article").all(), selected, strict=True):
        assert texts(card, ".word") == [item.word for item in words]
        uses = sorted([start, item.word] for item in words for start, _ in item.spans)
        assert uses
        assert card.locator(".body").evaluate(where_marks_are) == uses


def test_each_draft_is_shown_with_its_source_lit_and_its_cautions(visit, selector, files):
    page, bodies = visit("suggest"), [article["body"] for article in ARTICLES]
    found = selector.draft(bodies, rules=Rules.load(files / "rules.toml"))
    assert any(found)
    for card, body, drafts in zip(page.locator("article").all(), bodies, found, strict=True):
        assert texts(card, ".draft") == [draft.text for draft in drafts]
        for item, draft in zip(card.locator(".drafts > li").all(), drafts, strict=True):
            lit = "".join(body[start:end] for start, end in sorted(draft.spans))
            assert "".join("".join(texts(item, ".source mark")).split()) == "".join(lit.split())
            assert len(texts(item, ".finding")) == len(draft.findings)
            assert MARKUP in "".join(texts(item, ".finding"))
    assert CAVEAT in page.inner_text("main")


def test_compare_shows_its_table_chart_hits_and_misses(visit):
    page = visit("compare")
    assert page.locator("#results tbody tr").count() == 3  # two methods and the ceiling
    assert page.locator("#chart img").evaluate("image => image.naturalWidth") > 0
    assert page.locator(".example .exact").count() and page.locator(".example .miss").count()
    for card in page.locator(".example").all():
        headline = card.locator("h3").inner_text()
        assert all(word in headline for word in texts(card, ".exact"))
        assert not set(texts(card, ".miss")) & set(headline.split())

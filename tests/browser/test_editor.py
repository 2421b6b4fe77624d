"""An editor's jobs on the page of a real `headsel serve`, in headless Chromium."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from threading import Event, Thread
from urllib.parse import urlsplit

import pytest
from generation.chat_stub import Stub

from headsel import HeadlineSelector, HeadselError, Rules
from headsel.checking import Check, Verdict
from headsel.checking.findings import CAVEAT, finding
from headsel.generation import make_generator

pytestmark = pytest.mark.slow

PRICES = "గుంటూరు: మిర్చి ధర క్వింటాకు రూ. 3 వేలు పెరిగింది. మిర్చి రైతులు సంతోషం వ్యక్తం చేశారు."
RAIN = "నగరంలో భారీ వర్షం కురిసింది. పాఠశాలలకు సెలవు ప్రకటించారు."
WRONG = "మిర్చి ధర క్వింటాకు రూ. 5 వేలు పెరిగింది"
MARKUP = '<img src="x.png" onerror="window.ran = 1"><script>window.ran = 1</script>'
HEADLINES = "**/v1/headlines"
PATIENCE = 120  # seconds, which only a failing test waits for
# So that no test races the page: typing never pauses, and a long wait ends only at `elapse()`.
STILL_CLOCK = """{
    const [now, later, waiting] = [Date.now(), setTimeout, []];
    Date.now = () => now;
    window.setTimeout = (act, ms, ...rest) =>
        ms < 2000 ? later(act, ms, ...rest) : void waiting.push(act);
    window.elapse = () => waiting.splice(0).forEach(act => act());
}"""


@contextmanager
def serving(*options, port=0, token="", **settings):
    command = [sys.executable, "-m", "headsel", "serve", "--port", str(port), *options]
    command.append("--no-meaning")
    environment = {**os.environ, "HEADSEL_TOKEN": token, **settings}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield re.search(r"http://[\d.]+:\d+", process.stdout.readline())[0]
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def address(browser, missing, tmp_path_factory):
    try:
        import fastapi  # noqa: F401
    except ImportError:
        missing("the serve extra")
    rules = tmp_path_factory.mktemp("desk") / "rules.toml"
    rules.write_text('max_chars = 60\nbanned = ["షాకింగ్"]', "utf-8")
    with serving("--rules", rules) as address:
        yield address


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE * 1000)
    return expect


@pytest.fixture(scope="module")
def faults():
    return []


@pytest.fixture(autouse=True)
def no_script_error_policy_violation_or_foreign_request(faults):
    faults.clear()
    yield
    assert not faults


@pytest.fixture(scope="module")
def visit(browser, address, faults):
    def visit(url=address, **options):
        page = browser.new_page(**options)
        page.set_default_timeout(PATIENCE * 1000)
        page.add_init_script(STILL_CLOCK)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith((url, "data:")) or faults.append(sent))
        page.goto(url)
        return page

    return visit


@pytest.fixture(scope="module")
def tab(visit):
    return visit(permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def page(tab):
    """The empty page. Tests share a tab, as opening one is slow."""
    yield tab
    tab.unroute_all()
    tab.set_viewport_size({"width": 1280, "height": 720})
    tab.evaluate("sessionStorage.clear(), localStorage.clear()")
    tab.reload()


def paste(page, text):
    page.fill("#article", text)
    page.wait_for_selector(".chip")


def work(page):
    return page.input_value("#article"), page.input_value("#headline")


def upload(page, name, content):
    page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": content})


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_the_example_gives_words_reasons_and_a_draft_to_take(page, expect):
    page.get_by_text("Try an example").click()
    expect(page.locator("#notices")).to_contain_text("model-written")
    page.get_by_text("Why these?").click()
    expect(page.locator(".reasons").first).to_contain_text("among the likeliest in a headline")
    assert texts(page, ".source span")[0].strip() in page.input_value("#article")
    expect(page.locator("#chat")).to_be_hidden()

    page.fill("#headline", "నా శీర్షిక")
    page.locator(".draft").first.click()
    expect(page.locator("#headline")).to_have_value(texts(page, ".draft .text")[0])
    page.locator("#headline-note").get_by_text("Bring it back").click()
    expect(page.locator("#headline")).to_have_value("నా శీర్షిక")


def test_chips_are_offered_once_and_go_in_at_the_caret(page, expect):
    paste(page, PRICES)
    chips = texts(page, ".chip")
    assert "రూ. 3 వేలు" in chips
    assert not {"3", "వేలు"} & set(chips)
    page.fill("#headline", "ఒకటి రెండు")
    page.evaluate("document.getElementById('headline').setSelectionRange(4, 4)")
    page.get_by_role("button", name="మిర్చి", exact=True).click()
    expect(page.locator("#headline")).to_have_value("ఒకటి మిర్చి రెండు")


def test_length_is_in_written_characters_against_the_limit(page, expect):
    page.fill("#headline", "రైతులకు")
    expect(page.locator("#length")).to_have_text("4 of 60 characters")
    expect(page.locator("#unit")).to_contain_text("A syllable counts as one")
    page.fill("#limit", "80")
    expect(page.locator("#length")).to_have_text("4 of 60 characters")
    page.fill("#limit", "3")
    expect(page.locator("#length")).to_have_text("4 of 3 characters · 1 over")


def test_a_finding_points_at_its_place_far_down_the_article(page, expect):
    paste(page, f"{RAIN}\n" * 40 + PRICES)
    page.fill("#headline", WRONG)
    warning = page.locator("#findings .warning")
    expect(warning).to_contain_text("check the figure")
    expect(page.locator("#caveat")).to_have_text(CAVEAT)
    expect(page.locator("#ran")).to_contain_text("this server doesn’t check meaning")
    warning.get_by_text("Show in article").click()
    expect(page.locator("#lights .pointed").first).to_be_in_viewport()
    assert "3 వేలు" in "".join(texts(page, "#lights .pointed"))
    assert page.eval_on_selector("#article", "area => area.scrollHeight == area.clientHeight")


def test_highlights_keep_their_place_after_emoji_and_crlf(page):
    text = f"😀👩‍👩‍👧 🇮🇳\r\n\r\n😀 {PRICES}\r\n😀 {RAIN}"
    page.route("**/v1/example", lambda route: route.fulfill(json={"text": text}))
    with page.expect_response(HEADLINES) as response:
        page.click("#example")
    page.wait_for_selector("#lights mark")
    answer = response.value.json()
    spans = [span for item in answer["words"] + answer["phrases"] for span in item["spans"]]
    lit = sorted({place for start, end in spans for place in range(start, end)})
    assert "".join(texts(page, "#lights mark")) == "".join(answer["text"][place] for place in lit)
    assert page.text_content("#lights") == page.input_value("#article")


def test_a_highlight_takes_in_whole_syllables(page, expect):
    words = [{"word": "ర్", "score": 1, "spans": [[2, 4]]}]
    empty = {key: [] for key in ("phrases", "drafts", "findings", "notices")}
    page.route(HEADLINES, lambda route: route.fulfill(json={"text": "మిర్చి", "words": words} | empty))
    page.fill("#article", "మిర్చి")
    expect(page.locator("#lights mark")).to_have_text("ర్చి")


@pytest.mark.parametrize(("field", "key"), [("#article", "body"), ("#headline", "headline")])
def test_nothing_is_sent_while_an_input_method_composes(visit, expect, field, key):
    page = visit()
    page.clock.install(time=0)
    paste(page, PRICES)
    page.clock.pause_at(3600)
    sent = []
    page.on("request", lambda request: sent.append(request.post_data_json[key]))
    page.focus(field)
    page.keyboard.type(" ")
    devtools = page.context.new_cdp_session(page)
    for text in ("dha", "dhara"):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        devtools.send("Input.imeSetComposition", {"text": text, **caret})
        page.clock.run_for(5000)
    assert "dha" not in page.text_content("#lights")
    assert not sent
    page.clock.resume()
    with page.expect_response(lambda response: response.request.post_data_json[key][-2:] == "ధర"):
        devtools.send("Input.insertText", {"text": "ధర"})
    assert len(sent) == 1
    expect(page.locator(".chip").first).to_be_visible()


def test_a_slow_reply_never_overwrites_a_newer_one(page, expect):
    paste(page, PRICES)
    # This reply is held in the page, where cancelling the request can no longer stop it.
    page.evaluate("""() => {
        const json = Response.prototype.json;
        Response.prototype.json = async function () {
            Response.prototype.json = json;
            const answer = await this.json();
            document.body.dataset.held = "yes";
            return new Promise(resolve => window.release = () => resolve(answer));
        };
    }""")
    page.fill("#article", PRICES + " ధర")
    page.wait_for_selector("[data-held]")
    expect(page.locator(".chip:visible, .draft:visible, #lights mark")).to_have_count(0)
    paste(page, RAIN)
    chips = texts(page, ".chip")
    page.evaluate("async () => { release(); await new Promise(requestAnimationFrame); }")
    assert texts(page, ".chip") == chips
    assert page.input_value("#article") == RAIN


def test_a_reload_keeps_the_work_and_clearing_can_be_undone(page, expect):
    page.fill("#article", PRICES)
    page.fill("#headline", WRONG)
    page.reload()
    expect(page.locator("#findings .warning")).to_be_visible()
    assert "మిర్చి" not in page.evaluate("JSON.stringify(localStorage)")
    page.click("#clear")
    assert "మిర్చి" not in page.evaluate("JSON.stringify(sessionStorage)")
    expect(page.locator(".chip, .finding")).to_have_count(0)
    page.click("#undo")
    assert work(page) == (PRICES, WRONG)


def test_it_outlives_a_stopped_server_and_asks_for_a_token_once(visit, expect):
    with serving() as address:
        page = visit(address)
    page.fill("#article", PRICES)
    expect(page.get_by_role("alert")).to_contain_text("The server isn’t answering")
    token = "a-token-for-this-test-only"
    with serving(port=address.rpartition(":")[2], token=token):
        expect(page.get_by_role("alert")).to_contain_text("needs an access token")
        expect(page.locator("#article")).to_be_focused()
        page.reload()
        expect(page.locator("#token")).to_be_focused()
        for wrong, said in [("wrong", "wasn’t accepted"), ("తప్పు", "try 2"), ("wrong", "try 3")]:
            page.fill("#token", wrong)
            page.keyboard.press("Enter")
            expect(page.get_by_role("alert")).to_contain_text(said)
        page.fill("#token", token)
        page.keyboard.press("Enter")
        page.wait_for_selector(".chip")
        page.reload()
        page.wait_for_selector(".chip")
        expect(page.locator("#trouble")).to_be_hidden()


def test_a_busy_server_is_asked_again_and_a_refusal_is_explained(page, expect):
    page.route(HEADLINES, lambda route: route.fulfill(status=503), times=1)
    paste(page, PRICES)
    expect(page.locator("#trouble")).to_be_hidden()
    page.route(HEADLINES, lambda route: route.fulfill(status=413))
    page.fill("#headline", WRONG)
    expect(page.get_by_role("alert")).to_contain_text("too large")
    expect(page.locator("#check .status")).to_have_text("Not checked yet.")


def test_a_file_that_gives_no_story_is_named_and_loses_nothing(page, expect):
    upload(page, "mirchi.html", f"<h1>{WRONG}</h1><p>{PRICES}</p>".encode())
    expect(page.locator("#findings .warning")).to_be_visible()
    for name, content, said in [
        ("broken.docx", b"not a document", "Word document"),
        ("nothing.txt", b"", "No story"),
        ("blank.txt", b" \n\n", "No story"),
        ("picture.html", b"<img src=a.png>", "No story"),
        ("scan.PDF", b"%PDF", "not a kind of file"),
        ("binary.txt", b"\0\xff\xfe\x80" * 9, "read as text"),
        ("book.txt", b"word " * 30_000, "too large"),
    ]:
        upload(page, name, content)
        expect(page.get_by_role("alert")).to_contain_text(re.compile(f"(?=.*“{name}”).*{said}"))
        assert work(page) == (PRICES, WRONG)
    page.click("#dismiss")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("#findings .warning")).to_be_visible()


def test_of_several_dropped_files_the_first_opens_and_the_page_says_so(page, expect):
    page.evaluate(
        """texts => {
            const dataTransfer = new DataTransfer();
            texts.forEach((text, n) => dataTransfer.items.add(new File([text], `${n}.txt`)));
            document.dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        [PRICES, RAIN],
    )
    page.wait_for_selector(".chip")
    expect(page.get_by_role("alert")).to_contain_text("Only the first file, “0.txt”")
    assert work(page) == (PRICES, "")


def test_one_history_holds_drafts_examples_files_and_articles_through_a_reload(page, expect):
    steps = [work(page)]

    def changed():
        page.wait_for_function(
            "([a, h]) => article.value != a || headline.value != h", arg=[*steps[-1]]
        )
        steps.append(work(page))

    paste(page, page.request.get(f"{page.url}v1/example").json()["text"] + " మరిన్ని వివరాలు.")
    changed()
    page.focus("#headline")
    page.keyboard.type("my own")
    changed()
    for draft in (0, 1):
        page.locator(".draft").nth(draft).click()
        changed()
    page.dblclick("#example")
    changed()
    page.wait_for_selector(".chip")
    upload(page, "rain.txt", RAIN.encode())
    changed()
    page.reload()
    for number, step in enumerate(reversed(steps[:-1])):
        page.keyboard.press("Control+z") if number % 2 else page.click("#undo")
        assert work(page) == step
    expect(page.locator("#undo")).to_be_disabled()
    page.reload()
    for number, step in enumerate(steps[1:]):
        page.keyboard.press(["Control+Shift+z", "Control+y"][number % 2])
        assert work(page) == step


def test_typing_after_an_undo_loses_nothing(page):
    page.fill("#headline", WRONG)
    page.click("#undo")
    page.fill("#headline", "వేరే")
    page.click("#undo")
    page.click("#undo")
    assert work(page) == ("", WRONG)


@pytest.mark.parametrize("emptied_first", [False, True])
def test_a_headline_is_put_aside_with_its_article(page, expect, emptied_first):
    page.fill("#headline", WRONG)
    for revised in (PRICES, "", f"నేడు {PRICES} ధరలు ఇంకా పెరగవచ్చు.", PRICES):
        page.fill("#article", revised)
        assert work(page) == (revised, WRONG)
    if emptied_first:
        page.fill("#article", "")
    page.fill("#article", RAIN)
    assert work(page) == (RAIN, "")
    page.locator("#article-note").get_by_text("Bring it back").click()
    assert work(page) == (PRICES, WRONG)
    page.fill("#article", RAIN)
    page.click("#keep")
    assert work(page) == (RAIN, WRONG)


def test_typed_markup_is_left_alone_and_highlights_keep_their_place(page, expect):
    paste(page, PRICES)
    lit = "".join(texts(page, "#lights mark"))
    page.focus("#article")
    page.evaluate("article.setSelectionRange(9, 9)")
    page.keyboard.type("<b></b>&nbsp;")
    expect(page.locator("#notices")).to_contain_text("HTML")
    assert work(page)[0] == f"{PRICES[:9]}<b></b>&nbsp;{PRICES[9:]}"
    assert page.evaluate("article.selectionStart") == 22
    assert "".join(texts(page, "#lights mark")) == lit
    page.keyboard.press("Control+z")
    assert work(page)[0] == PRICES


def test_a_full_store_keeps_the_work_and_the_nearest_steps(page):
    page.evaluate("sessionStorage.setItem('other', 'x'.repeat(5 * 2**20 - 4000))")
    for number in range(6):
        page.fill("#article", f"{number} " * 400)
    page.reload()
    assert work(page)[0] == "5 " * 400
    page.click("#undo")
    assert work(page)[0] == "4 " * 400


def test_on_a_phone_a_warning_is_seen_before_copying(page, expect):
    page.set_viewport_size({"width": 360, "height": 640})
    page.evaluate("navigator.clipboard.writeText('old')")
    paste(page, f"{PRICES}\n{RAIN * 9}")
    page.focus("#headline")
    page.evaluate(
        "text => { document.execCommand('insertText', false, text); copy.click(); }", WRONG
    )
    expect(page.locator("#alarm")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#alarm")).to_contain_text("3 వేలు")
    assert page.evaluate("navigator.clipboard.readText()") == "old"
    page.get_by_text("Copy anyway").click()
    expect(page.locator("#copy")).to_have_text("Copied ✓")
    assert page.evaluate("navigator.clipboard.readText()") == WRONG


def test_pasted_html_becomes_plain_text(page, expect):
    paste(page, f"<p><b>{PRICES}</b></p>")
    assert page.input_value("#article") == PRICES
    expect(page.locator("#article-note")).to_contain_text("HTML was removed")
    page.click("#undo")
    expect(page.locator("#notices")).to_contain_text("HTML")
    assert page.input_value("#article") == f"<p><b>{PRICES}</b></p>"


def test_text_stays_text(page, expect):
    place = {"score": 1, "spans": [[0, len(MARKUP)]]}
    finding = {"kind": "rule", "level": "warning", "message": MARKUP, "words": [MARKUP], **place}
    answer = {
        "text": MARKUP,
        "words": [],
        "phrases": [{"text": MARKUP, "spellings": [MARKUP], **place}],
        "drafts": [{"text": MARKUP, "findings": [finding], **place}],
        "findings": [finding],
        "notices": [{"kind": "other", "message": MARKUP}],
    }
    page.route(HEADLINES, lambda route: route.fulfill(json=answer))
    page.fill("#headline", MARKUP)
    page.fill("#article", MARKUP)
    for part in ("#lights", ".chip", ".reasons", ".draft", ".source", "#findings", "#notices"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    assert page.locator("body img, body script").count() == 0


@pytest.mark.parametrize("clipboard_api", [True, False])
def test_the_whole_job_by_keyboard(page, expect, clipboard_api):
    def press(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                expect(page.locator(":focus")).to_have_css("outline-style", "solid")
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {selector}")

    page.evaluate("() => { window.clipboard = navigator.clipboard; clipboard.writeText('old'); }")
    if not clipboard_api:
        page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    press("#example")
    page.wait_for_selector(".chip")
    press(".chip")
    press(".chip")
    press("#copy")
    expect(page.locator("#copy")).to_have_text("Copied ✓")
    assert page.evaluate("clipboard.readText()") == " ".join(texts(page, ".chip")[:2])


def test_telugu_labels_are_remembered_and_fit_a_phone(visit, expect):
    page = visit(viewport={"width": 360, "height": 740}, has_touch=True, color_scheme="dark")
    page.get_by_text("తెలుగు").tap()
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "te")
    page.fill("#headline", WRONG)
    paste(page, f"{PRICES} {'పొడవు' * 30}")
    page.tap("#why")
    expect(page.locator(".reasons").first).to_be_visible()
    expect(page.locator("#findings .warning")).to_contain_text("కానీ వార్తలో “రూ. 3 వేలు”")
    assert not re.search("[A-Za-z]", page.inner_text("#desk"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 23, 22)")


def test_rules_length_and_errors_are_in_telugu(page, expect):
    page.get_by_role("button", name="తెలుగు").click()
    paste(page, PRICES)
    page.fill("#limit", "9")
    page.fill("#headline", "షాకింగ్ " + "మిర్చి ధర " * 12)
    for said in ("డెస్క్ పరిమితి 60", "“షాకింగ్” వాడకూడదు", "చోటు 9"):
        expect(page.locator("#findings")).to_contain_text(said)
    assert not re.search("[A-Za-z]", page.inner_text("#desk"))
    page.fill("#article", "a" * 150_000)
    expect(page.get_by_role("alert")).to_contain_text("150,000 అక్షరాలు")


def test_an_editor_is_told_of_the_language_and_can_settle_it(page, expect):
    paste(page, "ನಗರದಲ್ಲಿ ಭಾರಿ ಮಳೆ ಸುರಿಯಿತು.")
    page.fill("#headline", "ಮಳೆ")
    expect(page.locator("#notices")).to_contain_text("only part of the check")
    expect(page.locator("#notices")).to_contain_text("Kannada headlines")
    assert not re.search(r"\(kn\)|headsel|--", page.inner_text("main"))
    paste(page, "पुल बंद")
    expect(page.locator("#written-in option").first).to_have_text("Hindi (automatic)")
    with page.expect_response(HEADLINES) as response:
        page.select_option("#written-in", label="Marathi")
    assert response.value.json()["language"] == "mr"
    paste(page, PRICES)
    expect(page.locator("#written-in option:checked")).to_have_text("Telugu (automatic)")


SWAPPED, SOUND = "రైతులు పెరిగింది", "మిర్చి ధర పెరిగింది"


class Reader(Check):
    """Stands in for the model. It doubts SWAPPED, and answers only while `free` is set.

    It reads a generator's headlines at once, and doubts those in `doubted`.
    """

    def __init__(self):
        self.free, self.read, self.doubted = Event(), [], set()

    def check(self, pairs):
        return [*map(self.judge, pairs)]

    def judge(self, pair):
        if not pair.cut:
            self.read.append(pair.headline)
            self.free.wait(PATIENCE)
        sentence = pair.body[: pair.body.index("పెరిగింది.") + 10]
        doubt = finding("meaning.unsupported", spans=[(0, len(sentence))], sentence=sentence)
        is_doubted = pair.headline in (self.doubted if pair.cut else [SWAPPED])
        return Verdict((doubt,) * is_doubted, checks=("meaning",))


@pytest.fixture(scope="module")
def reading_desk(visit):
    """A desk in this process, so that a test can give it a meaning check, and its page."""
    import uvicorn

    from headsel.service import Access, Desk, create_app

    rules = Rules(max_chars=70, count="code points", spellings={"మిరప": "మిర్చి"})
    desk = Desk(HeadlineSelector.pretrained, rules)
    server = uvicorn.Server(uvicorn.Config(create_app(desk, Access()), ws="none", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := Thread(target=server.run, args=[[listener]])).start()
        try:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            yield desk, visit(url, permissions=["clipboard-read", "clipboard-write"])
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def reading(reading_desk):
    """The page with an article in it, the stand-in, and the desk."""
    from headsel.service import Meaning

    (desk, page), reader = reading_desk, Reader()
    desk.meaning, desk.generator = Meaning(lambda: reader), None
    page.evaluate("sessionStorage.clear(), navigator.clipboard.writeText('old')")
    page.reload()
    paste(page, PRICES)
    yield page, reader, desk
    reader.free.set()


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_words_answer_at_once_and_meaning_follows_with_its_sentence(reading, expect):
    page, reader, _ = reading
    page.fill("#headline", SWAPPED)
    expect(page.locator("#ran")).to_contain_text("Checking the meaning…")
    expect(page.locator("#alarm")).to_be_hidden()
    reader.free.set()
    expect(page.locator("#ran")).to_contain_text("Words and meaning were checked.")
    sentence = PRICES[: PRICES.index(" మిర్చి రైతులు")]
    expect(page.locator("#alarm")).to_contain_text(sentence)
    assert "".join(texts(page, "#lights .warned")) == sentence


@pytest.mark.parametrize("changes", ["#headline", "#article"])
def test_a_late_meaning_is_never_shown_and_holds_nothing_up(reading, expect, changes):
    page, reader, _ = reading
    with page.expect_request(lambda sent: sent.post_data_json.get("meaning")):
        page.fill("#headline", SWAPPED)
    page.fill("#headline", WRONG)
    expect(page.locator("#alarm")).to_contain_text("check the figure")
    page.wait_for_timeout(500)  # long enough for its own turn to be queued
    page.fill("#headline", SOUND if changes == "#headline" else SWAPPED)
    if changes == "#article":
        paste(page, f"నేడు {PRICES}")
    expect(page.locator("#ran")).to_contain_text("Checking the meaning…")
    page.evaluate("""() => {
        window.shown = [];
        const note = () => shown.push(findings.textContent);
        new MutationObserver(note).observe(findings, {childList: true});
    }""")
    reader.free.set()
    expect(page.locator("#ran")).to_contain_text("Words and meaning were checked.")
    assert not any("“గుంటూరు" in text for text in page.evaluate("shown"))
    assert reader.read == [SWAPPED, work(page)[1]]


def test_copy_waits_for_the_meaning_and_stops_at_its_warning(reading, expect):
    page, reader, _ = reading
    reader.free.set()
    type_and_copy = "text => { headline.select(); document.execCommand('insertText', false, text); "
    type_and_copy += "copy.click(); }"
    page.focus("#headline")
    page.evaluate(type_and_copy, SWAPPED)
    expect(page.locator("#copy")).to_have_text("Copy anyway")
    assert clipboard(page) == "old"
    page.evaluate(type_and_copy, SOUND)
    expect(page.locator("#copy")).to_have_text("Copied ✓")
    assert clipboard(page) == SOUND


def test_copy_holds_back_from_a_slow_meaning_check_until_told(reading, expect):
    page, reader, _ = reading
    page.fill("#headline", SWAPPED)
    page.click("#copy")
    expect(page.locator("#ran")).to_contain_text("Checking the meaning…")
    page.evaluate("elapse()")
    expect(page.locator("#held")).to_contain_text("still being checked")
    assert clipboard(page) == "old"
    page.get_by_role("button", name="Copy anyway").click()
    expect(page.locator("#copy")).to_have_text("Copied, meaning not checked")
    reader.free.set()
    expect(page.locator("#alarm")).to_be_in_viewport()


def test_the_page_says_when_meaning_is_starting_or_could_not_run(reading, expect):
    from headsel.service import Meaning

    def offline():
        raise HeadselError("there is no copy of the model")

    page, reader, desk = reading
    desk.meaning = Meaning(offline)
    page.fill("#headline", SWAPPED)
    expect(page.locator("#ran")).to_contain_text("could not run")
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied, meaning not checked")
    desk.meaning = Meaning(lambda: reader.free.wait(PATIENCE) and reader, patience=0)
    page.click("#again")
    expect(page.locator("#ran")).to_contain_text("still starting")
    reader.free.set()
    expect(page.locator("#alarm")).to_contain_text("may not say this")


def test_a_desk_may_count_code_points_and_a_click_mends_a_spelling(reading, expect):
    page, _, _ = reading
    page.fill("#headline", "రైతులకు")
    expect(page.locator("#length")).to_have_text("7 of 70 characters")
    expect(page.locator("#unit")).to_contain_text("Code points are counted")
    page.fill("#headline", "మిరప ధర పెరిగింది")
    page.get_by_role("button", name="Change to “మిర్చి”").first.click()
    expect(page.locator("#headline")).to_have_value(SOUND)
    page.keyboard.press("Control+z")
    expect(page.locator("#headline")).to_have_value("మిరప ధర పెరిగింది")


def test_listed_drafts_get_the_meaning_check_after_the_quick_answer(reading, expect):
    page, reader, _ = reading
    expect(page.locator("#suggestions .ran")).to_have_text("Words and meaning were checked.")
    reader.doubted.add(first := texts(page, ".draft .text")[0])
    with page.expect_response(lambda reply: "meaning" not in reply.request.post_data_json):
        page.fill("#limit", "69")
    expect(page.locator("#suggestions .ran")).to_have_text("Words and meaning were checked.")
    unwarned = page.locator("#drafts > li:not(:has(.warning))")
    expect(unwarned.get_by_role("button", name=f"{first} Use")).to_have_count(0)


def test_with_no_draft_the_page_gives_the_cause(page, expect):
    paste(page, PRICES)
    page.fill("#limit", "2")
    expect(page.locator("#suggestions .status")).to_contain_text("fit in 2 characters")
    expect(page.locator("#notices li")).to_have_count(0)


KEY = "a-chat-key-for-this-test-only"


@pytest.fixture(scope="module")
def chat_desk(visit):
    """The chat server answers with its `lines`, or refuses, once it is `free`."""

    def reply(_):
        stub.free.wait(PATIENCE)
        return "\n".join(stub.lines) or (400, {"error": f"{KEY} is unknown at {stub.url}"}, {})

    with Stub(reply) as stub:
        stub.settings = {
            "HEADSEL_CHAT_URL": stub.url,
            "HEADSEL_CHAT_MODEL": "stub",
            "HEADSEL_CHAT_KEY": KEY,
        }
        with serving("--generator", "chat", **stub.settings) as address:
            assert not stub.requests
            yield visit(address), stub


@pytest.fixture
def chatting(chat_desk):
    """The page of `serve --generator chat` with an article in it, and its chat server."""
    page, stub = chat_desk
    stub.requests, stub.free, stub.lines = [], Event(), [WRONG, SOUND]
    page.evaluate("sessionStorage.clear(), localStorage.clear()")
    page.reload()
    paste(page, PRICES)
    yield page, stub
    stub.free.set()


def test_the_model_is_asked_only_by_its_button_and_holds_nothing_up(chatting, expect):
    page, stub = chatting
    expect(page.locator("#sending")).to_contain_text("Asking sends this article")
    page.fill("#headline", SOUND)
    expect(page.locator("#ran")).to_contain_text("Only words")
    drafts = texts(page, "#drafts .text")
    assert drafts and not stub.requests

    page.get_by_role("button", name="Ask the model").click()
    page.fill("#headline", WRONG)
    expect(page.locator("#alarm")).to_contain_text("check the figure")
    expect(page.locator("#chat .status")).to_contain_text("Waiting for the model")
    expect(page.locator("#ask")).to_be_disabled()
    stub.free.set()
    expect(page.locator("#written > li").last).to_contain_text("check the figure")
    assert texts(page, "#written .text") == [SOUND, WRONG]
    assert texts(page, "#drafts .text") == drafts

    page.locator("#written .draft").first.click()
    assert work(page) == (PRICES, SOUND)
    page.keyboard.press("Control+z")
    assert work(page) == (PRICES, WRONG)


@pytest.mark.parametrize(("other", "said"), [(RAIN, "^$"), (f"నేడు {PRICES}", "has changed")])
def test_the_models_late_answer_is_not_shown_with_another_article(chatting, expect, other, said):
    page, stub = chatting
    with page.expect_response(lambda reply: reply.request.post_data_json["chat"]) as late:
        page.click("#ask")
        paste(page, other)
        stub.free.set()
    assert late.value.json()["drafts"]
    page.fill("#headline", SOUND)
    expect(page.locator("#ran")).to_contain_text("Only words")
    expect(page.locator("#written li")).to_have_count(0)
    expect(page.locator("#chat .status")).to_have_text(re.compile(said))
    expect(page.get_by_role("button", name="Ask the model")).to_be_enabled()


def test_the_models_failure_is_explained_without_its_key_or_address(chatting, expect):
    page, stub = chatting
    stub.lines = []
    stub.free.set()
    with page.expect_response(HEADLINES) as reply:
        page.click("#ask")
    for secret in (KEY, "127.0.0.1", str(urlsplit(stub.url).port)):
        assert secret not in json.dumps(reply.value.json()["notices"])
    expect(page.locator("#chat .status")).to_contain_text("whoever runs")
    expect(page.locator("#written li, #notices li")).to_have_count(0)
    page.get_by_role("button", name="తెలుగు").click()
    expect(page.locator("#chat .status")).to_contain_text("నిర్వాహకుల")
    assert not re.search("[A-Za-z]", page.inner_text("#desk"))
    stub.lines = [SOUND]
    page.click("#ask")
    expect(page.locator("#written .text")).to_have_text([SOUND])


@pytest.mark.parametrize("is_ready", [True, False])
def test_the_models_headlines_have_the_meaning_check(
    reading, chatting, expect, monkeypatch, is_ready
):
    from headsel.service import Meaning

    (page, reader, desk), (_, stub) = reading, chatting
    for name, value in stub.settings.items():
        monkeypatch.setenv(name, value)
    desk.generator, reader.doubted = make_generator("chat"), {SWAPPED}
    stub.lines = [SWAPPED, SOUND]
    stub.free.set()
    page.reload()
    if not is_ready:
        desk.meaning = Meaning(lambda: reader.free.wait(PATIENCE) and reader, patience=0)
    page.click("#ask")
    if not is_ready:
        expect(page.locator("#chat .ran")).to_contain_text("still starting")
        reader.free.set()
    expect(page.locator("#chat .ran")).to_have_text("Words and meaning were checked.")
    assert texts(page, "#written .text") == [SOUND, SWAPPED]
    expect(page.locator("#written > li").last).to_contain_text("check the meaning")

"""Whatever an editor can meet on the page has an editor's words, in English and in Telugu."""

import json
import re
import tomllib
from pathlib import Path

import headsel
from headsel.checking.findings import MESSAGES
from headsel.languages import languages

PACKAGE = Path(headsel.__file__).parent
PAGE = {path.name: path.read_text("utf-8") for path in (PACKAGE / "service/page").iterdir()}
# Notices from these are about archives, training and experiments. No answer carries them.
NOT_FOR_EDITORS = {"cli", "corpora", "counting", "experiment", "storage"}


def table(file, name):
    """An object in a script, as JSON."""
    text = re.search(name + r" = (\{\n.*?\n\});", PAGE[file], re.DOTALL)[1]
    text = re.sub(r"(?m)^  (\w+):", r'"\1":', re.sub(r"(?m)^ *//.*", "", text))
    return json.loads(re.sub(r",\s*\n\s*([]}])", r"\1", text))


LABELS, TELUGU = table("labels.js", "LABELS"), table("messages.js", "TELUGU")


def assert_translates(english, telugu):
    assert re.search("[ఀ-౿]", telugu), english
    assert set(re.findall(r"\{\w+\}", telugu)) == set(re.findall(r"\{\w+\}", english)), english
    assert not re.search("[a-z]", re.sub(r"\{\w+\}|\.(txt|docx|html)|Ctrl", "", telugu)), english
    assert not re.search(r"--\w|`|\w_\w|HEADSEL", english)


def test_every_label_and_every_message_of_the_check_has_its_telugu():
    assert TELUGU.keys() == MESSAGES.keys()
    for key, english in MESSAGES.items():
        assert_translates(english, TELUGU[key])
        assert f"finding.{key.partition('.')[0]}" in LABELS
    for english, telugu in LABELS.values():
        assert_translates(english, telugu)


def test_the_example_rules_cautions_and_every_script_have_their_telugu():
    rules = tomllib.loads((PACKAGE / "checking/data/desk-rules.toml").read_text("utf-8"))
    wanted = {each["message"] for each in rules["caution"]}
    wanted |= {each.script.title() for each in languages().values()}
    details = table("messages.js", "DETAILS")
    for english in wanted:
        assert_translates(english, details[english])


def test_every_notice_that_an_answer_can_carry_has_a_label():
    kinds = {
        kind
        for path in PACKAGE.rglob("*.py")
        if path.relative_to(PACKAGE).parts[0] not in NOT_FOR_EDITORS
        for kind in re.findall(
            r'(?<!log\()(?<!class )\bNotice\(\s*(?:kind=)?"?([\w-]+)', path.read_text("utf-8")
        )
    }
    assert "check-language" in kinds
    assert {f"notice.{kind}" for kind in kinds} - LABELS.keys() == set()


def test_every_language_and_every_label_that_the_page_names_exists():
    scripts = "".join(text for name, text in PAGE.items() if name.endswith(".js"))
    named = {
        *re.findall(r'data-(?:label|name|placeholder)="(\w+)"', PAGE["index.html"]),
        *re.findall(r'\blabel\("([\w.]+)"', scripts),
        *(f"note.{kind}" for kind in re.findall(r'note: "(\w+)"', scripts)),
        *(f"problem.{kind}" for kind in re.findall(r'(?:Problem\(|refuse\(|\d: )"(\w+)"', scripts)),
        *(f"meaning.{state}" for state in ("off", "running", "done", "loading", "failed")),
        *(f"notice.chat-{why}" for why in ("down", "busy", "slow", "cut", "refused", "empty")),
        *(f"language.{code}" for code in languages()),
    }
    assert named - LABELS.keys() == set()

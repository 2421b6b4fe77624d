"""What must hold of every folder, so that a slip in a new one fails here."""

import re
import tomllib

import pytest

from headsel import Analyzer
from headsel.languages import language_code, languages, written_in
from headsel.text.language import script_of

each_language = pytest.mark.parametrize("language", languages().values(), ids=list(languages()))
TABLES = {"gravity", "plain", "cues", "amounts", "opposites", "names", "roles", "nouns", "unquoted"}
TABLES |= {"possessive", "calendar", "unfused"}


@each_language
def test_its_names_lead_to_it(language):
    names = language.code.upper(), language.name, *language.aliases
    assert set(map(language_code, names)) == {language.code}
    assert language in written_in(language.script)


@each_language
def test_its_stop_words_are_stopped(language):
    path = language.file("stop.txt")
    words = re.sub("#.*", "", path.read_text("utf-8")) if path else ""
    assert all(token.stop for token in Analyzer(language.code).analyze(words))


@each_language
def test_its_word_lists_are_well_formed(language):
    path = language.file("words.toml")
    tables = tomllib.loads(path.read_text("utf-8")) if path else {}
    assert set(tables) <= TABLES
    lists = " ".join(
        re.sub("#.*", "", text) for table in tables.values() for text in table.values()
    )
    for entry in lists.split():
        assert re.fullmatch(r"!?\*?(?:[^{}*,!]|\{[^{}*]*\})+\*?", entry), entry
        assert script_of(entry) in (language.script, ""), entry
    sides = set(tables.get("opposites", {}))
    assert all(side[-1] in "+-" for side in sides)

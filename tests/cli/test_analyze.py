"""`headsel analyze`."""

import json

import pytest


def analyze(cli, *arguments, input=None):
    result = cli("analyze", "--format", "jsonl", *arguments, input=input)
    assert (result.exit_code, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_one_line_for_each_word(cli):
    assert analyze(cli, input="ఈ రైతులకు,\nరైతులకు!") == [
        {"word": "ఈ", "stem": "ఈ", "stop": True},
        *[{"word": "రైతులకు", "stem": "రైతు", "stop": False}] * 2,
    ]


@pytest.mark.parametrize("text", ["", "!!!"])
def test_no_words(cli, text):
    assert analyze(cli, input=text) == []
    assert cli("analyze", input=text).stdout.startswith("Standard input")


def test_each_article_has_its_own_language_unless_one_is_given(cli, tmp_path):
    (tmp_path / "news.csv").write_text("id,body\n1,Floods\n2,రైతులకు\n", "utf-8")

    def stems(*options):
        return [line["stem"] for line in analyze(cli, tmp_path / "news.csv", *options)]

    assert stems() == ["flood", "రైతు"]
    assert stems("--language", "te") == ["floods", "రైతు"]
    assert stems("--language", "ta") == ["floods", "రైతులకు"]


def test_an_own_stop_list(cli, tmp_path):
    (tmp_path / "stop.txt").write_text("floods\n")
    found = analyze(cli, "--stop-words", tmp_path / "stop.txt", input="The Floods")
    assert [line["stop"] for line in found] == [False, True]


def test_the_table_ends_by_saying_what_was_used(cli):
    lines = cli("analyze", input="The floods").stdout.splitlines()
    assert lines[2].split() == ["stop", "word", "stem"]
    assert [line.split() for line in lines[4:6]] == [["yes", "The", "the"], ["floods", "flood"]]
    assert lines[-1].startswith("Language en, stop list ")
    assert cli("analyze", input="વરસાદ").stdout.endswith("gu, stop list none, stemmer none\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--language", "Klingon"], "not a language code"), (["missing.txt"], "no such file")],
)
def test_a_mistake_is_one_line(cli, arguments, message):
    result = cli("analyze", *arguments, input="floods")
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert message in line

"""The reading options of the command line."""

import json

import pytest

from headsel.cli import options


def test_no_files_means_standard_input(cli):
    flags = ["--input-format", "CSV", "--body-column", "copy", "--format", "jsonl"]
    answer = json.loads(cli("select", *flags, input="copy\nవర్షం\n").stdout)
    assert [picked["word"] for picked in answer["words"]] == ["వర్షం"]


def test_a_missing_file_is_reported_before_any_result(tmp_path, cli):
    (first := tmp_path / "a.txt").write_text("Rain.")
    result = cli("select", first, tmp_path / "b.txt")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no such file or folder" in result.stderr


@pytest.mark.parametrize(
    "text", ["# my list\r\nఈ\r\n\r\nthe  # article\r\nఈ", "ఈ, the,", '["ఈ", "the"]', "ఈ;the"]
)
def test_stop_lists_as_people_write_them(text, tmp_path):
    (path := tmp_path / "stop.txt").write_bytes(text.encode("utf-16"))
    assert options.read_stop_words(path) == ["ఈ", "the"]

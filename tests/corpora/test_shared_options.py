import click
import pytest
from click.testing import CliRunner

from headsel.cli import options
from headsel.errors import HeadselError


@click.command()
@options.column_options
@click.argument("files", nargs=-1)
def show_bodies(files, **columns):
    for article in options.input_articles(files, **columns):
        click.echo(article.body)


def test_no_files_means_standard_input():
    flags = ["--input-format", "CSV", "--body-column", "copy"]
    assert CliRunner().invoke(show_bodies, flags, "copy\nవర్షం\n").stdout == "వర్షం\n"


def test_a_missing_file_is_reported_before_any_result(tmp_path):
    (first := tmp_path / "a.txt").write_text("Rain.")
    with pytest.raises(HeadselError, match=r"no such file or folder: .*b\.txt"):
        next(options.input_articles([first, tmp_path / "b.txt"]))


@pytest.mark.parametrize(
    "text", ["# my list\r\nఈ\r\n\r\nthe  # article\r\nఈ", "ఈ, the,", '["ఈ", "the"]', "ఈ;the"]
)
def test_stop_lists_as_people_write_them(text, tmp_path):
    (path := tmp_path / "stop.txt").write_bytes(text.encode("utf-16"))
    assert options.read_stop_words(path) == ["ఈ", "the"]


def test_text_options_build_an_analyzer(tmp_path):
    @click.command()
    @options.text_options
    def command(language, stop_words, strip_tags):
        analyzer = options.build_analyzer(language, stop_words)
        return analyzer.language, analyzer.stop_words, strip_tags

    (path := tmp_path / "stop.txt").write_text("the")
    flags = ["--language", "en", "--stop-words", str(path), "--strip-tags"]
    assert command(flags, standalone_mode=False) == ("en", ["the"], True)
    assert command([], standalone_mode=False) == (None, None, False)

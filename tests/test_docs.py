"""The examples of the README and of every page in docs/ run as written.

Each page runs in order, in a folder of its own that holds the files a reader is assumed to have.
A `python` block runs with the names that the earlier ones defined, and an `sh` block as in bash.
In a `console` block, each `$` command must print the lines under it; `...` stands for any text.

A comment on the line above a block, which readers don't see, changes that:

    <!-- not run: REASON -->         its Python must compile, and its `headsel` commands parse
    <!-- figures vary: REASON -->    its output may differ in the digits
"""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from itertools import groupby
from pathlib import Path

import click
import pandas as pd
import pytest
from click.testing import CliRunner

from headsel import load_corpus
from headsel.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- (not run|figures vary): [^\n]+ -->\n+)?```(\w*)\n(.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
NOT_EXAMPLES = {"text", "toml", "json", "math"}
REAL_CORPUS = re.compile(r"\b(telugu|mrhead)\b(?!-sample)")
OPERATORS = {"|", "&&", "&", ">"}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A reader's own files, made from the bundled sample."""
    folder = tmp_path_factory.mktemp("desk")
    sample = load_corpus("telugu-sample")
    frame = pd.DataFrame({"id": sample.ids, "headline": sample.headlines, "body": sample.bodies})
    for name, rows in {"archive": frame[:40], "june": frame[100:110]}.items():
        rows.to_csv(folder / f"{name}.csv", index=False)
        rows.to_json(folder / f"{name}.jsonl", orient="records", lines=True)
    frame[:5].set_axis(["id", "hed", "copy"], axis=1).to_excel(folder / "export.xlsx", index=False)
    (folder / "article.txt").write_text(sample.bodies[-1], "utf-8")
    return folder


def lines_of(script):
    return script.replace("\\\n", " ").splitlines()


def commands_of(line):
    """The words of each command, or file, between a line's operators."""
    runs = groupby(shlex.split(line, comments=True), OPERATORS.__contains__)
    return [list(words) for is_operator, words in runs if not is_operator]


def bash(script):
    program = shutil.which("bash") or pytest.skip("needs bash")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = [program, "-e", "-o", "pipefail", "-c", script]
    done = subprocess.run(
        command, input="", capture_output=True, encoding="utf-8", env=os.environ | {"PATH": path}
    )
    assert done.returncode == 0, f"{script}\n{done.stderr}"
    return done.stdout


def pipeline(line):
    """Run `headsel` in this process, which saves its start-up time, and the rest in bash."""
    commands, printed = commands_of(line), ""
    target = commands.pop()[0] if ">" in shlex.split(line, comments=True) else None
    for words in commands:
        if words[0] == "headsel":
            result = CliRunner().invoke(main, words[1:], printed, catch_exceptions=False)
            assert not result.exit_code, f"{line}\n{result.stderr}"
            printed = result.stdout
        else:
            printed = bash(shlex.join(words))
    if target:
        Path(target).write_text(printed, "utf-8")
    return "" if target else printed


def shell(script):
    """What the script prints."""
    lines = lines_of(script)
    if all(re.fullmatch(r"((headsel|echo) [^$`&;<*]*)?", line) for line in lines):
        programs = {words[0] for line in lines for words in commands_of(line.split(" > ")[0])}
        if programs <= {"headsel", "echo"}:
            return "".join(map(pipeline, lines))
    return bash(script)


def parse(arguments):
    """Check a command's name, flags and values without running it. Its files need not exist."""
    command, context = main, click.Context(main)
    while isinstance(command, click.Group):
        name, *arguments = arguments
        command = command.get_command(context, name)
        assert command, f"no command {name}"
    try:
        command.make_context(name, arguments, context)
    except click.UsageError as error:
        is_file = type(error) is click.BadParameter and "does not exist" in error.message
        assert is_file, error.format_message()


def steps_of(language, code):
    """Each script of a block, with the output that is shown for it."""
    if language == "sh":
        return [(code, "...")]
    steps = re.split(r"^\$ ", code.replace("\\\n", " "), flags=re.MULTILINE)[1:]
    return [step.split("\n", 1) for step in steps]


def check(script, shown, marker):
    if marker == "not run":
        for words in (words for line in lines_of(script) for words in commands_of(line)):
            if "headsel" in words[:-1]:
                parse(words[words.index("headsel") + 1 :])
        return
    pattern = ".*".join(map(re.escape, shown.rstrip().split("...")))
    if marker == "figures vary":
        pattern = re.sub(r"\d", r"\\d", pattern)
    printed = re.sub(r" +$", "", shell(script), flags=re.MULTILINE).rstrip()
    assert re.fullmatch(pattern, printed, re.DOTALL), f"{script} printed\n{printed}"


def run(page):
    names = {"__name__": "example"}
    blocks = BLOCK.findall(page)
    assert 2 * len(blocks) == len(re.findall(r"^\s*```", page, re.MULTILINE)), "a block is hidden"
    for marker, language, code in blocks:
        if language == "python":
            program = compile(code, "example", "exec")
            if marker != "not run":
                exec(program, names)
        elif language in ("sh", "console"):
            for script, shown in steps_of(language, code):
                check(script, shown, marker)
        else:
            assert language in NOT_EXAMPLES, f"can't run a block of {language!r}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, desk, tmp_path, monkeypatch, request):
    text = page.read_text("utf-8")
    examples = (code for marker, _, code in BLOCK.findall(text) if marker != "not run")
    if any(map(REAL_CORPUS.search, examples)):
        monkeypatch.setenv("HEADSEL_DATA", str(request.getfixturevalue("data").resolve()))
    monkeypatch.chdir(shutil.copytree(desk, tmp_path / "desk"))
    run(text)


@pytest.mark.parametrize(
    ("marker", "language", "code"),
    [
        ("", "python", "assert False"),
        ("", "sh", "headsel select missing.txt"),
        ("", "sh", "false | cat\ntrue"),
        ("", "bash", "true"),
        ("", "console", "$ echo rain\nsun..."),
        ("", "console", "$ echo 0.1\n0.2"),
        ("<!-- not run: -->", "sh", "false"),
        ("<!-- figures vary: noise -->", "console", "$ echo rain 0.1\nsun 0.2"),
        ("<!-- not run: slow -->", "sh", "pip install . && headsel contrast"),
        ("<!-- not run: slow -->", "sh", "headsel neural train \\\n --no-such-flag"),
        ("<!-- not run: slow -->", "sh", "headsel select --format pdf article.txt"),
        ("<!-- not run: slow -->", "console", "$ headsel train --corpus"),
    ],
)
def test_a_wrong_example_fails(marker, language, code):
    with pytest.raises(AssertionError):
        run(f"{marker}\n```{language}\n{code}\n```\n")

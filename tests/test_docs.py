"""The examples in docs/ run as written, each page's in order and in an empty folder.

A `python` block runs with the names that the earlier ones defined, and an `sh` block runs in bash.
In a `console` block, each `$` command must print the lines under it; `...` stands for any text.
"""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from click.testing import CliRunner

from headsel.cli import main

DOCS = Path(__file__).parents[1] / "docs"
# A page, and the heading of the section to run if not all of it.
PAGES = [
    ("your-archive.md", None),
    ("models.md", None),
    ("stemmer.md", None),
    ("comparing.md", "Your own scorer"),
]
BLOCK = re.compile(r"^```(python|sh|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
ONLY_HEADSEL = re.compile(r"(headsel [\w .,/-]+(\n|$))+")


def examples(page, heading):
    text = (DOCS / page).read_text("utf-8")
    if heading:
        text = text.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return BLOCK.findall(text)


def shell(script):
    """What the script prints. One that needs no shell runs in this process, which is quicker."""
    if ONLY_HEADSEL.fullmatch(script):
        results = [CliRunner().invoke(main, shlex.split(line)[1:]) for line in script.splitlines()]
        assert not any(result.exit_code for result in results), [r.stderr or r for r in results]
        return "".join(result.stdout for result in results)
    bash = shutil.which("bash") or pytest.skip("needs bash")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = [bash, "-e", "-o", "pipefail", "-c", script]
    done = subprocess.run(
        command, input="", capture_output=True, encoding="utf-8", env=os.environ | {"PATH": path}
    )
    assert done.returncode == 0, f"{script}\n{done.stderr}"
    return done.stdout


def run(blocks):
    names = {"__name__": "example"}
    for language, code in blocks:
        if language == "python":
            exec(code, names)
        elif language == "sh":
            shell(code)
        else:
            for step in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
                command, _, shown = step.partition("\n")
                pattern = ".*".join(map(re.escape, shown.split("...")))
                printed = shell(command)
                assert re.fullmatch(pattern, printed, re.DOTALL), f"{command} printed\n{printed}"


@pytest.mark.parametrize(("page", "heading"), PAGES)
def test_the_examples_run(page, heading, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = examples(page, heading)
    assert blocks
    run(blocks)


@pytest.mark.parametrize(
    "block",
    [
        ("python", "assert False"),
        ("sh", "headsel select missing.txt\n"),
        ("sh", "false | cat\ntrue"),
        ("console", "$ echo rain\nsun...\n"),
    ],
)
def test_a_wrong_example_fails(block):
    with pytest.raises(AssertionError):
        run([block])

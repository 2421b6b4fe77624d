"""The examples of every page run as written, and its links lead somewhere.

Each page runs in order, in a folder of its own that holds the files a reader is assumed to have.
A `python` block runs with the names that the earlier ones defined, and an `sh` block as in bash.
In a `console` block, each `$` command must print the lines under it; `...` stands for any text.

A comment on the line above a block, which readers don't see, changes that:

    <!-- not run: REASON -->             its Python must compile, and its `headsel` commands parse
    <!-- tiny models: REASON -->         it runs with tiny models and articles for the real ones
    <!-- within 0.02 for ROW: REASON --> the figures of the line that opens with ROW may be that
                                         far off, as may a p-value; no others may
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from itertools import groupby
from pathlib import Path
from unittest import mock

import click
import pandas as pd
import pytest
from click.testing import CliRunner
from neural.conftest import english, graph, tiny_bert, tiny_t5  # noqa: F401  (fixtures)

from headsel import load_corpus
from headsel.cli import main
from headsel.neural.divhsk.recipe import RECIPES
from headsel.neural.extra import missing_modules

ROOT = Path(__file__).parents[1]
PAGES = [
    path.relative_to(ROOT).as_posix()
    for pattern in ("README.md", "CHANGELOG.md", "docs/*.md", "corpora/*.md")
    for path in sorted(ROOT.glob(pattern))
]
BLOCK = re.compile(
    r"^(?:<!-- (not run|tiny models|within [\d.]+ for \w+): [^\n]+ -->\n+)?```(\w*)\n(.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
NOT_EXAMPLES = {"text", "toml", "json", "math"}
REAL_CORPUS = re.compile(r"\b(telugu|mrhead)\b(?!-sample)")
OPERATORS = {"|", "&&", "&", ">"}
FIGURE = r"<?\d+\.\d+"
P_VALUE = r"(?:<|(?<=–\d\.\d{3}) +)\d+\.\d+"  # a bound, or the figure after an interval


def read(page):
    return (ROOT / page).read_text("utf-8")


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


@pytest.fixture
def shrink(request):
    """shrink(code) names tiny models and a tiny corpus, and puts their files in this folder."""

    def shrunk(text):
        t5, bert, links = map(request.getfixturevalue, ("tiny_t5", "tiny_bert", "graph"))
        text = re.sub(r"google\S+t5-small|facebook/bart-large-cnn", Path(t5).as_posix(), text)
        text = text.replace("FacebookAI/roberta-base", Path(bert).as_posix())
        text = text.replace("wordnet.tsv", links.as_posix())
        text = re.sub(r"--recipe \w+", "--recipe tiny.toml", text)
        text = text.replace("mrhead", "news.json").replace("article.txt", "news.txt")
        text = re.sub(r"(?m)^python .*\n", "", text)  # which needs WordNet's files
        return re.sub(r"\b(steps|epochs)( ?= ?)\d+", r"\1\g<2>1", text)

    def with_files(code):
        if missing_modules():
            stop = pytest.fail if os.environ.get("HEADSEL_REQUIRE_ALL") else pytest.skip
            stop('needs the neural extra: pip install ".[neural]"')
        news = request.getfixturevalue("english")
        rows = zip(news.headlines, news.bodies, strict=True)
        Path("news.json").write_text(json.dumps([{"headline": h, "body": b} for h, b in rows]))
        Path("news.txt").write_text(news.bodies[0])
        Path("tiny.toml").write_text(shrunk(read(RECIPES["cpu"])), "utf-8")
        return shrunk(code)

    return with_files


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


def matches(shown, printed, marker):
    """Whether the output is what the page shows, within any margin that its marker states."""
    margin, row = marker.split()[1::2] if marker.startswith("within") else (0, None)
    pattern, figures = "", []
    for line in shown.rstrip().splitlines(keepends=True):
        loose = FIGURE if line.split()[:1] == [row] else P_VALUE
        parts = re.split(f"( *{loose})", line) if row else [line]
        texts = (".*".join(map(re.escape, text.split("..."))) for text in parts[::2])
        pattern += f" *({FIGURE})".join(texts)
        figures += parts[1::2]
    found = re.fullmatch(pattern, re.sub(r"(?m) +$", "", printed).rstrip(), re.DOTALL)
    return found and all(
        round(abs(float(ours.strip(" <")) - float(theirs.strip("<"))), 9) <= float(margin)
        for ours, theirs in zip(figures, found.groups(), strict=True)
    )


def check(script, shown, marker):
    if marker == "not run":
        with mock.patch.dict(os.environ):
            for words in (words for line in lines_of(script) for words in commands_of(line)):
                if words[:1] == ["export"]:
                    os.environ.update(word.split("=", 1) for word in words[1:])
                elif "headsel" in words[:-1]:
                    parse(words[words.index("headsel") + 1 :])
        return
    printed = shell(script)
    assert matches(shown, printed, marker), f"{script} printed\n{printed}"


def run(text, shrink=None):
    names = {"__name__": "example"}
    blocks = BLOCK.findall(text)
    assert 2 * len(blocks) == len(re.findall(r"^\s*```", text, re.MULTILINE)), "a block is hidden"
    for marker, language, written in blocks:
        code = shrink(written) if marker == "tiny models" else written
        if language == "python":
            program = compile(code, "example", "exec")
            if marker != "not run":
                exec(program, names)
        elif language in ("sh", "console"):
            for script, shown in steps_of(language, code):
                check(script, shown, marker)
        else:
            assert language in NOT_EXAMPLES, f"can't run a block of {language!r}"


def anchors_of(text):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)$", BLOCK.sub("", text))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(text, page):
    """The links, and the paths from the repository's root, that lead nowhere."""
    paths = re.findall(r"[` ]((?:benchmarks|headsel|tests|tools)/[\w/.*-]*[\w/])", text)
    dead = [path for path in paths if not any(ROOT.glob(path))]
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", text)):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors_of(read(target))):
            dead.append(link)
    return dead


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if "```" in read(page)])
def test_the_examples_run(page, desk, shrink, tmp_path, monkeypatch, request):
    blocks = BLOCK.findall(read(page))
    examples = (code for marker, _, code in blocks if marker not in ("not run", "tiny models"))
    if any(map(REAL_CORPUS.search, examples)):
        monkeypatch.setenv("HEADSEL_DATA", str(request.getfixturevalue("data").resolve()))
    monkeypatch.chdir(shutil.copytree(desk, tmp_path / "desk"))
    run(read(page), shrink)


@pytest.mark.parametrize("page", PAGES)
def test_the_links_lead_somewhere(page):
    assert dead_links(read(page), page) == []


def test_the_pages_that_the_source_names_exist():
    sources = [
        *ROOT.glob("headsel/**/*.py"),
        *ROOT.glob("headsel/**/*.toml"),
        *ROOT.glob("tools/*.py"),
    ]
    named = {
        (page, path) for path in sources for page in re.findall(r"docs/[\w-]+\.md", read(path))
    }
    assert [(page, path) for page, path in named if page not in PAGES] == []


def test_a_dead_link_is_found():
    text = "[a](files.md#limits) [b](files.md#nothing) [c](none.md) [d](#nowhere) `tools/none.py`"
    dead = ["tools/none.py", "files.md#nothing", "none.md", "#nowhere"]
    assert dead_links(text, "docs/check.md") == dead


@pytest.mark.parametrize(
    ("printed", "passes"),
    [
        ("lm 0.184   0.002\nranker 0.243", True),
        ("lm 0.184  <0.001\nranker 0.244", False),
        ("lm 0.185  <0.001\nranker 0.223", False),
        ("lm 0.184   0.300\nranker 0.223", False),
    ],
)
def test_a_margin_covers_only_its_row_and_the_bounds(printed, passes):
    shown = "lm 0.184  <0.001\nranker 0.223\n"
    assert bool(matches(shown, printed, "within 0.02 for ranker")) == passes


@pytest.mark.slow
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
        ("<!-- within 0.05 for rain: noise -->", "console", "$ echo rain 0.1\nrain 0.2"),
        ("<!-- not run: slow -->", "sh", "pip install . && headsel contrast"),
        ("<!-- not run: slow -->", "sh", "headsel neural train \\\n --no-such-flag"),
        ("<!-- not run: slow -->", "sh", "headsel select --format pdf article.txt"),
        ("<!-- not run: slow -->", "console", "$ headsel train --corpus"),
    ],
)
def test_a_wrong_example_fails(marker, language, code):
    with pytest.raises(AssertionError):
        run(f"{marker}\n```{language}\n{code}\n```\n")

"""What a user without the `neural` extra sees. With it, a new process hides its modules."""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow
INSTALL = 'pip install ".[neural]"'
COMMANDS = {
    "keywords": [],
    "train": ["--corpus", "telugu-sample", "-o", "unused"],
    "generate": ["--model", "unused"],
    "experiment": ["--corpus", "telugu-sample", "-o", "unused"],
}
SESSION = """
import json, sys
from importlib.machinery import PathFinder

find, hidden = PathFinder.find_spec, {"torch", "transformers", "accelerate"}
PathFinder.find_spec = lambda name, *rest: None if name in hidden else find(name, *rest)

from click.testing import CliRunner
from headsel import HeadlineSelector, HeadselError, neural
from headsel.cli import main
from headsel.evaluation import score_headlines
from headsel.generation import make_generator
from headsel.scorers import Attention

seen = {}
for name, arguments in json.loads(sys.argv[1]).items():
    for key, rest in ((name, arguments), (f"{name} --help", ["--help"])):
        result = CliRunner().invoke(main, ["neural", name, *rest], catch_exceptions=False)
        seen[key] = result.exit_code, result.stdout, result.stderr
for name, attempt in (
    ("library", lambda: neural.KeySelect),
    ("generator", lambda: make_generator("neural", model="unused")),
    ("tagger", lambda: HeadlineSelector("tagger").fit(["rain"], ["rain"])),
    ("bundled tagger", lambda: HeadlineSelector.pretrained(scorer="tagger")),
    ("scorer", lambda: HeadlineSelector(Attention()).fit(["rain"], ["rain"])),
):
    try:
        attempt()
    except HeadselError as error:
        seen[name] = str(error)
headline = "rain shuts schools across the city"
seen["scores"] = score_headlines([[headline, headline]], [[headline]])
print(json.dumps(seen))
"""


@pytest.fixture(scope="module")
def seen():
    command = [sys.executable, "-c", SESSION, json.dumps(COMMANDS)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_says_what_to_install(name, seen):
    status, output, errors = seen[name]
    assert (status, output, len(errors.splitlines())) == (1, "", 1)
    assert INSTALL in errors
    assert "--device" in seen[f"{name} --help"][1]


def test_the_library_and_the_scorer_say_what_to_install(seen):
    for name in ("library", "scorer", "generator", "tagger", "bundled tagger"):
        assert INSTALL in seen[name]


def test_bleu_rouge_and_diversity_need_no_torch(seen):
    mean = seen["scores"]["mean"]
    assert (mean["bleu"], mean["rouge_l"], seen["scores"]["p_bleu"]) == pytest.approx((100, 1, 1))

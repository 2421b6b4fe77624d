"""A program written against a release keeps working. Never edit a release's JSON to pass."""

import json
from pathlib import Path

import pytest
import surface

RELEASES = [json.loads(path.read_text()) for path in sorted(Path(__file__).parent.glob("*.json"))]
POSITIONAL = "POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"
# Defaults that are now chosen from the training articles. Giving the old value works as it did.
NOW_CHOSEN = {
    "headsel.scorers.LanguageModel": "alpha=8.0",
    "headsel.scorers.LiteralLanguageModel": "iterations=4",
    "headsel.scorers.TranslationModel": "iterations=4",
}


def with_chosen_defaults(name, parameters):
    old = NOW_CHOSEN.get(name, "-")
    return [p.replace(f" {old}", f" {old.partition('=')[0]}='auto'") for p in parameters]


def accepts_old_calls(old, new):
    positional = [parameter for parameter in old if parameter.startswith(POSITIONAL)]
    added = set(new) - set(old)
    return (
        new[: len(positional)] == positional
        and set(old) <= set(new)
        and all("=" in parameter or parameter.startswith("VAR_") for parameter in added)
    )


def test_names_and_signatures():
    pytest.importorskip("torch", reason="some public names need the neural extra")
    now = surface.python_names()
    for release in RELEASES:
        assert not release["python"].keys() - now.keys()
        changed = {
            name: (old, now[name])
            for name, old in release["python"].items()
            if not accepts_old_calls(with_chosen_defaults(name, old), now[name])
        }
        assert not changed


def test_commands_and_flags():
    now = surface.commands()
    for release in RELEASES:
        then = release["commands"]
        assert not then.keys() - now.keys()
        for flag, option in now.items():
            old = then.get(flag, {"required": False, "choices": []})
            if flag.rpartition(" ")[0] in then:
                assert old["required"] or not option["required"], flag
                assert not option["choices"] or set(old["choices"]) <= set(option["choices"]), flag


def test_json_keys():
    now = surface.json_keys()
    for release in RELEASES:
        for run, keys in release["json"].items():
            assert not set(keys) - set(now[run]), run


@pytest.mark.parametrize(
    ("new", "accepted"),
    [
        (["POSITIONAL_OR_KEYWORD a", "KEYWORD_ONLY b=1", "KEYWORD_ONLY c=2"], True),
        (["POSITIONAL_OR_KEYWORD a", "KEYWORD_ONLY b=1", "KEYWORD_ONLY c"], False),
        (["POSITIONAL_OR_KEYWORD c=2", "POSITIONAL_OR_KEYWORD a", "KEYWORD_ONLY b=1"], False),
        (["POSITIONAL_OR_KEYWORD a", "KEYWORD_ONLY b=2"], False),
        (["POSITIONAL_OR_KEYWORD a"], False),
    ],
)
def test_a_changed_signature_is_noticed(new, accepted):
    assert accepts_old_calls(["POSITIONAL_OR_KEYWORD a", "KEYWORD_ONLY b=1"], new) is accepted

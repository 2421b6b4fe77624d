"""Describe headsel's public surface as JSON. At a release, add its description to this folder:

python tests/released/surface.py > tests/released/COMMIT.json
"""

import dataclasses
import inspect
import json
import pkgutil
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.testing import CliRunner

import headsel
from headsel.cli import main

SAMPLE = "--corpus telugu-sample"
# Run in this order, in one folder. Each that prints JSON has its keys recorded.
RUNS = [
    f"train {SAMPLE} --scorer tfidf -o model",
    "select --format jsonl --explain --model model article.txt",
    "suggest --format jsonl article.txt",
    "analyze --format jsonl article.txt",
    f"compare {SAMPLE} --scorers tfidf,lm --format json",
    f"convergence {SAMPLE} --format json",
    f"evaluate {SAMPLE} --model model --per-article --format json",
    f"evaluate {SAMPLE} --predictions headlines.jsonl --per-article --format json",
]


def python_names():
    """Each name in an `__all__`, and each public member of a class, with its parameters."""
    packages = [p.name for p in pkgutil.iter_modules(headsel.__path__, "headsel.") if p.ispkg]
    found = {}
    for module in map(import_module, ["headsel", "headsel.text.stemmer", *packages]):
        for name in getattr(module, "__all__", []):
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            found[path] = parameters(value)
            for member in members(value):
                found[f"{path}.{member}"] = parameters(getattr(value, member, None))
    return found


def members(kind):
    if not inspect.isclass(kind):
        return []
    ours = [base for base in kind.__mro__ if base.__module__.startswith("headsel")]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    return sorted(n for n in names if not n.startswith("_") and not n.endswith("_request"))


def parameters(value):
    """As "KIND name=default"."""
    if not callable(value) or (inspect.isclass(value) and issubclass(value, Exception)):
        return []
    return [
        f"{p.kind.name} {p.name}" + (f"={p.default!r}" if p.default is not p.empty else "")
        for p in inspect.signature(value).parameters.values()
        if not p.name.startswith("_")
    ]


def commands(command=main, path="headsel"):
    """Each command and flag, with whether it is required and the choices that it takes."""
    found = {path: {"required": False, "choices": []}}
    for option in command.params:
        choices = list(getattr(option.type, "choices", []))
        for flag in [*option.opts, *option.secondary_opts]:
            found[f"{path} {flag}"] = {"required": option.required, "choices": choices}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            found |= commands(command.get_command(context, name), f"{path} {name}")
    return found


def json_keys():
    sample, found = headsel.load_corpus("telugu-sample"), {}
    with TemporaryDirectory() as folder, chdir(folder):
        Path("article.txt").write_text(sample.bodies[0], "utf-8")
        lines = [json.dumps({"headlines": [text]}) for text in sample.headlines]
        Path("headlines.jsonl").write_text("\n".join(lines))
        for run in RUNS:
            result = CliRunner().invoke(main, run.split(), catch_exceptions=False)
            assert result.exit_code == 0, result.stderr
            if "json" in run:
                text = result.stdout.splitlines()[0] if "format jsonl" in run else result.stdout
                found[run] = sorted(set(key_paths(json.loads(text))))
    return found


def key_paths(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from key_paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from key_paths(inner, f"{path}[]")


if __name__ == "__main__":
    parts = {"python": python_names(), "commands": commands(), "json": json_keys()}
    sections = (
        f'"{part}": {{\n' + ",\n".join(f" {json.dumps({k: v})[1:-1]}" for k, v in entries.items())
        for part, entries in parts.items()
    )
    print("{" + "\n},\n".join(sections) + "\n}}")

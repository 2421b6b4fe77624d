"""A recipe: a TOML file of defaults for the options of the neural commands, and named runs."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from headsel.corpora import read_text
from headsel.errors import HeadselError
from headsel.neural.divhsk.settings import Settings

RECIPES = {path.stem: path for path in sorted(Path(__file__).parent.glob("recipes/*.toml"))}
WRITING = "beams", "top_k", "top_p", "temperature", "generate_batch_size"  # which train nothing
_SETTINGS: dict[str, type] = {field.name: type(field.default) for field in fields(Settings)}
# What a recipe may hold besides the fields of Settings.
_RUN_OPTIONS = {
    "corpus": str,
    "dev": str,
    "test": str,
    "keep_checkpoints": bool,
    "limit": int,
    "precision": str,
    "judge_batch_size": int,
    "bertscore_model": str,
    "bertscore_layer": int,
    "bartscore_model": str,
}


def read_recipe(path: str | Path) -> dict[str, Any]:
    """Keys may be written as options are (`batch-size`) or as settings are (`batch_size`)."""
    written = _read(path)
    written.pop("runs", None)
    return _checked(path, written, _SETTINGS | _RUN_OPTIONS)


def read_runs(path: str | Path) -> dict[str, dict[str, Any]]:
    """The table `runs`: for each name, the settings in which that run differs."""
    runs = _read(path).get("runs")
    if not (runs and isinstance(runs, dict) and all(isinstance(r, dict) for r in runs.values())):
        raise HeadselError(
            f'{path} needs a table [runs], with lines like mixd = {{system = "mixd"}}'
        )
    if odd := [name for name in runs if not re.fullmatch(r"\w[\w.=-]*", name)]:
        raise HeadselError(f"{path}: the run {odd[0]!r} needs a name that can be a folder's")
    return {name: _checked(path, changes, _SETTINGS) for name, changes in runs.items()}


def overridden(recipe: Settings, changes: Mapping[str, Any]) -> Settings:
    """A recipe's KeySelect gives way to another system, or to another source of keywords."""
    other = (
        changes.get("system", "divhsk") != "divhsk"
        or changes.get("guide")
        or changes.get("encoder")
    )
    return replace(recipe, **{"keyselect": "frozen", **changes} if other else changes)


def _read(path: str | Path) -> dict[str, Any]:
    """The name of an installed recipe wins over a path."""
    if not (file := RECIPES.get(str(path), Path(path))).is_file():
        raise HeadselError(f"no recipe '{path}': give a TOML file, or one of {', '.join(RECIPES)}")
    try:
        return tomllib.loads(read_text(file))
    except tomllib.TOMLDecodeError as error:
        raise HeadselError(f"{path} is not valid TOML: {error}") from error


def _checked(path: str | Path, written: dict[str, Any], kinds: dict[str, type]) -> dict[str, Any]:
    recipe = {}
    for key, value in written.items():
        name = key.lower().replace("-", "_")
        if name not in kinds:
            hint = "".join(f"; did you mean {n}?" for n in get_close_matches(name, kinds, 1))
            raise HeadselError(f"{path}: a recipe has no option {key!r}{hint}")
        if name in recipe:
            raise HeadselError(f"{path}: {name} is given twice")
        if type(value) is not kinds[name] and (type(value), kinds[name]) != (int, float):
            raise HeadselError(f"{path}: {key} must be of type {kinds[name].__name__}")
        recipe[name] = value
    return recipe

"""A recipe: a TOML file of defaults for the options of `train` and `evaluate`."""

import tomllib
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from headsel.corpora import read_text
from headsel.errors import HeadselError
from headsel.neural._settings import Settings

# What a recipe may hold besides the fields of Settings.
_RUN_OPTIONS = {
    "corpus": str,
    "limit": int,
    "bertscore_model": str,
    "bertscore_layer": int,
    "bartscore_model": str,
}


def read_recipe(path: Path) -> dict[str, Any]:
    """Keys may be written as options are (`batch-size`) or as settings are (`batch_size`)."""
    try:
        written = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise HeadselError(f"{path} is not valid TOML: {error}") from error
    kinds = {field.name: type(field.default) for field in fields(Settings)} | _RUN_OPTIONS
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

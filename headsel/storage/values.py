"""Python values to the file's members and back. The manifest names each value's kind."""

import json
from collections.abc import Mapping
from inspect import signature
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array
from headsel.errors import HeadselError
from headsel.scorers import Scorer
from headsel.scorers.registry import registry_name, scorer_class
from headsel.storage.container import Members, Unknown

_CSR_PARTS = "data", "indices", "indptr"


def pack(
    group: str, values: Mapping[str, Any], members: dict[str, Array | bytes]
) -> dict[str, Any]:
    """Add the large values to `members`, and return the manifest's description of them all."""
    return {key: _pack(f"{group}.{key}", value, members) for key, value in values.items()}


def unpack(group: str, described: dict[str, Any], members: Members) -> dict[str, Any]:
    return {key: _unpack(f"{group}.{key}", entry, members) for key, entry in described.items()}


def describe_scorer(scorer: Scorer) -> dict[str, Any]:
    """Its name and parameters, some of which may be scorers."""
    if (name := registry_name(scorer)) is None:
        raise HeadselError(
            f"cannot save a model with your own scorer ({type(scorer).__name__}): "
            "a model file holds no code; name the class with register_scorer first"
        )
    return {"name": name, "parameters": _as_json(scorer.get_params(deep=False), name)}


def new_scorer(described: dict[str, Any]) -> Scorer:
    name, parameters = described["name"], _from_json(described["parameters"])
    if not (kind := scorer_class(name)):
        raise Unknown(f"the scorer {name!r} (if it is your own, name it with register_scorer)")
    if extra := parameters.keys() - signature(kind).parameters.keys():
        raise Unknown(f"the option {min(extra)!r} of the scorer {name!r}")
    return kind(**parameters)


def _pack(name: str, value: Any, members: dict[str, Array | bytes]) -> dict[str, Any]:
    match value:
        case np.ndarray() if not value.dtype.hasobject:
            members[f"{name}.npy"] = value
            return {"kind": "array"}
        case csr_array():
            members |= {f"{name}.{part}.npy": getattr(value, part) for part in _CSR_PARTS}
            return {"kind": "csr", "shape": value.shape}
        case bytes():
            members[f"{name}.bin"] = value
            return {"kind": "bytes"}
        case Scorer():
            state = pack(name, value.get_state(), members)
            return {"kind": "scorer", **describe_scorer(value), "state": state}
        case [Scorer(), *_]:
            items = {str(place): item for place, item in enumerate(value)}
            return {"kind": "list", "items": pack(name, items, members)}
        case list() if set(map(type, value)) <= {str} and "\n" not in "".join(value):
            members[f"{name}.txt"] = "\n".join([*value, ""]).encode()
            return {"kind": "lines"}
    return {"kind": "plain", "value": _as_json(value, name)}


def _unpack(name: str, entry: dict[str, Any], members: Any) -> Any:
    match entry["kind"]:
        case "array":
            return members[f"{name}.npy"]
        case "csr":
            parts = tuple(members[f"{name}.{part}.npy"] for part in _CSR_PARTS)
            table = csr_array(parts, shape=tuple(entry["shape"]))
            table.check_format(full_check=True)  # scipy's kernels trust the indices
            return table
        case "bytes":
            return members[f"{name}.bin"]
        case "trees":  # format 1's bytes
            return members[f"{name}.json"]
        case "scorer":
            scorer = new_scorer(entry)
            scorer.set_state(unpack(name, entry["state"], members))
            return scorer
        case "list":
            return list(unpack(name, entry["items"], members).values())
        case "lines":
            return members[f"{name}.txt"].decode().split("\n")[:-1]
        case "plain" | "history":  # the second is format 1's, for EM
            return _from_json(entry["value"])
    raise Unknown(f"values of the kind {entry['kind']!r}")


def _as_json(data: Any, name: str) -> Any:
    def convert(value: object) -> Any:
        if isinstance(value, Scorer):
            return {"$scorer": describe_scorer(value)}
        if isinstance(value, np.generic):
            return value.item()
        raise HeadselError(f"cannot save {name}: a model file holds no {type(value).__name__}")

    return json.loads(json.dumps(data, default=convert))


def _from_json(data: Any) -> Any:
    match data:
        case {"$scorer": described}:
            return new_scorer(described)
        case dict():
            return {key: _from_json(value) for key, value in data.items()}
        case list():
            return list(map(_from_json, data))
    return data

"""Python values to archive members and back. The manifest names each value's kind."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array
from headsel.scorers.em import Iteration
from headsel.storage.container import Members, Unknown

_CSR_PARTS = "data", "indices", "indptr"


def pack(group: str, values: dict[str, Any], members: dict[str, Array | bytes]) -> dict[str, Any]:
    """Add the large values to `members`, and return the manifest's description of them all."""
    described: dict[str, Any] = {}
    for key, value in values.items():
        name = f"{group}.{key}"
        if isinstance(value, np.ndarray):
            members[f"{name}.npy"] = value
            described[key] = {"kind": "array"}
        elif isinstance(value, csr_array):
            members |= {f"{name}.{part}.npy": getattr(value, part) for part in _CSR_PARTS}
            described[key] = {"kind": "csr", "shape": value.shape}
        elif isinstance(value, bytes):
            members[f"{name}.json"] = value
            described[key] = {"kind": "trees"}
        elif isinstance(value, list) and value and isinstance(value[0], Iteration):
            described[key] = {"kind": "history", "value": [step._asdict() for step in value]}
        elif isinstance(value, list):
            members[f"{name}.txt"] = "\n".join([*value, ""]).encode()
            described[key] = {"kind": "lines"}
        else:
            described[key] = {"kind": "plain", "value": value}
    return described


def unpack(group: str, described: dict[str, Any], members: Members) -> dict[str, Any]:
    return {key: _unpack(f"{group}.{key}", entry, members) for key, entry in described.items()}


def _unpack(name: str, entry: dict[str, Any], members: Any) -> Any:
    match entry["kind"]:
        case "array":
            return members[f"{name}.npy"]
        case "csr":
            parts = tuple(members[f"{name}.{part}.npy"] for part in _CSR_PARTS)
            table = csr_array(parts, shape=tuple(entry["shape"]))
            table.check_format(full_check=True)  # scipy's kernels trust the indices
            return table
        case "trees":
            return members[f"{name}.json"]
        case "history":
            return [Iteration(**step) for step in entry["value"]]
        case "lines":
            return members[f"{name}.txt"].decode().split("\n")[:-1]
        case "plain":
            return entry["value"]
    raise Unknown(f"values of the kind {entry['kind']!r}")

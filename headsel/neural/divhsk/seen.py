"""Which articles a trained folder has learned from. It keeps their fingerprints, and no text."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from headsel.common.arrays import Array
from headsel.evaluation.seen import among, fingerprints
from headsel.generation.base import Seen
from headsel.generation.leaks import seen_by_selector
from headsel.neural.divhsk.settings import GUIDE_FILE, SETTINGS_FILE
from headsel.selector import HeadlineSelector

SEEN_FILE = "seen.npz"


def record_seen(
    folder: Path, checkpoint: Path, training: Sequence[str], validation: Sequence[str]
) -> None:
    """A run that starts from another trained folder has seen that one's articles too."""
    earlier = _recorded(checkpoint)
    if not earlier and (checkpoint / SETTINGS_FILE).is_file():
        return  # half a record would pass for a whole one
    parts = {"training": fingerprints(training), "validation": fingerprints(validation)}
    parts |= {name: np.union1d(parts[name], known) for name, known in earlier.items()}
    np.savez(folder / SEEN_FILE, training=parts["training"], validation=parts["validation"])


def seen_by_model(folder: Path, bodies: Sequence[str]) -> Seen:
    own = fingerprints(bodies)
    seen: dict[str, Array | None] = {"training": None}
    seen |= {name: among(own, known) for name, known in _recorded(folder).items()}
    if (folder / GUIDE_FILE).is_file():
        guide = seen_by_selector(HeadlineSelector.load(folder / GUIDE_FILE), bodies)
        return seen | {"guide" if name == "training" else name: guide[name] for name in guide}
    return seen


def _recorded(folder: Path) -> dict[str, Array]:
    """Nothing, where the file is missing or damaged: the model works without it."""
    try:
        with (folder / SEEN_FILE).open("rb") as file, np.load(file) as parts:
            return {name: parts[name] for name in ("training", "validation")}
    except (OSError, ValueError, KeyError, EOFError, BadZipFile):
        return {}

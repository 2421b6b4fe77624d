"""A run's folder: it is never overwritten, and is resumed only as the same run."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from transformers.trainer_utils import get_last_checkpoint

from headsel.errors import HeadselError
from headsel.neural.divhsk.recipe import WRITING
from headsel.neural.divhsk.settings import SETTINGS_FILE, Settings

_FREE = "epochs", "steps", "save_steps", *WRITING  # for a resumed run to change


class RunFolder:
    def __init__(
        self,
        output: Path,
        settings: Settings,
        bodies: Sequence[str],
        references: Sequence[Sequence[str]],
    ) -> None:
        self.output, self.checkpoints = output, output / "checkpoints"
        self._record = self.checkpoints / "run.json"
        digest = hashlib.sha256()
        for article in zip(bodies, references, strict=True):
            digest.update(json.dumps(article).encode())
        self._identity = {name: v for name, v in asdict(settings).items() if name not in _FREE}
        self._identity["corpus"] = digest.hexdigest()

    def check_unused(self) -> None:
        """What a run leaves when it fails before its first checkpoint doesn't count."""
        if self.output.is_file() or any(
            path.is_file() and path != self._record for path in self.output.rglob("*")
        ):
            raise HeadselError(
                f"{self.output} is in use: choose a new folder, or continue its run with --resume"
            )

    def last_checkpoint(self) -> str:
        checkpoint = get_last_checkpoint(self.checkpoints) if self._record.is_file() else None
        if checkpoint is None and (self.output / SETTINGS_FILE).is_file():
            raise HeadselError(
                f"The run in {self.output} is finished, and kept no checkpoints. To train its "
                f"model further, give --checkpoint {self.output} and a new folder"
            )
        if checkpoint is None:
            raise HeadselError(f"{self.output} has no checkpoint to resume from")
        if not Path(checkpoint, "trainer_state.json").is_file():  # the last file to be written
            raise HeadselError(f"{checkpoint} was cut off while saving: delete it and resume again")
        begun = asdict(Settings()) | json.loads(self._record.read_bytes())
        if changed := [name for name, value in self._identity.items() if begun.get(name) != value]:
            raise HeadselError(
                f"The run in {self.output} began with another {', '.join(changed)}: "
                "resume it with the same corpus and options"
            )
        return checkpoint

    def final_weights(self, checkpoint: str, steps: int) -> str | None:
        """The checkpoint to keep if the run already has its steps, where Trainer takes one more."""
        state = json.loads(Path(checkpoint, "trainer_state.json").read_bytes())
        if not steps or state["global_step"] < steps:
            return None
        best = state.get("best_global_step") or state["global_step"]
        return str(self.checkpoints / f"checkpoint-{best}")

    def begin(self) -> None:
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        self._record.write_text(json.dumps(self._identity, indent=2), encoding="utf-8")

    def delete_checkpoints(self) -> None:
        """Anything that a user has put beside them stays."""
        for state in list(self.checkpoints.glob("checkpoint-*/trainer_state.json")):
            if state.parent.name.removeprefix("checkpoint-").isdecimal():
                shutil.rmtree(state.parent)
        self._record.unlink()
        if not any(self.checkpoints.iterdir()):
            self.checkpoints.rmdir()

"""Many runs on one corpus: each is trained, and writes its headlines, once."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from headsel.common.files import replacing
from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.evaluation.signature import digest_texts
from headsel.neural.divhsk.plugin import DECODING, Neural
from headsel.neural.divhsk.recipe import WRITING
from headsel.neural.divhsk.seen import seen_by_model
from headsel.neural.divhsk.settings import SETTINGS_FILE, Settings
from headsel.neural.divhsk.training.loop import Progress
from headsel.neural.divhsk.training.run import train
from headsel.text.language import detect_language


def finish_run(
    folder: Path, settings: Settings, corpus: Corpus, dev: Corpus, progress: Progress, **place: str
) -> "Remembered":
    """Train it, go on from its last checkpoint, or find it finished, and decode by `settings`."""
    if not (folder / SETTINGS_FILE).is_file():
        resume = any(folder.glob("checkpoints/checkpoint-*"))
        train(
            corpus,
            folder,
            settings,
            dev=dev,
            resume=resume,
            keep_checkpoints=False,
            progress=progress,
            **place,
        )
    saved = asdict(Settings.load(folder))
    wanted = asdict(settings.for_language(detect_language(corpus.bodies)))
    changed = [name for name in wanted if wanted[name] != saved[name] and name not in WRITING]
    seen = seen_by_model(folder, corpus.bodies[:100])["training"]
    if seen is not None and not any(seen):
        changed.append("corpus")
    if changed:
        raise HeadselError(
            f"{folder} was trained with another {', '.join(changed)}: choose a new folder"
        )
    return Remembered(folder, **place, **{name: wanted[name] for name in WRITING})


class Remembered(Neural):
    """Keeps what it wrote in its folder, so that a table can be drawn again without writing."""

    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        path = Path(self.model, f"headlines-{digest_texts([str(self.describe()), *bodies])}.json")
        if not path.is_file():
            written = super().generate(bodies)
            del self._loaded  # an experiment's models would not all fit in memory
            with replacing(path) as file:
                file.write(json.dumps(written, ensure_ascii=False, indent=1).encode())
        return json.loads(path.read_bytes())

    def describe(self) -> dict[str, object]:
        settings = asdict(Settings.load(Path(self.model))) | self.options
        return {name: settings[name] for name in DECODING}

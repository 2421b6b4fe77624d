"""Many runs on one corpus: each is trained, and writes its headlines, once."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from headsel import neural
from headsel.common.files import replacing
from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.evaluation.signature import digest_texts
from headsel.neural.divhsk.plugin import DECODING, Neural
from headsel.neural.divhsk.settings import SETTINGS_FILE, Settings
from headsel.text.language import detect_language


def finish_run(
    folder: Path, settings: Settings, parts: Mapping[str, Corpus], **options: Any
) -> "Remembered":
    """Train it, go on from its last checkpoint, or find it finished. `options` are `train`'s."""
    articles = parts["train"]
    if (folder / SETTINGS_FILE).is_file():
        saved = asdict(Settings.load(folder))
        wanted = asdict(settings.for_language(detect_language(articles.bodies)))
        if changed := [name for name in wanted if wanted[name] != saved[name]]:
            raise HeadselError(
                f"{folder} was trained with another {', '.join(changed)}: choose a new folder"
            )
    else:
        resume = any(folder.glob("checkpoints/checkpoint-*"))
        neural.train(articles, folder, settings, dev=parts["dev"], resume=resume, **options)
        shutil.rmtree(folder / "checkpoints")  # six times the model's size
    return Remembered(folder, device=options["device"], precision=options["precision"])


class Remembered(Neural):
    """Keeps what it wrote in its folder, so that a table can be drawn again without writing."""

    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        path = Path(self.model, f"headlines-{digest_texts(bodies)}.json")
        if not path.is_file():
            written = super().generate(bodies)
            del self._loaded  # an experiment's models would not all fit in memory
            with replacing(path) as file:
                file.write(json.dumps(written, ensure_ascii=False, indent=1).encode())
        return json.loads(path.read_bytes())

    def describe(self) -> dict[str, object]:
        settings = Settings.load(Path(self.model))
        return {name: getattr(settings, name) for name in DECODING}

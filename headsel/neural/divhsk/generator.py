"""SeqGen: several different headlines for an article."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any, Self

import torch

from headsel.common.batches import batches
from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.neural.backbone.devices import has_bfloat16, pick_device
from headsel.neural.backbone.pretrained import load_seq2seq
from headsel.neural.divhsk.decoding import Request, Writer
from headsel.neural.divhsk.settings import PRECISIONS, SETTINGS_FILE, Settings
from headsel.neural.divhsk.systems import SYSTEMS
from headsel.neural.divhsk.systems.base import System
from headsel.text.tokens import as_texts
from headsel.text.words import find_words

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Headline:
    """A generated headline, and the keywords that led to it: the theme, then its cluster's."""

    text: str
    keywords: tuple[str, ...]


class HeadlineGenerator:
    """A sequence-to-sequence model with its source of keywords. Get one from `load` or `train`."""

    def __init__(self, system: System, precision: str = "auto") -> None:
        self.model, self.tokenizer, self.settings = system.model, system.tokenizer, system.settings
        self._system, self._inputs = system, system.inputs
        # A CPU writes in float32 unless asked, so that its headlines are those of any other CPU.
        wanted = precision != "auto" or self.model.device.type == "cuda"
        self._writer = Writer(system, uses_bfloat16(self.model.device, precision) and wanted)

    @classmethod
    def load(
        cls, name: str | Path, *, device: str = "auto", precision: str = "auto", **changes: Any
    ) -> Self:
        """Load a trained folder, with `changes` to its settings, such as `seed=1`.

        Any other checkpoint, by name or folder, writes as it is, without keywords.
        """
        folder, where = Path(name), pick_device(device)
        if (folder / SETTINGS_FILE).is_file():
            settings = replace(Settings.load(folder), **changes)
        else:
            settings = Settings(system="t5-dsa", checkpoint=str(name), **changes)
            settings = settings.for_language("en")  # for the usual token limits
            logger.warning(f"{name} was not trained by headsel, so it writes without keywords")
        model, tokenizer = load_model(str(name), settings)
        system = SYSTEMS[settings.system](model.to(where), tokenizer, settings, folder)
        return cls(system, precision)

    def generate(self, bodies: Sequence[str]) -> list[list[Headline]]:
        """One headline per cluster for each article, and none for an article without words.

        The same seed gives an article the same headlines, whatever others come with it. With
        `beams`, each is the best beam of its input that the article does not have yet.
        """
        bodies, settings = as_texts(bodies, "bodies"), self.settings
        distinct = [body for body in dict.fromkeys(bodies) if find_words(body)]
        self._inputs.check_articles(distinct)
        picked = dict(zip(distinct, self._system.select(distinct), strict=True))
        self._inputs.report_cut(bodies, [picked.get(body) for body in bodies])
        writer, asked = self._writer, {}
        for body, keywords in picked.items():
            sources = islice(cycle(self._inputs.texts(body, keywords)), settings.clusters)
            asked[body] = [writer.request(body, *own) for own in enumerate(sources)]
        written = self._write(dict.fromkeys(chain(*asked.values())))

        found: dict[str, list[Headline]] = {body: [] for body in bodies}
        for body, keywords in picked.items():
            for position, request in enumerate(asked[body]):
                taken = [own.text for own in found[body] if settings.beams]
                fit = [text for text in written[request] if find_words(text) and text not in taken]
                text = fit[0] if fit else writer.insist(request, taken)
                words = keywords.theme + keywords.general[position] if keywords else ()
                found[body].append(Headline(text, words))
        return [list(found[body]) for body in bodies]

    def save(self, folder: str | Path) -> None:
        """Write a standard Hugging Face folder, with our settings and whatever gives keywords."""
        folder, settings = Path(folder), self.settings
        own = (folder / SETTINGS_FILE).is_file() or (folder / "checkpoints" / "run.json").is_file()
        if folder.is_file() or (not own and any(folder.glob("*"))):
            raise HeadselError(
                f"{folder} holds files that headsel did not write; choose a new folder"
            )
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        self._system.save(folder)
        settings.save(folder)  # last, so that it marks a complete folder

    def _write(self, requests: Collection[Request]) -> dict[Request, list[str]]:
        size = max(1, self.settings.generate_batch_size // self._writer.width)
        groups = [
            batch
            for number in range(self._system.decoders)
            for batch in batches([own for own in requests if own.decoder == number], size)
        ]
        written = (self._writer.write(batch) for batch in track(groups, "Writing headlines"))
        return dict(zip(chain(*groups), chain(*written), strict=True))


def load_model(name: str, settings: Settings, eager: bool = False) -> tuple[Any, Any]:
    eager = eager or settings.keyselect != "frozen"  # only this attention can be read
    return load_seq2seq(name, attn_implementation="eager" if eager else None)


def uses_bfloat16(device: torch.device, precision: str) -> bool:
    """Only where the hardware has it natively. Never float16, in which T5 overflows."""
    if precision not in PRECISIONS:
        raise HeadselError(f"precision must be one of {', '.join(PRECISIONS)}, not {precision!r}")
    return precision != "float32" and has_bfloat16(device)

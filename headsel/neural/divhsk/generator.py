"""SeqGen: several different headlines for an article."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import torch
from transformers import GenerationConfig

from headsel.common.batches import batches
from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.neural.backbone.devices import has_bfloat16, pick_device
from headsel.neural.backbone.pretrained import decoder_inputs, encode_once, load_seq2seq
from headsel.neural.backbone.vocabulary import blank_reserved
from headsel.neural.divhsk.sampling import Sampler, random_draws, unwritable_tokens
from headsel.neural.divhsk.settings import PRECISIONS, SETTINGS_FILE, Settings
from headsel.neural.divhsk.systems import SYSTEMS
from headsel.neural.divhsk.systems.base import System
from headsel.neural.divhsk.tokenizer import decode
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
        self._bfloat16 = uses_bfloat16(self.model.device, precision) and wanted

    @classmethod
    def load(
        cls, name: str | Path, *, device: str = "auto", precision: str = "auto", **changes: Any
    ) -> Self:
        """Load a trained folder, with `changes` to its settings, such as `seed=1`.

        Any other checkpoint, by name or folder, is sampled as it is, without keywords.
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

        The same seed gives an article the same headlines, whatever others come with it.
        """
        bodies, settings = as_texts(bodies, "bodies"), self.settings
        distinct = [body for body in dict.fromkeys(bodies) if find_words(body)]
        self._inputs.check_articles(distinct)
        picked = dict(zip(distinct, self._system.select(distinct), strict=True))
        self._inputs.report_cut(bodies, [picked.get(body) for body in bodies])
        rows = []
        for body, keywords in picked.items():
            texts = self._inputs.texts(body, keywords)
            for position in range(settings.clusters):
                words = keywords.theme + keywords.general[position] if keywords else ()
                rows.append((body, position, texts[position % len(texts)], words))

        banned = unwritable_tokens(self.tokenizer, len(self.model.get_output_embeddings().weight))
        found: dict[str, dict[int, Headline]] = {body: {} for body in bodies}
        size, count = settings.generate_batch_size, self._system.decoders
        groups = [(n, batch) for n in range(count) for batch in batches(rows[n::count], size)]
        for number, batch in track(groups, "Writing headlines"):
            draws = torch.stack([random_draws(body, at, settings) for body, at, _, _ in batch])
            with self._system.decoder(number):
                written = self._write([text for _, _, text, _ in batch], draws, banned)
            for (body, at, _, words), text in zip(batch, written, strict=True):
                found[body][at] = Headline(text, words)
        return [list(found[body].values()) for body in bodies]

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

    def _write(self, texts: list[str], draws: torch.Tensor, banned: list[int]) -> list[str]:
        device, frame = self.model.device, self.tokenizer(text_target="")["input_ids"]
        # It starts as it did in training: mBART from its language's tag, BART from </s> and <s>.
        start = decoder_inputs(self.model, torch.tensor([frame]))[0, 0].item()
        opens = frame[0] != self.tokenizer.eos_token_id
        # A checkpoint's own beams, lengths and penalties were set for some other task.
        config = GenerationConfig(
            max_new_tokens=self.settings.target_tokens,
            min_length=0,
            do_sample=False,
            num_beams=1,
            num_return_sequences=1,
            no_repeat_ngram_size=0,
            repetition_penalty=1.0,
            length_penalty=1.0,
            early_stopping=False,
            use_cache=True,
            decoder_start_token_id=start,
            forced_bos_token_id=frame[0] if opens else None,
        )
        sampler = Sampler(draws.to(device), banned, self.settings)
        with torch.autocast(device.type, torch.bfloat16, enabled=self._bfloat16):
            sources = encode_once(self.model.eval(), self._inputs.sources(texts))
            ids = self.model.generate(
                **sources, generation_config=config, logits_processor=[sampler]
            )
        decoded = decode(self.tokenizer, ids)
        # A model can still spell a reserved token out, piece by piece.
        return [" ".join(text.split()) for text in blank_reserved(self.tokenizer, decoded)]


def load_model(name: str, settings: Settings, eager: bool = False) -> tuple[Any, Any]:
    eager = eager or settings.keyselect != "frozen"  # only this attention can be read
    return load_seq2seq(name, attn_implementation="eager" if eager else None)


def uses_bfloat16(device: torch.device, precision: str) -> bool:
    """Only where the hardware has it natively. Never float16, in which T5 overflows."""
    if precision not in PRECISIONS:
        raise HeadselError(f"precision must be one of {', '.join(PRECISIONS)}, not {precision!r}")
    return precision != "float32" and has_bfloat16(device)

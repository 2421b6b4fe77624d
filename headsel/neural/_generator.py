"""SeqGen: several different headlines for an article."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import torch
from transformers import GenerationConfig

from headsel.common.progress import track
from headsel.neural._attention import AttentionReader
from headsel.neural._guide import Guide
from headsel.neural._inputs import Inputs
from headsel.neural._keyselect import AttentionKeywords
from headsel.neural._keywords import Keywords, KeywordSource
from headsel.neural._pretrained import (
    copy_model,
    encode_once,
    load_seq2seq,
    pick_device,
    uses_bfloat16,
)
from headsel.neural._sampling import Sampler, random_draws, unwritable_tokens
from headsel.neural._settings import GUIDE_FILE, SETTINGS_FILE, Settings
from headsel.neural._vocabulary import blank_reserved, report_cut
from headsel.selector import HeadlineSelector
from headsel.text.tokens import as_texts
from headsel.text.words import find_words

_ENCODER_FOLDER = "keyword-encoder"
_ROWS_PER_BATCH = 48

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Headline:
    """A generated headline, and the keywords that led to it: the theme, then its cluster's."""

    text: str
    keywords: tuple[str, ...]


class HeadlineGenerator:
    """A sequence-to-sequence model with its source of keywords. Get one from `load` or `train`."""

    def __init__(
        self,
        model: Any,
        tokenizer: Any,
        settings: Settings,
        source: KeywordSource | None,
        bfloat16: bool = False,
    ) -> None:
        self.model, self.tokenizer, self.settings = model, tokenizer, settings
        self._source, self._bfloat16 = source, bfloat16
        self._inputs = Inputs(model, tokenizer, settings)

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
            settings = settings.for_language("en")
            logger.warning(f"{name} was not trained by headsel, so it writes without keywords")
        model, tokenizer = load_model(str(name), settings)
        source: KeywordSource | None
        if settings.guide:
            source = Guide(HeadlineSelector.load(folder / GUIDE_FILE), settings)
        else:
            copy = folder / _ENCODER_FOLDER
            encoder = str(copy) if copy.is_dir() else frozen_encoder(settings)
            source = attention_source(model, tokenizer, settings, encoder, where)
        return cls(model.to(where), tokenizer, settings, source, uses_bfloat16(where, precision))

    def generate(self, bodies: Sequence[str]) -> list[list[Headline]]:
        """One headline per cluster for each article, and none for an article without words.

        The same seed gives an article the same headlines, whatever others come with it.
        """
        bodies, settings = as_texts(bodies, "bodies"), self.settings
        distinct = [body for body in dict.fromkeys(bodies) if find_words(body)]
        self._inputs.check_articles(distinct)
        chosen: Sequence[Keywords | None] = (
            self._source.select(distinct) if self._source else [None] * len(distinct)
        )
        rows, cut = [], set()
        for body, keywords in zip(distinct, chosen, strict=True):
            texts = self._inputs.texts(body, keywords)
            if self._inputs.is_cut(texts):
                cut.add(body)
            for position in range(settings.clusters):
                words = keywords.theme + keywords.general[position] if keywords else ()
                rows.append((body, position, texts[position % len(texts)], words))
        cut_count = sum(body in cut for body in bodies)
        report_cut(cut_count, len(bodies), "articles", settings.source_tokens, "source_tokens")

        banned = unwritable_tokens(self.tokenizer, len(self.model.get_output_embeddings().weight))
        found: dict[str, list[Headline]] = {body: [] for body in bodies}
        for start in track(range(0, len(rows), _ROWS_PER_BATCH), "Writing headlines"):
            batch = rows[start : start + _ROWS_PER_BATCH]
            draws = torch.stack([random_draws(body, at, settings) for body, at, _, _ in batch])
            written = self._write([text for _, _, text, _ in batch], draws, banned)
            for (body, _, _, words), text in zip(batch, written, strict=True):
                found[body].append(Headline(text, words))
        return [list(found[body]) for body in bodies]

    def save(self, folder: str | Path) -> None:
        """Write a standard Hugging Face folder, with our settings and any local keyword model."""
        folder, settings = Path(folder), self.settings
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        if isinstance(self._source, Guide):
            self._source.selector.save(folder / GUIDE_FILE)
        elif isinstance(self._source, AttentionKeywords) and settings.keyselect == "frozen":
            origin, copy = (
                Path(self._source.reader.tokenizer.name_or_path),
                folder / _ENCODER_FOLDER,
            )
            if origin.is_dir() and origin.resolve() != copy.resolve():
                copy_model(str(origin), copy)
        settings.save(folder)  # last, so that it marks a complete folder

    def _write(self, texts: list[str], draws: torch.Tensor, banned: list[int]) -> list[str]:
        device, own = self.model.device, self.model.generation_config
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
            decoder_start_token_id=own.decoder_start_token_id,
        )
        sampler = Sampler(draws.to(device), banned, self.settings)
        with torch.autocast(device.type, torch.bfloat16, enabled=self._bfloat16):
            sources = encode_once(self.model.eval(), self._inputs.sources(texts))
            ids = self.model.generate(
                **sources, generation_config=config, logits_processor=[sampler]
            )
        decoded = self.tokenizer.batch_decode(ids, skip_special_tokens=True)
        # A model can still spell a reserved token out, piece by piece.
        return [" ".join(text.split()) for text in blank_reserved(self.tokenizer, decoded)]


def load_model(name: str, settings: Settings) -> tuple[Any, Any]:
    if settings.keyselect == "shared":
        return load_seq2seq(name, attn_implementation="eager")
    return load_seq2seq(name)


def frozen_encoder(settings: Settings) -> str:
    return settings.encoder or settings.checkpoint


def attention_source(
    model: Any, tokenizer: Any, settings: Settings, encoder: str, device: torch.device
) -> AttentionKeywords | None:
    """KeySelect for a system that takes keywords. It reads as far as the generator does."""
    if not settings.uses_keywords:
        return None
    if settings.keyselect == "shared":
        reader = AttentionReader(model.get_encoder(), tokenizer, settings.source_tokens)
    else:
        reader = AttentionReader.load(encoder, device.type, max_tokens=settings.source_tokens)
    return AttentionKeywords(reader, settings)

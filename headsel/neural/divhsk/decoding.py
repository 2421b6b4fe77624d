"""From inputs to texts: by beam search, or by sampling in which each headline has its own seed."""

import hashlib
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from transformers import GenerationConfig, LogitsProcessor

from headsel.neural.backbone.pretrained import decoder_inputs, encode_once
from headsel.neural.backbone.vocabulary import SENTINEL, blank_reserved
from headsel.neural.divhsk.settings import Settings
from headsel.neural.divhsk.systems.base import System
from headsel.neural.divhsk.tokenizer import decode


class Request(NamedTuple):
    """All that decides what is written, so equal requests need writing only once."""

    decoder: int
    source: str
    seed: tuple[int, ...]  # none for beam search


class Writer:
    """Answers each request with its one sample, or with its beams, best first."""

    def __init__(self, system: System, bfloat16: bool) -> None:
        self._system, self._bfloat16 = system, bfloat16
        self._tokenizer, self._settings = system.tokenizer, system.settings
        self.width = (
            max(self._settings.beams, self._settings.clusters) if self._settings.beams else 1
        )
        self._tokens = range(len(system.model.get_output_embeddings().weight))
        self._frame = self._tokenizer(text_target="")["input_ids"]  # such as </s>

    def request(self, body: str, position: int, source: str) -> Request:
        article = int.from_bytes(hashlib.sha256(body.encode(errors="replace")).digest()[:8])
        seed = () if self._settings.beams else (self._settings.seed, position, article)
        return Request(position % self._system.decoders, source, seed)

    def write(
        self, batch: Sequence[Request], not_first: list[int] | None = None
    ) -> list[list[str]]:
        """The requests must be for one decoder."""
        model, settings, frame = self._system.model.eval(), self._settings, self._frame
        # A checkpoint's own beams, lengths and penalties were set for some other task.
        config = GenerationConfig(
            max_new_tokens=settings.target_tokens,
            min_length=0,
            do_sample=False,
            num_beams=self.width,
            num_return_sequences=self.width,
            no_repeat_ngram_size=0,
            repetition_penalty=1.0,
            length_penalty=1.0,
            early_stopping=False,
            use_cache=True,
            suppress_tokens=self._reserved,
            begin_suppress_tokens=not_first,
            # It starts as in training: mBART from its language's tag, BART from </s> and <s>.
            decoder_start_token_id=decoder_inputs(model, torch.tensor([frame]))[0, 0].item(),
            forced_bos_token_id=frame[0] if frame[0] != self._tokenizer.eos_token_id else None,
        )
        choice = [] if settings.beams else [Sampler([own.seed for own in batch], settings)]
        with (
            self._system.decoder(batch[0].decoder),
            torch.autocast(model.device.type, torch.bfloat16, enabled=self._bfloat16),
        ):
            sources = encode_once(model, self._system.inputs.sources([own.source for own in batch]))
            ids = model.generate(**sources, generation_config=config, logits_processor=choice)
        texts = self._shown(ids)
        return [texts[at : at + self.width] for at in range(0, len(texts), self.width)]

    def insist(self, request: Request, unlike: Sequence[str]) -> str:
        """Write it again, opening with a word, and with one that opens none of `unlike`."""
        # What opens a reserved token could go on to spell it, and be blanked.
        used = [*unlike, *self._tokenizer.all_special_tokens]
        banned = [
            token
            for token, text in enumerate(self._spellings)
            if not text[:1].isalnum() or any(other.startswith(text) for other in used)
        ]
        return self.write([request], banned)[0][0]

    def _shown(self, rows: torch.Tensor) -> list[str]:
        """A model can still spell a reserved token out, piece by piece."""
        texts = blank_reserved(self._tokenizer, decode(self._tokenizer, rows))
        return [" ".join(text.split()) for text in texts]

    @cached_property
    def _spellings(self) -> list[str]:
        known = min(len(self._tokens), len(self._tokenizer))
        return self._shown(torch.arange(known)[:, None])

    @cached_property
    def _reserved(self) -> list[int]:
        """Tokens that belong in no headline: <unk>, [SEP], sentinels, and rows without a token."""
        vocabulary = self._tokenizer.get_vocab()
        plain = {i for token, i in vocabulary.items() if not re.search(SENTINEL, token)}
        plain -= set(self._tokenizer.all_special_ids)
        return sorted(set(self._tokens) - plain - {*self._frame, self._tokenizer.eos_token_id})


class Sampler(LogitsProcessor):
    """Draws each row's next token, by top-k and top-p, and leaves it the only choice.

    transformers' own sampling draws from one stream for the whole batch, so an article's headlines
    would change with its neighbours.
    """

    def __init__(self, seeds: Sequence[Sequence[int]], settings: Settings) -> None:
        self._streams, self._settings = list(map(np.random.default_rng, seeds)), settings

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        settings = self._settings
        best, tokens = scores.float().topk(min(settings.top_k, scores.shape[1]))
        chances = (best / settings.temperature).softmax(dim=1)
        past_nucleus = chances.cumsum(dim=1) - chances >= settings.top_p
        past_nucleus[:, 0] = False
        mass = chances.masked_fill(past_nucleus, 0).cumsum(dim=1)
        draws = mass.new_tensor([[own.random(dtype=np.float32)] for own in self._streams])
        drawn = tokens.gather(1, (mass < draws * mass[:, -1:]).sum(dim=1, keepdim=True))
        return torch.full_like(scores, -torch.inf).scatter(1, drawn, 0.0)

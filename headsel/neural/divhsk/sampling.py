"""Top-k and top-p sampling in which every headline has its own stream of random numbers."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from transformers import LogitsProcessor

from headsel.neural.backbone.vocabulary import SENTINEL
from headsel.neural.divhsk.settings import Settings


def random_draws(body: str, position: int, settings: Settings) -> torch.Tensor:
    """One number in [0, 1) per token, fixed by the seed, the article and the headline's position.

    transformers' own sampling draws from one stream for the whole batch, so an article's headlines
    would change with its neighbours.
    """
    article = int.from_bytes(hashlib.sha256(body.encode(errors="replace")).digest()[:8])
    stream = np.random.default_rng([settings.seed, position, article])
    return torch.from_numpy(stream.random(settings.target_tokens, dtype=np.float32))


def unwritable_tokens(tokenizer: Any, vocabulary_size: int) -> list[int]:
    """Tokens that belong in no headline: <unk>, [SEP], sentinels, and rows that have no token."""
    vocabulary = tokenizer.get_vocab()
    # Targets are framed by some special tokens, such as </s>, and those must stay.
    frame = tokenizer(text_target="")["input_ids"]
    sentinel = re.compile(SENTINEL)
    banned = {i for token, i in vocabulary.items() if sentinel.search(token)}
    banned |= set(tokenizer.all_special_ids) - {*frame, tokenizer.eos_token_id}
    banned |= set(range(vocabulary_size)) - set(vocabulary.values())
    return sorted(i for i in banned if i < vocabulary_size)


class Sampler(LogitsProcessor):
    """Draws each row's next token and leaves it the only choice for greedy decoding."""

    def __init__(self, draws: torch.Tensor, banned: Sequence[int], settings: Settings) -> None:
        self._draws, self._settings, self._step = draws, settings, 0
        self._banned = torch.tensor(banned, dtype=torch.long, device=draws.device)

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        settings = self._settings
        allowed = scores.float().index_fill(1, self._banned, -torch.inf)
        best, tokens = allowed.topk(min(settings.top_k, scores.shape[1]))
        chances = (best / settings.temperature).softmax(dim=1)
        past_nucleus = chances.cumsum(dim=1) - chances >= settings.top_p
        past_nucleus[:, 0] = False
        mass = chances.masked_fill(past_nucleus, 0).cumsum(dim=1)
        point = self._draws[:, self._step, None] * mass[:, -1:]
        self._step += 1
        drawn = tokens.gather(1, (mass < point).sum(dim=1, keepdim=True))
        return torch.full_like(scores, -torch.inf).scatter(1, drawn, 0.0)

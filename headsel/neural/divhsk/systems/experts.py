"""What MixCS and MoKGE share: experts that choose words for the generator, trained by hard EM."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import BatchEncoding

from headsel.common.batches import batches
from headsel.neural.backbone.pretrained import evaluating
from headsel.neural.divhsk.keywords.picking import Keywords
from headsel.neural.divhsk.keywords.words import Splitter, Tensors, marks_of
from headsel.neural.divhsk.systems.base import Batch, Headlines, System

WIDTH = 128
_ARTICLES_AT_ONCE = 16


class Experts(nn.Module):
    """From a vector for each candidate to each expert's log-odds that a headline has it."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.experts = nn.Parameter(torch.randn(count, WIDTH))
        self.judge = nn.Sequential(nn.GELU(), nn.Linear(WIDTH, 1))
        nn.init.constant_(self.judge[-1].bias, -2)

    def forward(self, candidates: torch.Tensor) -> torch.Tensor:
        """Articles × candidates × width, to articles × experts × candidates."""
        return self.judge(candidates[:, None] + self.experts[:, None]).squeeze(3).float()


class Chooser(System, ABC):
    """The generator learns each reference from the candidates that the reference has.

    When it writes, each expert's likeliest candidates stand in for those.
    """

    takes_keywords = True

    def candidates(self, bodies: Sequence[str]) -> tuple[list[list[str]], Tensors]:
        """Each article's words to choose from, and what `log_odds` needs to score them."""
        splitter = Splitter(self.tokenizer, self.settings.source_tokens)
        return splitter.words(bodies, self.settings.stop_words)

    def summed_states(self, batch: Batch) -> torch.Tensor:
        """Articles × candidates × width: the encoder's states of each one's pieces."""
        with torch.no_grad():
            states = self.model.get_encoder()(batch["pieces"], attention_mask=batch["is_piece"])[0]
        return batch["shares"] @ states

    @abstractmethod
    def log_odds(self, batch: Batch) -> torch.Tensor:
        """Articles × experts × candidates."""

    def extras(self, bodies: Sequence[str], headlines: Headlines) -> Tensors:
        words, tensors = self.candidates(bodies)
        return tensors | marks_of(words, headlines, self.settings.language)

    def choose(self, batch: Batch) -> tuple[torch.Tensor, Sequence[Keywords]]:
        return hard_em(self.log_odds(batch), batch["marks"], batch["is_word"]), ()

    def select(self, bodies: Sequence[str]) -> list[Keywords]:
        found = []
        for group in batches(bodies, _ARTICLES_AT_ONCE):
            words, tensors = self.candidates(group)
            with evaluating(self.model):
                scores = self.log_odds(BatchEncoding(tensors).to(self.model.device)).cpu().numpy()
            for own, experts in zip(words, scores, strict=True):
                order = np.argsort(-experts[:, : len(own)], kind="stable")
                found.append(_keywords(own, np.sort(order[:, : self.settings.expert_words])))
        return found

    def prepare(self, bodies: Sequence[str], headlines: Headlines, count: int) -> list[Keywords]:
        found = []
        for body, targets in zip(bodies, headlines, strict=True):
            [words], _ = self.candidates([body])
            [marks] = marks_of([words], [targets], self.settings.language)["marks"].numpy()
            most = self.settings.expert_words
            found.append(_keywords(words, [np.flatnonzero(row)[:most] for row in marks]))
        return found


def hard_em(log_odds: torch.Tensor, marks: torch.Tensor, is_word: torch.Tensor) -> torch.Tensor:
    """Each reference trains only the expert that predicts its words best."""
    # Articles × references × experts × candidates
    said, wanted = torch.broadcast_tensors(log_odds[:, None], marks[:, :, None])
    losses = (
        binary_cross_entropy_with_logits(said, wanted, reduction="none") * is_word[:, None, None]
    )
    return (losses.sum(dim=3).amin(dim=2) / is_word.sum(dim=1, keepdim=True).clamp(min=1)).mean()


def _keywords(words: list[str], chosen: Iterable[Iterable[int]]) -> Keywords:
    return Keywords((), tuple(tuple(words[place] for place in own) for own in chosen))

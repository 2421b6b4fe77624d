"""MoKGE, after Yu et al. 2022: experts choose among the concepts that lie near an article."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn

from headsel.neural.divhsk.keywords.graph import RELATIONS, Graph
from headsel.neural.divhsk.keywords.words import Tensors, padded
from headsel.neural.divhsk.systems.base import Batch
from headsel.neural.divhsk.systems.experts import WIDTH, Chooser, Experts

_HOPS = 2
_PIECES = 4  # of a concept, at most


class GraphNetwork(nn.Module):
    """A relational graph network: a concept hears from its neighbours, through each relation."""

    def __init__(self, width: int, experts: int) -> None:
        super().__init__()
        self.enter = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, WIDTH))
        self.distance = nn.Embedding(_HOPS + 1, WIDTH)
        self.relations = nn.ModuleList(nn.Embedding(2 * RELATIONS, WIDTH) for _ in range(_HOPS))
        self.layers = nn.ModuleList(nn.Linear(2 * WIDTH, WIDTH) for _ in range(_HOPS))
        self.experts = Experts(experts)

    def forward(
        self, vectors: torch.Tensor, hops: torch.Tensor, edges: torch.Tensor
    ) -> torch.Tensor:
        states = (self.enter(vectors) + self.distance(hops)).flatten(0, 1).float()
        heads, kinds, tails = edges.T
        degrees = states.new_zeros(len(states)).index_add(0, tails, states.new_ones(len(tails)))
        for relation, layer in zip(self.relations, self.layers, strict=True):
            heard = torch.zeros_like(states).index_add(0, tails, states[heads] * relation(kinds))
            both = torch.cat([states, heard / degrees.clamp(min=1)[:, None]], dim=1)
            states = states + layer(both).relu()
        return self.experts(states.unflatten(0, hops.shape))


class MoKGE(Chooser):
    """The article's words are matched to a knowledge graph, and widened by two hops.

    A concept starts as the mean of its pieces: in the article's context if the article has it.
    """

    def open(self, saved: Path | None) -> None:
        self._graph = Graph.open(self.settings, saved)
        width = self.model.get_input_embeddings().embedding_dim
        self._network = GraphNetwork(2 * width, self.settings.clusters)
        self.attach(self._network)

    def save(self, folder: Path) -> None:
        self._graph.save(folder)

    def candidates(self, bodies: Sequence[str]) -> tuple[list[list[str]], Tensors]:
        words, read = super().candidates(bodies)
        near = [self._graph.around(own, _HOPS) for own in words]
        size = max(1, *(len(graph.concepts) for graph in near))
        spelled = torch.full((len(near), size, _PIECES), -1)
        shares = torch.zeros(len(near), size, read["shares"].shape[2])
        edges = []
        for row, graph in enumerate(near):
            for place, concept in enumerate(graph.concepts):
                pieces = self.tokenizer.encode(concept, add_special_tokens=False)[:_PIECES]
                spelled[row, place, : len(pieces)] = torch.tensor(pieces)
            shares[row, : len(graph.matched)] = read["shares"][row, graph.matched]
            edges += [(row * size + a, kind, row * size + b) for a, kind, b in graph.edges]
        return [graph.concepts for graph in near], read | {
            "shares": shares,
            "spelled": spelled,
            "hops": padded([graph.hops for graph in near]),
            "edges": torch.tensor(edges, dtype=torch.long).reshape(-1, 3),
        }

    def log_odds(self, batch: Batch) -> torch.Tensor:
        spelled = batch["spelled"]
        pieces = self.model.get_input_embeddings()(spelled.clamp(min=0)).detach()
        halves = (pieces * (spelled >= 0)[..., None]).sum(dim=2), self.summed_states(batch)
        vectors = torch.cat([nn.functional.normalize(own.float(), dim=2) for own in halves], dim=2)
        return self._network(vectors, batch["hops"], batch["edges"])

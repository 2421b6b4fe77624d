"""A knowledge graph of single words, and the part of it that lies around an article."""

import csv
import gzip
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from headsel.errors import HeadselError
from headsel.neural.divhsk.keywords.triples import Triple, read_triples
from headsel.neural.divhsk.settings import Settings
from headsel.text.analyzer import preprocessing_for
from headsel.text.preprocessing import default_stop_words, early_normaliser
from headsel.text.words import fold

GRAPH_FILE = "graph.tsv.gz"
RELATIONS = 48  # ConceptNet has about 40; any more than this share the last number
_NEW_CONCEPTS = 40  # at each hop: those that the most concepts lead to


class Subgraph(NamedTuple):
    concepts: list[str]  # the article's own come first, as it spells them
    matched: list[int]  # for each of those, its place among the article's words
    hops: list[int]
    edges: list[tuple[int, int, int]]  # head, relation and tail, in both directions


class Graph:
    """A word finds the concept that is spelled like it, or else the first with its stem."""

    def __init__(self, triples: Iterable[Triple], language: str) -> None:
        self._triples = list(dict.fromkeys(triples))
        rules = preprocessing_for(None, language)
        self._rules = replace(
            rules, stop_words=default_stop_words(language), normaliser=early_normaliser(language)
        )
        kinds: dict[str, int] = {}
        self._edges: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for head, relation, tail in self._triples:
            kinds.setdefault(relation, min(len(kinds), RELATIONS - 1))
            self._edges[head].append((kinds[relation], tail))
        for head, relation, tail in self._triples:
            self._edges[tail].append((RELATIONS + kinds[relation], head))
        concepts = sorted(self._edges, key=len, reverse=True)
        self._by_stem = dict(zip(self._rules.stems(concepts), concepts, strict=True))

    @classmethod
    def open(cls, settings: Settings, saved: Path | None) -> Self:
        """The copy in a trained folder, or for a new run the file that the settings name."""
        if not saved and not settings.graph:
            what = "related" if settings.related else settings.system
            raise HeadselError(f"{what} needs a knowledge graph: name its file with --graph")
        path = saved / GRAPH_FILE if saved else Path(settings.graph)
        graph = cls(read_triples(path, settings.language), settings.language)
        if not graph._triples:
            raise HeadselError(
                f"{path} links no two single words of this language ({settings.language}): give "
                "ConceptNet's assertions, or rows of a head, a relation and a tail"
            )
        return graph

    def save(self, folder: Path) -> None:
        with gzip.open(folder / GRAPH_FILE, "wt", 1, encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t").writerows(
                [("head", "relation", "tail"), *self._triples]
            )

    def related(self, word: str, count: int) -> list[str]:
        """Its first neighbours in the file's order, but for other forms of the word itself."""
        near = list(dict.fromkeys(tail for _, tail in self._edges.get(self._concept(word), [])))
        own, *stems = self._rules.stems([fold(word), *near])
        return [other for other, stem in zip(near, stems, strict=True) if stem != own][:count]

    def around(self, words: Sequence[str], hops: int) -> Subgraph:
        matched: dict[str, int] = {}
        for place, concept in enumerate(map(self._concept, words)):
            if concept:
                matched.setdefault(concept, place)
        distance, edge = dict.fromkeys(matched, 0), list(matched)
        for hop in range(1, hops + 1):
            reached = Counter(
                tail
                for head in edge
                for tail in dict.fromkeys(tail for _, tail in self._edges[head])
                if tail not in distance and tail not in self._rules.stop_words
            )
            edge = [concept for concept, _ in reached.most_common(_NEW_CONCEPTS)]
            distance |= dict.fromkeys(edge, hop)
        at = {concept: place for place, concept in enumerate(distance)}
        edges = [(at[a], kind, at[b]) for a in at for kind, b in self._edges[a] if b in at]
        shown = [words[matched[concept]] if concept in matched else concept for concept in at]
        return Subgraph(shown, list(matched.values()), list(distance.values()), edges)

    def _concept(self, word: str) -> str:
        folded = fold(word)
        if folded in self._edges:
            return folded
        return self._by_stem.get(self._rules.stems([folded])[0], "")

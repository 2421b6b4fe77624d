"""A knowledge graph of single words: reading one, and finding the part around an article."""

import csv
import gzip
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Self

from headsel.common.limits import MAX_ARTICLE_CHARACTERS
from headsel.corpora.streams import read_chunks, split_lines
from headsel.errors import HeadselError
from headsel.neural._settings import Settings
from headsel.text.analyzer import preprocessing_for
from headsel.text.words import WORD, fold

GRAPH_FILE = "graph.tsv.gz"
RELATIONS = 48  # ConceptNet has about 40; any more than this share the last number
_NEW_CONCEPTS = 40  # at each hop: those that the most concepts lead to
_HEADERS = {"head", "subject", "source", "start", "from"}

Triple = tuple[str, str, str]


class Subgraph(NamedTuple):
    concepts: list[str]  # the article's own come first, as it spells them
    matched: list[int]  # for each of those, its place among the article's words
    hops: list[int]
    edges: list[tuple[int, int, int]]  # head, relation and tail, in both directions


class Graph:
    """A word finds the concept that is spelled like it, or else the first with its stem."""

    def __init__(self, triples: Iterable[Triple], language: str) -> None:
        self._triples = list(dict.fromkeys(triples))
        self._rules = preprocessing_for(None, language)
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


def read_triples(path: Path, language: str) -> Iterator[Triple]:
    """From ConceptNet's assertions or plain triples, the links between two single words.

    Lines above the first triple are taken for a title. Below it, any other line is an error.
    """
    if not path.is_file():
        raise HeadselError(f"there is no knowledge graph file {path}")
    lines = enumerate(split_lines(read_chunks(path), str(path), MAX_ARTICLE_CHARACTERS), 1)
    filled = ((n, line) for n, line in lines if line.strip(" \t,;|") and not line.startswith("#"))
    opening = list(islice(filled, 20))
    separator = max("\t,;| ", key=lambda s: sum(_is_link(_cells(line, s)) for _, line in opening))
    begun = False
    for number, line in chain(opening, filled):
        if not _is_link(cells := _cells(line, separator)):
            if begun:
                raise HeadselError(f"{path}, line {number}: expected a head, a relation and a tail")
            continue
        if cells[1].startswith("/r/") and len(cells) > 3:  # its own address comes first
            cells = [cells[2], cells[1], cells[3]]
        if begun or cells[0].lower() not in _HEADERS or not _is_header(cells):
            head, tail = _word(cells[0], language), _word(cells[2], language)
            if head and tail and head != tail:
                yield head, cells[1].lower().removeprefix("/r/"), tail
        begun = True


def _cells(line: str, separator: str) -> list[str]:
    if line.startswith("/a/") and "\t" in line:  # ConceptNet, whose last cell is unquoted JSON
        return line.split("\t")[:4] if separator == "\t" else []
    try:
        return [cell.strip() for cell in next(csv.reader([line.strip()], delimiter=separator))]
    except csv.Error:
        return []


def _is_link(cells: list[str]) -> bool:
    return len(cells) >= 3 and all(cells[:3])


def _is_header(cells: list[str]) -> bool:
    return cells[2].lower() in ("tail", "object", "target", "end", "to")


def _word(concept: str, language: str) -> str:
    """Empty for a phrase, or for another language's concept.

    >>> _word("/c/en/Rain/n", "en"), _word("/c/fr/pluie", "en"), _word("acid_rain", "en")
    ('rain', '', '')
    """
    if concept.startswith("/c/"):
        if not concept.startswith(f"/c/{language}/"):
            return ""
        concept = concept.split("/")[3]
    return fold(concept) if WORD.fullmatch(concept) else ""

"""Reading a knowledge graph's file."""

import csv
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from headsel.common.limits import MAX_ARTICLE_CHARACTERS
from headsel.corpora.streams import read_chunks, split_lines
from headsel.errors import HeadselError
from headsel.text.words import WORD, fold

Triple = tuple[str, str, str]
_HEADS = {"head", "subject", "source", "start", "from"}
_RELATIONS = {"relation", "rel", "predicate", "label", "type"}
_TAILS = {"tail", "object", "target", "end", "to"}


def read_triples(path: Path, language: str) -> Iterator[Triple]:
    """From ConceptNet's assertions or plain triples, the links between two single words.

    Lines above the first triple are taken for a title. Below it, any other line is an error.
    """
    if not path.is_file():
        raise HeadselError(f"there is no knowledge graph file {path}")
    lines = enumerate(split_lines(read_chunks(path), str(path), MAX_ARTICLE_CHARACTERS), 1)
    filled = ((n, line) for n, line in lines if line.strip(" \t,;|") and not line.startswith("#"))
    opening = list(islice(filled, 20))
    separator = max("\t,;| ", key=lambda s: sum(len(_cells(line, s)) >= 3 for _, line in opening))
    columns: list[int] = []  # of the head, the relation and the tail
    for number, line in chain(opening, filled):
        cells = _cells(line, separator)
        if not columns and len(cells) >= 3:
            named = _named_columns(cells)
            # In ConceptNet an assertion's own address comes first, and then its relation.
            columns = named or ([2, 1, 3] if cells[0].startswith("/a/") else [0, 1, 2])
            if named:
                continue
        if not columns:
            continue
        if len(cells) <= max(columns):
            raise HeadselError(f"{path}, line {number}: expected a head, a relation and a tail")
        head, relation, tail = (cells[column] for column in columns)
        if (head := _word(head, language)) and (tail := _word(tail, language)) and head != tail:
            yield head, relation.lower().removeprefix("/r/"), tail


def _cells(line: str, separator: str) -> list[str]:
    """Those that are not empty."""
    if line.startswith("/a/") and "\t" in line:  # ConceptNet, whose last cell is unquoted JSON
        return line.split("\t")[:4] if separator == "\t" else []
    try:
        return list(filter(None, map(str.strip, next(csv.reader([line], delimiter=separator)))))
    except csv.Error:
        return []


def _named_columns(cells: list[str]) -> list[int]:
    """Empty unless this is a header, which may put the columns in any order."""
    names = [cell.lower() for cell in cells]
    head, relation, tail = (
        next((place for place, name in enumerate(names) if name in known), -1)
        for known in (_HEADS, _RELATIONS, _TAILS)
    )
    return [head, relation, tail] if min(head, relation, tail) >= 0 else []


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

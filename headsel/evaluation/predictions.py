"""Another system's output: reading it, and lining it up with a corpus."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from headsel.common import limits
from headsel.corpora import Corpus
from headsel.corpora.cells import as_text
from headsel.corpora.columns import Columns
from headsel.corpora.formats import delimited
from headsel.corpora.records import Record, listing
from headsel.corpora.sources import read_path
from headsel.corpora.streams import (
    StrPath,
    display_name,
    is_standard_input,
    read_chunks,
    split_lines,
)
from headsel.errors import HeadselError
from headsel.text.markup import to_plain_text

# The usual names of the column, as `_plain` writes them. An earlier tier is the likelier one.
_WORD_LISTS = {"words", "keywords", "predictedwords"}
_USUAL_NAMES = [
    {"prediction", "predictions", "predicted", "pred", "predictedheadline", "predictedtitle"}
    | {"generated", "generatedheadline", "generatedtitle", "output", "outputs", "headlines"}
    | {"hyp", "hyps", "hypothesis", "hypotheses", "preds", "generatedtext", "modeloutput"}
    | _WORD_LISTS,
    {"headline", "title", "heading"},
    {"text"},
]
_TEXT_EXTENSIONS = {"", ".txt", ".text", ".hyp", ".out", ".pred"}
_NO_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class Predictions:
    """For each article a list of its texts, best first. Without `ids`, order matches them up."""

    texts: Sequence[Sequence[str]]
    ids: Sequence[str] | None = None
    are_headlines: bool = True  # not lists of words, whose order means nothing
    source: str = "the system"
    rivals: Sequence[str] = ()  # other columns, where the one that was read could be a corpus's
    other_ids: Callable[[], Sequence[str]] = list  # of all the rows that it may have been made for

    def __post_init__(self) -> None:
        if any(isinstance(own, str) for own in self.texts):
            raise HeadselError(f"{self.source} must give a list of texts for each article")

    @property
    def best(self) -> list[str]:
        """Each article's first text, or an empty one."""
        return [own[0] if own else "" for own in self.texts]

    def aligned(self, scored: list[str], *wider: Sequence[str]) -> Self:
        """Those for the articles whose ids are `scored`, in that order.

        A file may also cover articles that are not scored: one of the `wider` lists of ids.
        """
        if self.ids == scored or (self.ids is None and self._fits(len(scored))):
            return replace(self, texts=self.texts[: len(scored)], ids=scored)
        problem = f"{self.source} has {len(self.texts):,} predictions for {len(scored):,} articles"
        wider += (self.other_ids(),)
        if self.ids is None:
            if not (
                fitting := max((ids for ids in wider if self._fits(len(ids))), key=len, default=())
            ):
                raise HeadselError(f"{problem}; give one for each, or choose them with --split")
            return replace(self, ids=fitting, texts=self.texts[: len(fitting)]).aligned(
                scored, fitting
            )

        for owner, ids in ((self.source, self.ids), ("the corpus", scored)):
            if repeated := [name for name, count in Counter(ids).items() if count > 1]:
                raise HeadselError(f"{problem}, and {owner} repeats the id {listing(repeated, 3)}")
        text_of = dict(zip(self.ids, self.texts, strict=True))
        if missing := [name for name in scored if name not in text_of]:
            raise HeadselError(
                f"{problem}, and none for the id {listing(missing, 3)} (its ids: "
                f"{listing(self.ids, 3)}); give one for each, or choose the articles with --split"
            )
        if unknown := set(text_of).difference(scored, *wider):
            notice = "%s; those for ids that the corpus lacks are not scored: %s"
            logging.getLogger(__name__).warning(notice, problem, listing(sorted(unknown), 3))
        return replace(self, texts=[text_of[name] for name in scored], ids=scored)

    def check_column(self, articles: Corpus) -> None:
        """Refuse, once aligned, texts from a guessed column that turns out to be the corpus's."""
        if not self.rivals:
            return
        own = zip(map(_plain, self.best), articles.references, articles.bodies, strict=True)
        same = (text.endswith(tuple(map(_plain, [*known, body]))) for text, known, body in own)
        if 2 * sum(same) > len(articles):
            raise HeadselError(
                f"{self.source} repeats the corpus's own text; say which of its columns has the "
                f"predictions, such as {listing(self.rivals)}, with --prediction-column"
            )

    def _fits(self, n_articles: int) -> bool:
        """Blank lines past the last article are not predictions."""
        return len(self.texts) >= n_articles and not "".join(self.best[n_articles:]).strip()


def read_predictions(
    path: StrPath,
    input_format: str | None = None,
    column: str | None = None,
    id_column: str | None = None,
) -> Predictions:
    """Read a table, the JSON Lines that headsel writes, or text with one prediction a line."""
    name, columns = display_name(path), _PredictionColumns(column)
    if input_format is None and is_standard_input(path):
        input_format = "jsonl"
    extension = Path(name.lower().removesuffix(".gz")).suffix
    if Path(path).is_dir():
        raise HeadselError(f"{name} is a folder; give one file with a prediction for each article")
    if input_format != "txt" and (input_format or extension not in _TEXT_EXTENSIONS):
        if extension == ".csv" and input_format is None and _has_one_column(path, columns):
            # Where Excel separates cells by semicolons, it leaves their commas unquoted.
            records = delimited.read_table(read_chunks(path), name, columns, _NO_SEPARATOR)
        else:
            records = read_path(path, input_format, columns)
        return _from_records(records, columns, id_column, name)

    lines = list(split_lines(read_chunks(path), name, limits.MAX_ARTICLE_CHARACTERS))
    if input_format is None and "".join(lines[:1]).lstrip().startswith(('{"', "[{", '["')):
        return read_predictions(path, "json", column, id_column)
    if input_format is None and delimited.opens_with_header("\n".join(lines[:50]), columns):
        return read_predictions(path, "tsv", column, id_column)  # Excel's "Unicode Text"
    return Predictions([[to_plain_text(line)] for line in lines], source=name)


class _PredictionColumns(Columns):
    """Lets the readers know a header by its column of predictions, as they do by a body."""

    def __init__(self, column: str | None) -> None:
        super().__init__(body=column or "prediction")
        self._chosen = column
        self._names = _USUAL_NAMES if column is None else [{_plain(column)}]

    def roles(self, names: Iterable[object]) -> set[str]:
        names = list(names)
        return super().roles(names) | ({"body"} if self._likeliest(names) else set())

    def prediction(self, names: Sequence[str], source: str) -> tuple[str, list[str]]:
        """The column to read and, if a corpus could have its name, the others that it may be."""
        found = self._likeliest(names)
        if "headlines" in map(_plain, found):  # `neural generate` adds the keywords behind them
            found = [name for name in found if _plain(name) not in _WORD_LISTS]
        if len(found) == 1:
            is_guess = not self._chosen and (Columns().roles(found) or _plain(found[0]) == "output")
            others = [name for name in names if is_guess and not Columns().roles([name])]
            if others and _plain(found[0]) not in self._names[0]:  # it may hold the real headlines
                logging.getLogger(__name__).warning(
                    "%s: reading the predictions from %s, not %s; --prediction-column changes that",
                    *(source, listing(found), listing(others)),
                )
            return found[0], others
        if found:
            cause = f"the predictions could be any of {listing(found)}"
        else:
            wanted = f"'{self._chosen}'" if self._chosen else "such as 'prediction' or 'words'"
            cause = f"no column {wanted} (its columns: {listing(names)})"
        raise HeadselError(f"{source}: {cause}; choose with --prediction-column")

    def _likeliest(self, names: Sequence[Any]) -> list[str]:
        tiers = ([name for name in names if _plain(name) in tier] for tier in self._names)
        return next(filter(None, tiers), [])


def _has_one_column(path: StrPath, columns: Columns) -> bool:
    first_line = next(read_chunks(path), "").partition("\n")[0]
    return "body" in columns.roles([first_line]) and not set(first_line) & set(",;\t|")


def _from_records(
    records: Iterator[Record], columns: _PredictionColumns, id_column: str | None, source: str
) -> Predictions:
    rows = list(records)
    for row in rows:
        if row.error:
            raise HeadselError(row.error)
    if not rows:
        raise HeadselError(f"{source} has no predictions: it is empty, or has only a header")
    names = list(dict.fromkeys(name for row in rows for name in row.fields))
    column, rivals = columns.prediction(names, source)
    id_key = Columns(id=id_column).find("id", names, source) or columns.find("id", names, source)
    are_headlines = _are_headlines(_plain(column), [row.fields.get(column) for row in rows])
    texts, ids = [], []
    for place, fields, _ in rows:
        value: Any = fields.get(column)
        own = (
            [value]
            if not _is_list(value)
            else value
            if are_headlines
            else [list(map(_word, value))]
        )
        try:
            texts.append([to_plain_text(as_text(text)) for text in own])
            ids.append(as_text(fields.get(id_key or "")).strip())
        except ValueError as error:
            raise HeadselError(f"{place}: expected a text or a list of words: {error}") from error
        if id_key and not ids[-1]:
            ids[-1] = str(len(ids))  # as in a corpus
    return Predictions(texts, ids if id_key else None, are_headlines, source, rivals)


def _are_headlines(column: str, cells: Sequence[Any]) -> bool:
    """Where the name doesn't say, a list holds words unless its items are longer than phrases."""
    if column in {"headlines", *_WORD_LISTS} or not any(map(_is_list, cells)):
        return column not in _WORD_LISTS
    items = [item for cell in cells if _is_list(cell) for item in cell]
    return 2 * sum(isinstance(item, str) and len(item.split()) > 3 for item in items) > len(items)


def _word(item: Any) -> Any:
    """Keyword tools give a word alone, as {"word": …}, or in a pair with its score."""
    if isinstance(item, Mapping):
        return item.get("word", item)
    return item[0] if _is_list(item) and len(item) == 2 else item


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _plain(name: object) -> str:
    return "".join(filter(str.isalnum, str(name))).casefold() or str(name)

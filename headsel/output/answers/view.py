"""An answer as a record, and the one way that a stream of answers is written."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from itertools import chain, islice
from typing import Any

from headsel.answers import Answer
from headsel.corpora import Article
from headsel.corpora.streams import is_standard_input
from headsel.languages import UNDETERMINED
from headsel.output.escaping import escape_terminal, json_line
from headsel.output.tables import Cell, csv_line


def record(answer: Answer, fields: Iterable[str], explain: bool = False) -> dict[str, Any]:
    """These parts of an answer as plain data, for JSON Lines and the HTTP API alike.

    Where reading changed the body, the record also has the `text` that its spans count in.
    """
    keys = ["word", "score", "spans", *["reasons"] * explain]
    parts: dict[str, Callable[[], object]] = {
        "language": lambda: None if answer.language == UNDETERMINED else answer.language,
        "words": lambda: [{key: getattr(word, key) for key in keys} for word in answer.words],
        "phrases": lambda: list(map(asdict, answer.phrases)),
        "headlines": lambda: answer.headlines,
        "drafts": lambda: list(map(asdict, answer.drafts)),
        "headline": lambda: answer.article.headline,
        "findings": lambda: list(map(asdict, answer.findings)),
        "risk": lambda: answer.risk,
        "checks": lambda: list(answer.checks),
        "notices": lambda: [notice._asdict() for notice in answer.notices],
    }
    text = {"text": answer.article.body} if answer.article.converted else {}
    return {name: parts[name]() for name in fields} | text


def title(article: Article) -> str:
    return "Standard input" if is_standard_input(article.id) else f"Article {article.id}"


class View:
    """What a command shows of each answer. Ids, bad records and escaping are seen to here.

    Attributes:
        fields: the keys of its JSON Lines, from `record`.
        columns: the headings of its CSV.
        caveat: what a reader must be told once, whatever the answers.
        sorts: whether its table waits for the last answer.
        explain: whether words come with their reasons.
    """

    fields: tuple[str, ...]
    columns: tuple[str, ...]
    caveat = ""
    sorts = explain = False

    def write(
        self,
        answers: Iterable[Answer],
        output_format: str,
        errors: bool = False,
        live: bool = False,
    ) -> Iterator[str]:
        """The output in pieces, an answer at a time. `errors` adds a column to a CSV.

        `live` says that the answers are a feed's, which may never end.
        """
        rest = iter(answers)
        # Take the first now, so that input which can't be read at all leaves no stray header.
        answers = chain(list(islice(rest, 1)), rest)
        if output_format == "html":
            return self.page(answers)
        writers = {
            "table": map(escape_terminal, self.text(answers, live)),
            "jsonl": map(self._json_line, answers),
            "csv": self._csv(answers, errors),
        }
        return (f"{line}\n" for line in writers[output_format])

    def text(self, answers: Iterable[Answer], live: bool) -> Iterator[str]:
        """For a terminal. By default, each answer's `lines`."""
        for place, answer in enumerate(answers):
            article = answer.article
            skipped = [title(article), f"     Skipped: {article.error}"]
            yield from [""] * bool(place)
            yield from skipped if article.error else self.lines(answer)

    def lines(self, answer: Answer) -> Iterable[str]:
        """For a terminal, with its title. None is wrapped, so a headline can be copied whole."""
        raise NotImplementedError

    def rows(self, answer: Answer) -> list[list[Cell]]:
        """For a CSV, under `columns`."""
        raise NotImplementedError

    def extras(self, answer: Answer) -> dict[str, Any]:
        """The keys that only some of its JSON Lines have."""
        return {}

    def page(self, answers: Iterable[Answer]) -> Iterator[str]:
        raise NotImplementedError

    def _json_line(self, answer: Answer) -> str:
        if answer.article.error:
            return json_line({"id": answer.article.id, "error": answer.article.error})
        fields = *self.fields, "language"
        found = record(answer, fields, self.explain)
        return json_line({"id": answer.article.id, **found, **self.extras(answer)})

    def _csv(self, answers: Iterable[Answer], errors: bool) -> Iterator[str]:
        """Every article has a row, so that the result lines up with the file that it came from."""
        yield csv_line(["id", *self.columns, *["error"] * errors])
        for answer in answers:
            error = answer.article.error or answer.error
            for row in self.rows(answer) or [[""] * len(self.columns)]:
                yield csv_line([answer.article.id, *row, *[error] * errors])

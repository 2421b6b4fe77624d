"""Articles and their draft headlines as text, one article at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from headsel.answers import Answer
from headsel.checking import written_length
from headsel.checking.checker import CAVEAT
from headsel.output.findings import finding_cells, finding_lines, listing
from headsel.output.passages import Passages
from headsel.output.selection import article_line, begun, title
from headsel.output.tables import csv_line

_NO_DRAFT = "No draft: the article has no statement that makes a headline of this length."


def write_drafts(
    answers: Iterable[Answer], output_format: str, errors: bool = False
) -> Iterator[str]:
    """The pieces of the output, as "table", "jsonl", "csv" or "html". `errors` adds a column."""
    answers = begun(answers)
    if output_format == "html":
        return _page(answers)
    writers = {
        "table": _table(answers),
        "jsonl": _json_lines(answers),
        "csv": _csv(answers, errors),
    }
    return (f"{line}\n" for line in writers[output_format])


def _table(answers: Iterable[Answer]) -> Iterator[str]:
    def rows(answer: Answer) -> Iterator[str]:
        passages = Passages(answer.article.body)
        for place, draft in enumerate(answer.drafts, 1):
            yield f"{place:>3}  {draft.text}"
            yield from finding_lines(draft.findings, passages)
        if not answer.drafts:
            yield f"     {_NO_DRAFT if answer.words else '(no words to draft from)'}"

    return listing(answers, rows)


def _json_lines(answers: Iterable[Answer]) -> Iterator[str]:
    for answer in answers:
        record: dict[str, object] = {
            "headlines": answer.headlines,
            "drafts": list(map(asdict, answer.drafts)),
            "phrases": list(map(asdict, answer.phrases)),
        }
        yield article_line(answer.article, record)


def _csv(answers: Iterable[Answer], errors: bool) -> Iterator[str]:
    """A row for each draft. An article with none still has a row."""
    yield csv_line(["id", "rank", "headline", "score", "warnings", "hints", *["error"] * errors])
    for answer in answers:
        name, error = answer.article.id, [answer.article.error] * errors
        for rank, draft in enumerate(answer.drafts, 1):
            cells = finding_cells(draft.findings)
            yield csv_line([name, rank, draft.text, draft.score, *cells, *error])
        if not answer.drafts:
            yield csv_line([name, *[""] * 5, *error])


def _page(answers: Iterable[Answer]) -> Iterator[str]:
    from headsel.output.html import generate

    return generate(
        "suggest.html.j2",
        answers=answers,
        caveat=CAVEAT,
        no_draft=_NO_DRAFT,
        title=title,
        passages_of=Passages,
        written_length=written_length,
    )

"""Headlines and what the check found in them, as text, one article at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict

from headsel.answers import Answer
from headsel.checking import Finding
from headsel.checking.checker import CAVEAT
from headsel.output.escaping import escape_terminal
from headsel.output.passages import Passages
from headsel.output.selection import article_line, begun, skipped, title
from headsel.output.tables import csv_line


def write_findings(
    answers: Iterable[Answer], output_format: str, errors: bool = False
) -> Iterator[str]:
    """The lines of the output, as "table", "jsonl" or "csv". `errors` adds a column."""
    answers = begun(answers)
    writers = {
        "table": _table(answers),
        "jsonl": _json_lines(answers),
        "csv": _csv(answers, errors),
    }
    return (f"{line}\n" for line in writers[output_format])


def listing(answers: Iterable[Answer], rows: Callable[[Answer], Iterable[str]]) -> Iterator[str]:
    """For a terminal: each article's rows, then what the check cannot tell.

    No line is wrapped, so that a headline can be copied whole.
    """
    notes: dict[str, None] = {}
    for answer in answers:
        lines = [f"     {skipped(answer.article)}"] if answer.article.error else rows(answer)
        yield from map(escape_terminal, [title(answer.article), *lines, ""])
        notes |= dict.fromkeys([CAVEAT, *(notice.message for notice in answer.notices)])
    yield from map(escape_terminal, notes)


def finding_lines(findings: Iterable[Finding], passages: Passages) -> Iterator[str]:
    for finding in findings:
        yield f"     {finding.level}: {finding.message}"
        yield from (f"       > {sentence}" for sentence in _quotes(finding, passages))


def finding_cells(findings: Sequence[Finding]) -> list[str]:
    """The `warnings` and `hints` of a CSV row."""
    levels = "warning", "hint"
    return [" | ".join(f.message for f in findings if f.level == level) for level in levels]


def _quotes(finding: Finding, passages: Passages) -> list[str]:
    return ["".join(text for text, _ in passage) for passage in passages.pointed_at(finding)]


def _table(answers: Iterable[Answer]) -> Iterator[str]:
    def rows(answer: Answer) -> list[str]:
        found = list(finding_lines(answer.findings, Passages(answer.article.body)))
        return [f"  {answer.article.headline or '(no headline)'}", *(found or ["     no findings"])]

    return listing(answers, rows)


def _json_lines(answers: Iterable[Answer]) -> Iterator[str]:
    for answer in answers:
        article, findings = answer.article, list(map(asdict, answer.findings))
        yield article_line(article, {"headline": article.headline, "findings": findings})


def _csv(answers: Iterable[Answer], errors: bool) -> Iterator[str]:
    """A row for each article, so that the result lines up with the file that it came from."""
    yield csv_line(["id", "headline", "kinds", "warnings", "hints", *["error"] * errors])
    for answer in answers:
        article, kinds = answer.article, " ".join(dict.fromkeys(f.kind for f in answer.findings))
        row = [article.id, article.headline, kinds, *finding_cells(answer.findings)]
        yield csv_line(row + [article.error] * errors)

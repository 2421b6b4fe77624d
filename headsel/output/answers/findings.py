"""What `check` shows: each headline, and what was found in it."""

from collections.abc import Iterable, Iterator, Sequence

from headsel.answers import Answer
from headsel.checking import Finding
from headsel.checking.findings import CAVEAT
from headsel.output.answers.passages import Passages
from headsel.output.answers.view import View, title
from headsel.output.tables import Cell


class FindingsView(View):
    fields = "headline", "findings", "risk", "checks"
    columns = "headline", "kinds", "warnings", "hints"
    caveat = CAVEAT

    def lines(self, answer: Answer) -> list[str]:
        article = answer.article
        found = list(finding_lines(answer.findings, Passages(article.body))) or ["     no findings"]
        return [title(article), f"  {article.headline or '(no headline)'}", *found]

    def rows(self, answer: Answer) -> list[list[Cell]]:
        kinds = " ".join(dict.fromkeys(finding.kind for finding in answer.findings))
        return [[answer.article.headline, kinds, *finding_cells(answer.findings)]]


def finding_lines(findings: Iterable[Finding], passages: Passages) -> Iterator[str]:
    for finding in findings:
        yield f"     {finding.level}: {finding.message}"
        for passage in passages.pointed_at(finding):
            yield "       > " + "".join(text for text, _ in passage)


def finding_cells(findings: Sequence[Finding]) -> list[str]:
    """The `warnings` and `hints` of a CSV row."""
    levels = "warning", "hint"
    return [" | ".join(f.message for f in findings if f.level == level) for level in levels]

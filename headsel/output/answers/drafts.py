"""What `suggest` shows: any generator's headlines for each article, with their findings."""

from collections.abc import Iterable, Iterator
from typing import Any

from headsel.answers import Answer
from headsel.checking import Rules
from headsel.checking.findings import CAVEAT, which_ran
from headsel.output.answers.findings import finding_cells, finding_lines
from headsel.output.answers.passages import Passages, unquoted
from headsel.output.answers.view import View, record, title
from headsel.output.tables import Cell

_OWN = "no-draft", "chat-", "generator"  # how the kinds of a generator's notices start


class DraftsView(View):
    fields = "headlines", "drafts", "phrases", "checks"
    columns = "rank", "headline", "score", "warnings", "hints", "risk", "checks", "notice"
    caveat = CAVEAT

    def __init__(self, rules: Rules | None = None) -> None:
        self._rules = rules or Rules()

    def text(self, answers: Iterable[Answer], live: bool) -> Iterator[str]:
        notices, checks = dict[str, None](), set[str]()

        def noted(answer: Answer) -> Answer:
            general = (each for each in answer.notices if each.message not in _remarks(answer))
            notices.update(dict.fromkeys(notice.message for notice in general))
            checks.update(answer.checks)
            return answer

        yield from super().text(map(noted, answers), live)
        yield from ["", f"{which_ran(checks)} {CAVEAT}", *notices]

    def lines(self, answer: Answer) -> Iterator[str]:
        yield title(answer.article)
        passages = Passages(answer.article.body)
        for rank, draft in enumerate(answer.drafts, 1):
            yield f"{rank:>3}  {draft.text}"
            yield from finding_lines((each, passages.evidence(each)) for each in draft.findings)
        if not answer.drafts:
            yield f"     {_why_none(answer)}"
        yield from (f"     Notice: {remark}" for remark in _remarks(answer) if answer.drafts)

    def rows(self, answer: Answer) -> list[list[Cell]]:
        rows: list[list[Cell]] = [
            [n, one.text, one.score, *finding_cells(one.findings), one.risk, " ".join(one.checks)]
            for n, one in enumerate(answer.drafts, 1)
        ]
        remarks = " | ".join(each for each in _remarks(answer) if each != answer.error)
        return [[*row, remarks] for row in rows or [[""] * (len(self.columns) - 1)]]

    def extras(self, answer: Answer) -> dict[str, Any]:
        error = {"error": answer.error} if answer.error else {}
        return record(answer, ["notices"]) | error if _remarks(answer) else {}

    def page(self, answers: Iterable[Answer]) -> Iterator[str]:
        from headsel.output.html import generate

        return generate(
            "suggest.html.j2",
            answers=answers,
            caveat=CAVEAT,
            remarks=_remarks,
            why_none=_why_none,
            title=title,
            passages_of=Passages,
            length=self._rules.length,
            unquoted=unquoted,
            which_ran=which_ran,
        )


def _remarks(answer: Answer) -> list[str]:
    """What the generator says of this one article."""
    own = [each.message for each in answer.notices if each.kind.startswith(_OWN)]
    return [answer.error] if answer.error else own


def _why_none(answer: Answer) -> str:
    if answer.error:
        return f"Error: {answer.error}"
    if not answer.words:
        return "(no words to draft from)"
    why = "; ".join(_remarks(answer)).removeprefix("no draft: ")
    return f"No draft: {why}." if why else "No draft."

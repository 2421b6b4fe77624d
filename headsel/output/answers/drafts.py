"""What `suggest` shows: any generator's headlines for each article, with their findings."""

from collections.abc import Iterable, Iterator

from headsel.answers import Answer
from headsel.checking import Rules
from headsel.checking.findings import CAVEAT, which_ran
from headsel.output.answers.findings import finding_cells, finding_lines
from headsel.output.answers.passages import Passages, unquoted
from headsel.output.answers.view import View, title
from headsel.output.tables import Cell

_NO_DRAFT = "No draft: no headline of this length came from the article."


class DraftsView(View):
    fields = "headlines", "drafts", "phrases", "checks"
    columns = "rank", "headline", "score", "warnings", "hints", "risk", "checks"
    caveat = CAVEAT

    def __init__(self, rules: Rules | None = None) -> None:
        self._rules = rules or Rules()

    def text(self, answers: Iterable[Answer], live: bool) -> Iterator[str]:
        notices, checks = dict[str, None](), set[str]()

        def noted(answer: Answer) -> Answer:
            notices.update(dict.fromkeys(notice.message for notice in answer.notices))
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
            yield f"     {_NO_DRAFT if answer.words else '(no words to draft from)'}"

    def rows(self, answer: Answer) -> list[list[Cell]]:
        return [
            [n, one.text, one.score, *finding_cells(one.findings), one.risk, " ".join(one.checks)]
            for n, one in enumerate(answer.drafts, 1)
        ]

    def page(self, answers: Iterable[Answer]) -> Iterator[str]:
        from headsel.output.html import generate

        return generate(
            "suggest.html.j2",
            answers=answers,
            caveat=CAVEAT,
            no_draft=_NO_DRAFT,
            title=title,
            passages_of=Passages,
            length=self._rules.length,
            unquoted=unquoted,
            which_ran=which_ran,
        )

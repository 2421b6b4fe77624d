"""What `suggest` shows: any generator's headlines for each article, with their findings."""

from collections.abc import Iterable, Iterator

from headsel.answers import Answer
from headsel.checking import written_length
from headsel.checking.findings import CAVEAT
from headsel.output.answers.findings import finding_cells, finding_lines
from headsel.output.answers.passages import Passages
from headsel.output.answers.view import View, title
from headsel.output.tables import Cell

_NO_DRAFT = "No draft: no headline of this length came from the article."


class DraftsView(View):
    fields = "headlines", "drafts", "phrases", "checks"
    columns = "rank", "headline", "score", "warnings", "hints"
    caveat = CAVEAT

    def lines(self, answer: Answer) -> Iterator[str]:
        yield title(answer.article)
        passages = Passages(answer.article.body)
        for rank, draft in enumerate(answer.drafts, 1):
            yield f"{rank:>3}  {draft.text}"
            yield from finding_lines(draft.findings, passages)
        if not answer.drafts:
            yield f"     {_NO_DRAFT if answer.words else '(no words to draft from)'}"

    def rows(self, answer: Answer) -> list[list[Cell]]:
        ranked = enumerate(answer.drafts, 1)
        return [[rank, one.text, one.score, *finding_cells(one.findings)] for rank, one in ranked]

    def page(self, answers: Iterable[Answer]) -> Iterator[str]:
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

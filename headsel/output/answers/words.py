"""What `select` shows: each article's words and phrases."""

from collections.abc import Iterable, Iterator

from headsel.answers import Answer
from headsel.output.answers.view import View, title
from headsel.output.tables import Cell, Column, Table
from headsel.scorers.phrases.offering import Phrase

# The word comes last: terminals disagree on how wide Telugu is, and nothing follows to shift.
_COLUMNS = Column("score", ".4f"), Column("word")


class WordsView(View):
    fields = "words", "phrases"

    def __init__(self, explain: bool = False) -> None:
        self.explain = explain
        self.columns = "words", "scores", *["reasons"] * explain, "phrases"

    def lines(self, answer: Answer) -> Iterator[str]:
        rows: list[tuple[float | None, str]] = []
        for word in answer.words:
            remark = "" if word.spans or self.explain else " (not in the article)"
            rows.append((word.score, word.word + remark))
            rows += [(None, f"· {reason}") for reason in word.reasons]
        table = Table(_COLUMNS, rows or [(None, "(no words)")], title(answer.article))
        yield from table.render("table").split("\n")
        if answer.phrases:
            yield from ["", "Phrases: " + " | ".join(map(_spelt_out, answer.phrases))]

    def rows(self, answer: Answer) -> list[list[Cell]]:
        words = answer.words
        row: list[Cell] = [" ".join(w.word for w in words), " ".join(str(w.score) for w in words)]
        if self.explain:
            row.append(" | ".join(f"{w.word}: {'; '.join(w.reasons)}" for w in words))
        return [[*row, " | ".join(phrase.text for phrase in answer.phrases)]]

    def page(self, answers: Iterable[Answer]) -> Iterator[str]:
        from headsel.output.html import generate

        cards = ((title(answer.article), answer, _stretches(answer)) for answer in answers)
        return generate("select.html.j2", cards=cards, explain=self.explain)


def _spelt_out(phrase: Phrase) -> str:
    return f"{phrase.text} ({', '.join(phrase.spellings)})" if phrase.spellings else phrase.text


def _stretches(answer: Answer) -> Iterator[tuple[str, int]]:
    """The article in parts: each use of a word with its rank, and with 0 the text between."""
    uses = [(*span, rank) for rank, word in enumerate(answer.words, 1) for span in word.spans]
    body, done = answer.article.body, 0
    for start, end, rank in sorted(uses):
        yield from [(body[done:start], 0), (body[start:end], rank)]
        done = end
    yield body[done:], 0

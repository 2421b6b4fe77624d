"""Articles and their picked words as text, one article at a time so that any number can pass."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain, islice
from typing import NamedTuple

from headsel.answers import Answer
from headsel.corpora import Article
from headsel.corpora.streams import is_standard_input
from headsel.output.escaping import escape_terminal
from headsel.output.tables import Column, Table, csv_line
from headsel.scorers.phrases.offering import Phrase
from headsel.scorers.picking import Word

# JSON allows these in a string, but a terminal obeys some, and `str.splitlines` cuts at others.
_UNSAFE_IN_A_LINE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def write_selections(
    answers: Iterable[Answer],
    output_format: str,
    explain: bool,
    errors: bool = False,
) -> Iterator[str]:
    """The pieces of the output, as "table", "jsonl", "csv" or "html". `errors` adds a column."""
    answers = begun(answers)
    if output_format == "html":
        return _page(answers, explain)
    writers = {
        "table": _tables(answers, explain),
        "jsonl": _json_lines(answers, explain),
        "csv": _csv(answers, explain, errors),
    }
    return (f"{line}\n" for line in writers[output_format])


def begun(answers: Iterable[Answer]) -> Iterator[Answer]:
    """Take the first now, so that input which can't be read at all leaves no stray header."""
    rest = iter(answers)
    return chain(list(islice(rest, 1)), rest)


def json_line(record: object) -> str:
    """One line of JSON Lines, with Telugu left readable."""
    text = json.dumps(record, ensure_ascii=False)
    return _UNSAFE_IN_A_LINE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def article_line(article: Article, fields: dict[str, object]) -> str:
    """An article's line of JSON Lines. Spans count in `text`, where reading changed the body."""
    if article.error:
        return json_line({"id": article.id, "error": article.error})
    text = {"text": article.body} if article.converted else {}
    return json_line({"id": article.id, **fields, **text})


def skipped(article: Article) -> str:
    """What a table says in a bad record's place."""
    return f"Skipped: {article.error}"


def title(article: Article) -> str:
    return "Standard input" if is_standard_input(article.id) else f"Article {article.id}"


def _json_lines(answers: Iterable[Answer], explain: bool) -> Iterator[str]:
    fields = ["word", "score", "spans", *["reasons"] * explain]
    for answer in answers:
        words = [{field: getattr(word, field) for field in fields} for word in answer.words]
        phrases = list(map(asdict, answer.phrases))
        yield article_line(answer.article, {"words": words, "phrases": phrases})


def _csv(answers: Iterable[Answer], explain: bool, errors: bool) -> Iterator[str]:
    """A row for each article, so that the result lines up with the file that it came from."""
    yield csv_line(
        ["id", "words", "scores", *["reasons"] * explain, "phrases", *["error"] * errors]
    )
    for answer in answers:
        article, words = answer.article, answer.words
        row = [article.id, " ".join(w.word for w in words), " ".join(str(w.score) for w in words)]
        if explain:
            row.append(" | ".join(f"{w.word}: {'; '.join(w.reasons)}" for w in words))
        row.append(" | ".join(phrase.text for phrase in answer.phrases))
        yield csv_line(row + [article.error] * errors)


def _tables(answers: Iterable[Answer], explain: bool) -> Iterator[str]:
    # The word comes last: terminals disagree on how wide Telugu is, and nothing follows to shift.
    columns = [Column("score", ".4f"), Column("word")]
    for place, answer in enumerate(answers):
        if place:
            yield ""
        if answer.article.error:
            yield from map(escape_terminal, [title(answer.article), skipped(answer.article)])
            continue
        rows: list[tuple[float | None, str]] = []
        for word in answer.words:
            remark = "" if word.spans or explain else " (not in the article)"
            rows.append((word.score, word.word + remark))
            rows += [(None, f"· {reason}") for reason in word.reasons]
        yield Table(columns, rows or [(None, "(no words)")], title(answer.article)).render("table")
        if answer.phrases:
            yield "\nPhrases: " + escape_terminal(" | ".join(map(_spelt_out, answer.phrases)))


def _spelt_out(phrase: Phrase) -> str:
    return f"{phrase.text} ({', '.join(phrase.spellings)})" if phrase.spellings else phrase.text


class _Stretch(NamedTuple):
    """Part of an article: one use of the word ranked `rank`, or with rank 0 the text between."""

    text: str
    rank: int


def _page(answers: Iterable[Answer], explain: bool) -> Iterator[str]:
    from headsel.output.html import generate

    cards = ((title(a.article), a, _stretches(a.article.body, a.words)) for a in answers)
    return generate("select.html.j2", cards=cards, explain=explain)


def _stretches(body: str, words: Sequence[Word]) -> Iterator[_Stretch]:
    uses = sorted((*span, rank) for rank, word in enumerate(words, 1) for span in word.spans)
    done = 0
    for start, end, rank in uses:
        yield _Stretch(body[done:start], 0)
        yield _Stretch(body[start:end], rank)
        done = end
    yield _Stretch(body[done:], 0)

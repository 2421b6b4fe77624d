"""What `check` shows: for people an audit, worst first; for programs every headline, in order."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from headsel.answers import Answer
from headsel.checking import Finding
from headsel.checking.findings import CAVEAT, has_warning, which_ran
from headsel.errors import HeadselError
from headsel.output.answers.passages import Passage, Passages, unquoted
from headsel.output.answers.view import View, title
from headsel.output.tables import Cell

_WEB = re.compile(r"https?://[^\x00-\x1f]+", re.IGNORECASE)


class _Entry(NamedTuple):
    """An answer without its article's body, since a whole archive's may wait to be sorted."""

    title: str
    link: str
    headline: str
    language: str
    risk: float
    error: str
    findings: list[tuple[Finding, list[Passage]]]  # each with its evidence


class _Audit:
    """Chooses the headlines to show, and counts them all."""

    def __init__(self, everything: bool) -> None:
        self._everything = everything
        self._read = self._warned = self._skipped = self._blank = 0
        self._checks: set[str] = set()
        self.notices: dict[str, None] = {}

    @property
    def shows_all(self) -> bool:
        return self._everything or self._read == 1

    def entries(self, answers: Iterable[Answer]) -> Iterator[_Entry]:
        """In the input's order: those with a warning, or a headline that comes alone."""
        for answer in answers:
            warned, article = has_warning(answer.findings), answer.article
            self._read += 1
            self._warned += warned
            self._skipped += bool(article.error)
            self._blank += not (article.error or article.headline)
            self._checks.update(answer.checks)
            self.notices |= dict.fromkeys(notice.message for notice in answer.notices)
            if warned or self._everything:
                yield _entry(answer)
        if self._read == 1 and not (warned or self._everything):
            yield _entry(answer)

    def worst_first(self, answers: Iterable[Answer]) -> Iterator[_Entry]:
        """If reading fails, the headlines before the fault come out, and then the error."""
        found, fault = list[_Entry](), None
        try:
            found.extend(self.entries(answers))
        except HeadselError as error:
            fault = error
        yield from sorted(found, key=lambda entry: (bool(entry.error), -entry.risk))
        if fault:
            raise fault

    def findings(self, entry: _Entry) -> list[tuple[Finding, list[Passage]]]:
        return [each for each in entry.findings if self.shows_all or each[0].level == "warning"]

    def summary(self) -> str:
        checked = self._read - self._skipped - self._blank
        blank = f", {self._blank:,} with no headline" * bool(self._blank)
        return (
            f"{checked:,} headline{'s' * (checked != 1)} checked, {self._warned:,} warned of, "
            f"{self._skipped:,} skipped{blank}. {which_ran(self._checks)} {CAVEAT}"
        )


def _entry(answer: Answer) -> _Entry:
    article, passages = answer.article, Passages(answer.article.body)
    link = article.link if _WEB.fullmatch(article.link) else ""
    found = [(each, passages.evidence(each)) for each in answer.findings]
    own = article.headline, answer.language, answer.risk, article.error
    return _Entry(title(article), link, *own, found)


class FindingsView(View):
    """`everything` adds the hints, and the headlines with no warning, to the table and the page."""

    fields = "headline", "findings", "risk", "checks"
    columns = "headline", "kinds", "warnings", "hints", "risk", "checks"
    caveat = CAVEAT
    sorts = True

    def __init__(self, everything: bool = False) -> None:
        self._everything = everything

    def text(self, answers: Iterable[Answer], live: bool) -> Iterator[str]:
        """A feed has no end to wait for, so its warnings come as they are found."""
        audit = _Audit(self._everything)
        for entry in audit.entries(answers) if live else audit.worst_first(answers):
            if entry.error:
                yield from [entry.title, f"     Skipped: {entry.error}", ""]
                continue
            yield f"{entry.title}  risk {entry.risk:.2f}  {entry.link}".rstrip()
            yield f"  {entry.headline or '(no headline)'}"
            yield from [*finding_lines(audit.findings(entry))] or ["     no findings"]
            yield ""
        yield from [*audit.notices, audit.summary()]

    def rows(self, answer: Answer) -> list[list[Cell]]:
        if answer.article.error:
            return []
        kinds = " ".join(dict.fromkeys(finding.kind for finding in answer.findings))
        cells, checks = finding_cells(answer.findings), " ".join(answer.checks)
        return [[answer.article.headline, kinds, *cells, answer.risk, checks]]

    def page(self, answers: Iterable[Answer]) -> Iterator[str]:
        from headsel.output.html import generate

        audit = _Audit(self._everything)
        entries = list(audit.worst_first(answers))
        return generate("check.html.j2", entries=entries, audit=audit, unquoted=unquoted)


def finding_lines(findings: Iterable[tuple[Finding, list[Passage]]]) -> Iterator[str]:
    for finding, evidence in findings:
        yield f"     {finding.level}: {finding.message}"
        for passage in evidence if unquoted(finding) == finding.message else []:
            yield "       > " + "".join(text for text, _ in passage)


def finding_cells(findings: Sequence[Finding]) -> list[str]:
    """The `warnings` and `hints` of a CSV row."""
    levels = "warning", "hint"
    return [" | ".join(f.message for f in findings if f.level == level) for level in levels]

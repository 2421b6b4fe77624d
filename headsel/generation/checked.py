"""The one way from any generator's headlines to a user: through the checks."""

from collections.abc import Iterator
from dataclasses import replace

from headsel.checking import Verdict
from headsel.checking.base import joined
from headsel.common.limits import MAX_HEADLINE_CHARACTERS
from headsel.common.notices import Notice
from headsel.errors import HeadselError
from headsel.generation.base import Brief, Draft, Generator, Written, make_generator
from headsel.generation.guided import Guided

_ENDLESS = Notice(
    "generator", f"left out a headline of over {MAX_HEADLINE_CHARACTERS:,} characters"
)


def selectors_generator(given: Generator | str) -> Generator:
    """The generator that a selector was given, or the one of that name."""
    generator = make_generator(given) if isinstance(given, str) else given
    if not isinstance(generator, Generator):
        raise HeadselError(f"a generator is a name or an instance of Generator; got {given!r:.40}")
    if isinstance(generator, Guided) and (generator.selector or generator.k):
        raise HeadselError(
            "this generator writes from the model and k that it is run with; "
            "leave selector and k out of its own settings"
        )
    return generator


def write_checked(generator: Generator, brief: Brief) -> Iterator[Written]:
    """Each article's first `brief.n` distinct headlines. Only these need meet the slow checks."""
    if isinstance(generator, Guided) and generator.n:
        brief = replace(brief, n=min(brief.n, generator.n))
    found = [_usable(own, brief.n) for own in generator.write(brief)]
    if len(found) != len(brief.batch):
        raise HeadselError(f"{type(generator).__name__} must give a Written for each article")
    headlines = [(row, draft.text) for row, own in enumerate(found) for draft in own.drafts]
    verdicts = iter(brief.check(headlines, final=True))
    for drafts, notices in found:
        judged = [(draft, joined([Verdict(draft.findings), next(verdicts)])) for draft in drafts]
        yield Written(
            [
                replace(draft, findings=its.findings, risk=its.risk, checks=its.checks)
                for draft, its in judged
            ],
            [*notices, *(notice for _, verdict in judged for notice in verdict.notices)],
        )


def _usable(written: Written, n: int) -> Written:
    """A sampling model may write nothing, repeat itself or run on."""
    distinct: dict[str, Draft] = {}
    notices = list(written.notices)
    for draft in written.drafts:
        if len(draft.text) > MAX_HEADLINE_CHARACTERS:
            notices.append(_ENDLESS)
        elif (text := draft.text.strip()) and text not in distinct:
            distinct[text] = draft
    return Written([*distinct.values()][:n], notices)

"""A selector takes any generator, and holds all their headlines to one check."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel import Draft, HeadlineSelector, HeadselError, Notice, Rules
from headsel.checking import Check, Checks, Finding, Pair, Verdict
from headsel.generation import Generator, Guided, Written, make_generator

BODY = "The state gave farmers 20 tractors on Monday. The farmers thanked the minister."
FALSE, TRUE = "State gave farmers 50 tractors", "State gave farmers 20 tractors"


@pytest.fixture(scope="module")
def selector():
    return HeadlineSelector("lead", k=3).fit([BODY], [TRUE])


class Fixed(Generator):
    def __init__(self, *headlines):
        self.headlines = list(headlines)

    def generate(self, bodies):
        return [self.headlines for _ in bodies]


class Mending(Guided):
    """Tries a wrong number first, mends it when the check objects, and fails without one."""

    def write(self, brief):
        rows = [row for row, body in enumerate(brief.batch.texts) if "20" in body]
        found = [Written(notices=[Notice("generator", "no number")])] * len(brief.batch)
        for row, verdict in zip(rows, brief.check((row, FALSE) for row in rows), strict=True):
            text = TRUE if verdict.findings[0].kind == "number" else FALSE
            found[row] = Written(
                [Draft(text), Draft(f"{brief.words[row][0].word} {brief.max_chars}")]
            )
        return found


@pytest.mark.parametrize("generator", [None, "opening(words=6)", Fixed(FALSE, TRUE), Mending()])
def test_every_generator_gets_the_findings_of_check(selector, generator):
    rules = Rules(banned=["farmers"])
    (drafts,) = selector.draft([BODY], generator=generator, rules=rules)
    checked = selector.check([BODY] * len(drafts), [draft.text for draft in drafts], rules=rules)
    assert [list(draft.findings) for draft in drafts] == checked
    assert "rule" in [finding.kind for finding in drafts[0].findings]


def test_a_wrong_or_long_headline_is_given_with_its_findings(selector):
    (drafts,) = selector.draft([BODY], generator=Fixed(FALSE, "20 tractors"), max_chars=12)
    assert [{"number", "length"} & {each.kind for each in own.findings} for own in drafts] == [
        {"number", "length"},
        set(),
    ]


def test_blank_repeated_and_endless_headlines_are_left_out(selector):
    generator = Fixed(" ", FALSE, FALSE + " ", "la " * 400, TRUE, "A third")
    full, blank = selector.stream([BODY, " "], drafts=2, generator=generator)
    assert (full.headlines, blank.headlines) == ([FALSE, TRUE], [])
    assert [notice.kind for notice in full.notices] == ["generator"]


def test_a_guided_generator_gets_a_brief_and_may_fail_for_one_article(selector):
    rules = Rules(max_chars=40)
    failed, done = selector.stream(["Rain fell.", BODY], drafts=3, generator=Mending(), rules=rules)
    assert (failed.drafts, failed.notices) == ([], [Notice("generator", "no number")])
    assert (done.headlines, done.notices) == ([TRUE, "state 40"], [])
    assert Mending(selector, n=1).generate([BODY]) == [[TRUE]]
    assert selector.suggest([BODY], generator=Mending(n=1)) == [[TRUE]]


class Flat(Generator):
    def generate(self, bodies):
        return list(bodies)


@pytest.mark.parametrize(
    ("generator", "message"),
    [
        ("nope", "no generator 'nope'"),
        ("opening(word=2)", "no setting 'word'; it has words"),
        (Flat, "an instance of Generator"),
        (Flat(), "Flat must give a list of texts"),
        (make_generator("drafts", k=2), "leave selector and k out"),
    ],
)
def test_a_wrong_generator_is_named(selector, generator, message):
    with pytest.raises(HeadselError, match=message):
        selector.suggest([BODY], generator=generator)


class Echo(Check):
    def __init__(self, level):
        self.level, self.batches = level, []

    def check(self, pairs):
        self.batches.append(pairs)
        return [Verdict((Finding("echo", self.level, pair.headline),)) for pair in pairs]


@given(st.lists(st.text("ab", max_size=2), min_size=1))
def test_checks_run_once_on_a_whole_batch_and_warnings_come_first(headlines):
    hints, warnings = Echo("hint"), Echo("warning")
    checks, pairs = Checks(hints, warnings), [Pair(BODY, headline) for headline in headlines]
    verdicts = checks.check(pairs)
    assert [[(each.level, each.message) for each in own.findings] for own in verdicts] == [
        [("warning", headline), ("hint", headline)] for headline in headlines
    ]
    assert checks.check(pairs[::-1]) == verdicts[::-1]
    assert hints.batches == warnings.batches == [list(dict.fromkeys(pairs))]

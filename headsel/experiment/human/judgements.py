"""Filled sheets, unblinded and added up."""

import json
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from headsel.common.arrays import Array
from headsel.corpora import Corpus, read_text
from headsel.corpora.streams import StrPath
from headsel.errors import HeadselError
from headsel.evaluation.agreement import krippendorff_alpha
from headsel.evaluation.statistics import bootstrap_intervals, check_seed, holm, paired_p_values
from headsel.experiment.human.filled import read_sheet
from headsel.experiment.human.workbook import CRITERIA
from headsel.experiment.result import Result, Setup
from headsel.output.tables import P_VALUE, Column, Table

_Question = tuple[str, str, str]  # a criterion, a system, and its rival or ""
_Answers = dict[int, dict[int, list[int]]]  # by article, then by judge


class Outcome(NamedTuple):
    """A system against another on one criterion or, with no `against`, its diversity.

    `win`, `lose` and `tie` are shares of the judgements. `mean`, with its interval, is over
    articles: of win (1), lose (-1) and tie (0), or of the rating.
    """

    criterion: str
    system: str
    against: str
    judgements: int
    win: float | None
    lose: float | None
    tie: float | None
    mean: float
    low: float
    high: float
    p_value: float | None
    agreement: float | None


_LAST = {"agreement": Column("agreement", ".2f"), "judgements": Column("judgements", ",d")}
_PAIRS = {name: Column(name) for name in ("system", "against", "criterion")}
_PAIRS |= {name: Column(name, ".1%") for name in ("win", "lose", "tie")}
_PAIRS |= {"p_value": Column("p", P_VALUE), **_LAST}
_DIVERSITY = {"system": Column("system"), "mean": Column("diversity, 1 to 5", ".2f")}
_DIVERSITY |= {"interval": Column("95% interval", ".2f"), **_LAST}


@dataclass(frozen=True, repr=False)
class Judgements(Result):
    """Printing it gives the tables of `headsel human tally`. `blank` counts unanswered verdicts."""

    rows: list[Outcome]
    judges: int
    blank: int

    def _tables(self) -> list[Table]:
        agreement = "Agreement is Krippendorff's alpha: 1 is full, 0 is chance."
        if self.judges == 1:
            agreement = "There is one judge, so agreement can't be measured."
        elif any(row.agreement is None for row in self.rows):
            agreement += " It is blank where every answer is the same, or no two judges overlap."
        notes = ["p tests wins against losses, article by article.", agreement]
        notes += [f"Verdicts left blank, and not counted: {self.blank:,}."] if self.blank else []
        pairs = [row._asdict() for row in self.rows if row.against]
        rated = [r._asdict() | {"interval": (r.low, r.high)} for r in self.rows if not r.against]
        return [
            Table.of(pairs, _PAIRS, notes=notes),
            Table.of(rated, _DIVERSITY, title="Diversity", label="diversity"),
        ]


def tally_sheets(sheets: Sequence[StrPath], key: StrPath, *, seed: int = 0) -> Judgements:
    """Add up the filled sheets of `write_sheets`, one a judge. Blank cells are left out."""
    seed, about = check_seed(seed), _read_key(key)
    if isinstance(sheets, str | Path) or not sheets:
        raise HeadselError("give a list of filled sheets, one for each judge")
    systems, items = about["systems"], about["items"]
    filled = [read_sheet(path, items) for path in sheets]
    for (one, first), (other, second) in combinations(zip(sheets, filled, strict=True), 2):
        if Path(one).samefile(other):
            raise HeadselError(f"{other} is given twice; each sheet is one judge")
        if first == second:
            notice = "%s and %s have the same items and answers, and count as two judges"
            logging.getLogger(__name__).warning(notice, one, other)
    answers: dict[_Question, _Answers] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for judge, sheet in enumerate(filled):
        for (code, column), value in sheet.items():
            item = items[code]
            if column in CRITERIA:
                system, rival = sorted([item["A"], item["B"]], key=systems.index)
                value = value if system == item["A"] else -value
                answers[column, system, rival][item["row"]][judge].append(value)
            elif item["headlines"] > 1:
                answers["diversity", item[column[-1]], ""][item["row"]][judge].append(value)

    pairs = [(name, *pair) for pair, name in product(combinations(systems, 2), CRITERIA)]
    pairs = [question for question in pairs if question in answers]
    raw = [paired_p_values(_means(answers[question]), seed)[0] for question in pairs]
    p_values = dict(zip(pairs, holm(np.array(raw)).tolist(), strict=True))
    rated = [question for name in systems if (question := ("diversity", name, "")) in answers]
    rows = [_outcome(own, answers[own], p_values.get(own), seed) for own in pairs + rated]
    count = len({row for own in answers.values() for row in own})
    corpus = Corpus(name=about["corpus"], note=about["note"], headlines=[], bodies=[])
    title = f"Judgements on {corpus.label}: {count:,} articles, {len(filled)} judge"
    title += "s" * (len(filled) > 1)
    shown = {(item["row"], *sorted([item["A"], item["B"]])) for item in items.values()}
    asked = len(filled) * len(shown) * len(CRITERIA)
    blank = max(0, asked - sum(row.judgements for row in rows if row.against))
    signature = f"{about['signature']} judges:{len(filled)} tally-seed:{seed}"
    return Judgements(Setup([corpus], title, signature), rows, len(filled), blank)


def _read_key(path: StrPath) -> dict[str, Any]:
    try:
        key = json.loads(read_text(path))
        return {n: key[n] for n in ("corpus", "note", "signature", "systems", "items")}
    except (ValueError, KeyError, TypeError) as error:
        raise HeadselError(f"{path} is not a key that was written with sheets") from error


def _units(answers: _Answers) -> list[list[float]]:
    """For each article, one value a judge. A system's diversity is rated beside each rival."""
    return [list(map(fmean, answers[row].values())) for row in sorted(answers)]


def _means(answers: _Answers) -> Array:
    """Articles are the sample: more judges of the same ones don't make it larger."""
    return np.array([list(map(fmean, _units(answers)))])


def _outcome(question: _Question, answers: _Answers, p_value: float | None, seed: int) -> Outcome:
    units, means, rival = _units(answers), _means(answers), question[2]
    values = [value for unit in units for value in unit]
    win, lose, tie = (values.count(v) / len(values) if rival else None for v in (1, -1, 0))
    low, high = bootstrap_intervals(means, seed)[0].tolist()
    alpha = krippendorff_alpha(units, interval=not rival)
    mean = float(means.mean())
    return Outcome(*question, len(values), win, lose, tie, mean, low, high, p_value, alpha)

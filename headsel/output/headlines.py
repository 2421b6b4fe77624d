"""Several systems' headlines, scored on the same articles by the same judges."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from headsel.common.arrays import Array
from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.evaluation import headlines
from headsel.evaluation.headlines import Headlines
from headsel.evaluation.significance import TESTED, paired_tests, uncertainty
from headsel.generation.leaks import SeenIds, describe_leaks
from headsel.output import headline_tables
from headsel.output.per_article import check_path
from headsel.output.result import FORMATS, caveats, to_csv, to_json

if TYPE_CHECKING:
    import pandas


class Entry(NamedTuple):
    """One system's output, with a run for each of its seeds."""

    runs: list[Headlines]
    statistics: Array
    seen: SeenIds
    settings: dict[str, object]


@dataclass(frozen=True, repr=False)
class GeneratorComparison:
    """What `compare_generators` found. Tests are run when they are first asked for."""

    articles: Corpus
    entries: Mapping[str, Entry]
    baseline: str
    added: str | None  # the opening words' name, unless the caller listed them
    seed: int
    signed: Mapping[str, object]

    def __repr__(self) -> str:
        return self.render()

    @property
    def signature(self) -> str:
        # The layout that the JSON of `neural evaluate` promises: "corpus our news; split test".
        return "; ".join(f"{name} {value}" for name, value in self.signed.items())

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """For each system what `score_headlines` gives, with intervals, runs and leaks."""
        return [
            {"system": name, **headlines.summarise(entry.statistics)}
            | {"bleu_signature": self.signed["bleu"], **uncertainty(entry.statistics, self.seed)}
            | {"seen": entry.seen}
            | ({"decoding": entry.settings} if entry.settings else {})
            for name, entry in self.entries.items()
        ]

    @cached_property
    def references(self) -> dict[str, Any]:
        """The references' own diversity."""
        return headlines.own_diversity(self.articles.references)

    @cached_property
    def tests(self) -> list[dict[str, Any]]:
        """Each system against the baseline."""
        return self._test([(name, self.baseline) for name in self.entries if name != self.baseline])

    @cached_property
    def pairs(self) -> list[dict[str, Any]]:
        """Each system against every earlier one."""
        return self._test([(one, other) for other, one in combinations(self.entries, 2)])

    def by_article(self) -> list[dict[str, Any]]:
        """A record for each system, run and article. BLEU is the smoothed sentence form here."""
        return [record for name in self.entries for record in self._by_article(name)]

    def per_article(self) -> "pandas.DataFrame":
        """`by_article` as a table."""
        import pandas

        return pandas.DataFrame(self.by_article())

    def save_per_article(self, path: str | PathLike[str]) -> None:
        """Write `by_article` as a .csv or .jsonl file."""
        records = self.by_article()
        if check_path(path) == "csv":
            text = to_csv(records, self.articles.label, self.signature)
        else:
            text = "\n".join(map(json.dumps, records))
        Path(path).write_text(f"{text}\n", "utf-8", "backslashreplace", newline="")

    def to_frame(self) -> "pandas.DataFrame":
        """One row a system, with the columns of the CSV."""
        import pandas

        return pandas.DataFrame(self._records())

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints. `rows` holds only the systems that were asked for."""
        return {
            "corpus": self.articles.label,
            "signature": self.signature,
            "rows": [row for row in self.rows if row["system"] != self.added],
            "opening": next(row for row in self.rows if row["system"] == "opening"),
            "references": self.references,
            "baseline": self.baseline,
            "tests": self.tests,
        }

    def render(
        self, output_format: str = "table", *, all_pairs: bool = False, outputs: int = 0
    ) -> str:
        """As "table", "json", "csv", "markdown" or "latex".

        `all_pairs` tests every pair; `outputs` shows the first articles' headlines side by side.
        """
        if output_format not in FORMATS:
            raise HeadselError(f"the formats are {', '.join(FORMATS)}; got {output_format!r}")
        if output_format == "csv":
            if all_pairs or outputs:
                raise HeadselError(
                    "CSV has one row a system; pairs and outputs need another format"
                )
            return to_csv(self._records(), self.articles.label, self.signature)
        shown = self._outputs(outputs)
        if output_format == "json":
            more = ({"pairs": self.pairs} if all_pairs else {}) | (
                {"outputs": shown} if shown else {}
            )
            return to_json(self.to_dict() | more)
        title = f"Headlines for {len(self.articles):,} articles of {self.articles.label}"
        tables = [
            headline_tables.scores(self.rows, self.references, title, self._notes()),
            headline_tables.intervals(self.rows),
            headline_tables.positions(self.rows),
            headline_tables.tests(self.pairs if all_pairs else self.tests),
            headline_tables.outputs(shown),
        ]
        *rest, last = (table for table in tables if table.rows)
        last = replace(last, notes=[*last.notes, f"Signature: {self.signature}"])
        return "\n\n".join(table.render(output_format) for table in [*rest, last])

    def _test(self, pairs: Sequence[tuple[str, str]]) -> list[dict[str, Any]]:
        systems = {name: entry.statistics for name, entry in self.entries.items()}
        return paired_tests(systems, pairs, self.seed)

    def _by_article(self, name: str) -> Iterator[dict[str, Any]]:
        entry = self.entries[name]
        scores = headlines.figures(entry.statistics, effective_order=True)
        for run, written in enumerate(entry.runs):
            for row, article in enumerate(self.articles.ids):
                own = {key: headlines.number(scores[key][row, run]) for key in TESTED}
                texts = " | ".join(written[row])
                yield {"system": name, "run": run + 1, "id": article, **own, "headlines": texts}

    def _records(self) -> list[dict[str, Any]]:
        records = []
        for row in self.rows:
            record = {"system": row["system"], "runs": len(row["runs"])}
            test = next((own for own in self.tests if own["system"] == row["system"]), {})
            for key in TESTED:
                low, high = row["intervals"][key] or (None, None)
                record |= {key: (row | row["mean"])[key], f"{key}_low": low, f"{key}_high": high}
                record[f"{key}_spread"] = (row["spread"] or {}).get(key)
                record[f"{key}_p_baseline"] = test.get("p", {}).get(key)
            seen = {article for ids in row["seen"].values() for article in ids or ()}
            known = seen or (row["seen"] and None not in row["seen"].values())
            records.append(record | {"seen": len(seen) if known else None})
        return records

    def _outputs(self, count: int) -> list[dict[str, Any]]:
        return [
            {
                "id": self.articles.ids[row],
                "body": self.articles.bodies[row],
                "references": self.articles.references[row],
                "systems": {name: entry.runs[0][row] for name, entry in self.entries.items()},
            }
            for row in range(min(count, len(self.articles)))
        ]

    def _notes(self) -> list[str]:
        notes, short = caveats(self.articles.note), []
        for name, entry in self.entries.items():
            notes += describe_leaks(name, entry.seen, len(self.articles))
            n, runs, width, _ = entry.statistics.shape
            slots = n * runs * width
            written = sum(bool(text.strip()) for run in entry.runs for own in run for text in own)
            if written < slots:
                notes.append(
                    f"{name} lacks {slots - written:,} of its {slots:,} headlines. They count as "
                    "empty, which lowers its quality and flatters its diversity."
                )
            if headlines.lacks_four_grams(entry.statistics):
                short.append(name)
        if short:
            notes.append(
                "BLEU, and so HMean, is at or near zero when no run of four words matches a "
                f"reference, as is usual in short text ({', '.join(short)}): read chrF or ROUGE-L."
            )
        return notes

"""What every experiment's result can do: be printed, and be given as records."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from headsel.errors import HeadselError
from headsel.report.formats import caveat, to_csv, to_json
from headsel.report.records import Setup
from headsel.report.tables import Table

if TYPE_CHECKING:
    import pandas


class Result(ABC):
    _FORMATS: ClassVar[tuple[str, ...]] = ("table", "json", "csv", "markdown", "latex")
    rows: Sequence[NamedTuple]
    signature: str
    setup: Setup

    def __repr__(self) -> str:
        return self.render()

    def render(self, output_format: str = "table") -> str:
        """As "table", "json", "csv", "markdown" or "latex"."""
        if output_format not in self._FORMATS:
            formats = ", ".join(self._FORMATS)
            raise HeadselError(f"there is no format {output_format!r}; choose from {formats}")
        if output_format == "json":
            return to_json(self.to_dict())
        if output_format == "csv":
            return to_csv(self._records(), self.setup.label, self.signature)
        return self._table().render(output_format)

    def to_frame(self) -> "pandas.DataFrame":
        """`rows` as a table."""
        import pandas

        return pandas.DataFrame(self.rows)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {
            "corpus": self.setup.corpus,
            "note": self.setup.training_note or self.setup.test_note,
            "title": self.setup.title,
            "signature": self.signature,
        }

    def _records(self) -> list[dict[str, Any]]:
        return [row._asdict() for row in self.rows]

    def _notes(self, *own: str) -> list[str]:
        notes = dict.fromkeys(filter(None, (self.setup.training_note, self.setup.test_note)))
        return [*map(caveat, notes), *own, f"Signature: {self.signature}"]

    @abstractmethod
    def _table(self) -> Table: ...

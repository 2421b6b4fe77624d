"""What a user may say about how to read a source."""

from dataclasses import dataclass

from headsel.common.notices import Notify
from headsel.corpora.columns import Columns, Job


@dataclass(frozen=True, kw_only=True)
class Reading:
    """The reading options, as one value. Each is also a keyword of `load_corpus`.

    Columns are found by their usual names unless given, and the format by the file's extension.
    With `skip_bad`, reading goes on past records that can't be read, and one notice counts them.
    """

    headline_column: str | None = None
    body_column: str | None = None
    id_column: str | None = None
    input_format: str | None = None
    skip_bad: bool = False

    def columns(self, job: Job, notify: Notify) -> Columns:
        """What finds the columns in one reading of one source."""
        return Columns(self.headline_column, self.body_column, self.id_column, notify, job)

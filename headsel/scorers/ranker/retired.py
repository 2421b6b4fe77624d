"""What only the trees of older models need."""

from collections.abc import Iterator
from importlib.resources import files

from headsel.common.arrays import Array
from headsel.scorers.ranker.forms import FormTable, fading
from headsel.text.punctuation import Mark, has
from headsel.text.structure import Stretches


def format_1_names() -> list[str]:
    """The features of format 1's trees, which do not name their own."""
    return (files(__package__) / "format-1-features.txt").read_text("utf-8").split()


def describe(forms: FormTable) -> Iterator[tuple[str, Array]]:
    """To these, a dateline is up to six words and a colon, even the colon of "6:30"."""
    structure = forms.structure
    label = Stretches(has(structure.after, Mark.LINE | Mark.COLON), forms.tokens)
    opening = (label.place == structure.paragraph.place) & (label.length <= 6)
    dateline = opening & has(structure.after[label.last], Mark.COLON)
    story = structure.story_after(dateline)
    yield "position.since_dateline", forms.least(story.since_dateline)
    yield "position.in_running_text", forms.least(story.place)
    yield "repetition.in_opening", forms.total(fading(story.place))
    yield "punctuation.dateline", forms.mean(dateline)
    yield "punctuation.gloss", forms.foreign * forms.total(structure.bracketed | dateline)

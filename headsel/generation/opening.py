"""The baseline that any generator should beat."""

from collections.abc import Sequence

from headsel.generation.base import Generator
from headsel.scorers.picking import check_count
from headsel.text.story import read_story
from headsel.text.tokens import as_texts


class Opening(Generator):
    """An article's first `words` words, as white space divides them.

    The default is near the best length for ROUGE-L, in English and in Telugu.

    >>> Opening(words=3).generate(["Rain shuts schools across the city.", ""])
    [['Rain shuts schools'], []]
    """

    def __init__(self, words: int = 14) -> None:
        self.words = check_count(words, "words")

    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        openings = (
            read_story(body).text.split()[: self.words] for body in as_texts(bodies, "bodies")
        )
        return [[" ".join(words)] if words else [] for words in openings]

    def describe(self) -> dict[str, object]:
        return {"words": self.words}

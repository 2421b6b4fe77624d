"""Other systems' output, lined up with the test articles of a comparison."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Self, TypeAlias

from headsel.errors import HeadselError
from headsel.evaluation import Predictions, read_predictions
from headsel.experiment.design import Design
from headsel.text.words import folded_words

Outputs: TypeAlias = Mapping[str, Predictions | str | PathLike[str]]


@dataclass(frozen=True)
class Others:
    """Each system's predictions. Of each article's, the first `most` distinct words count.

    `listings` give the ids of the wider sets of articles that they may have been made for.
    """

    systems: dict[str, Predictions]
    most: int | None
    listings: Sequence[Callable[[], Sequence[str]]]

    @classmethod
    def of(cls, outputs: Outputs, most: int | None, *listings: Callable[[], Sequence[str]]) -> Self:
        kinds = Predictions, str, PathLike
        if not (
            isinstance(outputs, Mapping) and all(isinstance(o, kinds) for o in outputs.values())
        ):
            raise HeadselError("predictions must map each system's name to Predictions or a file")
        systems = {
            str(name): output if isinstance(output, Predictions) else read_predictions(output)
            for name, output in outputs.items()
        }
        return cls(systems, most, listings)

    def words(self, design: Design, resplit: bool) -> dict[str, list[list[str]]]:
        """Each system's folded words for `design.tested`.

        With `resplit` other articles are tested too, so order alone can't say which are meant.
        """
        listings = [*self.listings, lambda: design.whole.ids]
        found = {}
        for name, given in self.systems.items():
            try:
                wide = given.aligned(design.whole.ids, listings) if resplit else given
                texts = wide.aligned(design.tested.ids, listings).best
            except HeadselError as error:
                problem = str(error).partition("; give one")[0]
                which = "article, as each seed tests others" if resplit else "test article"
                raise HeadselError(f"{name}: {problem}; give one for each {which}") from error
            found[name] = [list(dict.fromkeys(folded_words(text)))[: self.most] for text in texts]
        return found

"""Keywords from a statistical headsel model, in place of attention."""

from collections.abc import Sequence
from pathlib import Path

from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.neural.divhsk.keywords.picking import Keywords, from_ranking, words_needed
from headsel.neural.divhsk.keywords.words import content_positions
from headsel.neural.divhsk.settings import Settings
from headsel.selector import HeadlineSelector

# Stop words are dropped from a model's picks, so it is asked for more than are needed.
_SPARE_WORDS = 20


class Guide:
    """Deals a model's best words out as theme and general keywords."""

    def __init__(self, selector: HeadlineSelector, settings: Settings) -> None:
        self.selector, self._settings = selector, settings

    @classmethod
    def for_training(
        cls, settings: Settings, bodies: Sequence[str], headlines: Sequence[str]
    ) -> tuple["Guide", list[Keywords]]:
        """The guide, a model file or a scorer to fit, and its keywords for the training articles.

        A model picks far better words for articles that it was fitted on than for new ones, and a
        generator trained on those would trust its keywords too much. So with a scorer's name, each
        training article's keywords come from a model fitted on the other folds.
        """
        if Path(settings.guide).is_file():
            guide = cls(HeadlineSelector.load(settings.guide), settings)
            return guide, guide.select(bodies)
        if Path(settings.guide).suffix or Path(settings.guide).name != settings.guide:
            raise HeadselError(f"guide {settings.guide!r} is neither a model file nor a scorer")

        def fitted(rows: Sequence[int]) -> "Guide":
            selector = HeadlineSelector(settings.guide)
            selector.fit([bodies[i] for i in rows], [headlines[i] for i in rows])
            return cls(selector, settings)

        # Folds follow the text, so that copies of an article stay together.
        fold_of = {body: i % settings.guide_folds for i, body in enumerate(dict.fromkeys(bodies))}
        if len(fold_of) < 2:
            raise HeadselError("Fitting a guide needs at least two different articles")
        keywords: dict[str, Keywords] = {}
        for fold in track(set(fold_of.values()), "Fitting the guide"):
            held_out = [body for body, own in fold_of.items() if own == fold]
            others = fitted([i for i, body in enumerate(bodies) if fold_of[body] != fold])
            keywords.update(zip(held_out, others.select(held_out), strict=True))
        return fitted(range(len(bodies))), [keywords[body] for body in bodies]

    def select(self, bodies: Sequence[str]) -> list[Keywords]:
        found = []
        for picked in self.selector.select(bodies, k=words_needed(self._settings) + _SPARE_WORDS):
            words = [item.word for item in picked]
            content = [words[i] for i in content_positions(words, self._settings.stop_words)]
            found.append(from_ranking(content, self._settings))
        return found

"""Keywords from a statistical headsel model, in place of attention."""

from collections.abc import Sequence
from pathlib import Path

from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.neural.divhsk.keywords.picking import Keywords
from headsel.neural.divhsk.settings import Settings
from headsel.selector import HeadlineSelector
from headsel.text.words import fold

# Stop words are dropped from a model's picks, so it is asked for more than are needed.
_SPARE_WORDS = 20


def guided(guide: HeadlineSelector, bodies: Sequence[str], settings: Settings) -> list[Keywords]:
    """Its best words are the theme, and the next ones are dealt to the clusters in turn."""
    theme, clusters, found = settings.theme, settings.clusters, []
    needed = theme + clusters * (settings.keywords - theme)
    for picked in guide.select(bodies, k=needed + _SPARE_WORDS):
        words = tuple(own.word for own in picked if fold(own.word) not in settings.stop_words)
        general = (words[theme + cluster : needed : clusters] for cluster in range(clusters))
        found.append(Keywords(words[:theme], tuple(general)))
    return found


def fit_guide(
    bodies: Sequence[str], headlines: Sequence[str], settings: Settings
) -> tuple[HeadlineSelector, list[Keywords]]:
    """The guide, a model file or a scorer to fit, and its keywords for the training articles.

    A model picks far better words for articles that it was fitted on than for new ones, and a
    generator trained on those would trust its keywords too much. So with a scorer's name, each
    training article's keywords come from a model fitted on the other folds.
    """
    if Path(settings.guide).is_file():
        guide = HeadlineSelector.load(settings.guide)
        return guide, guided(guide, bodies, settings)
    if Path(settings.guide).suffix or Path(settings.guide).name != settings.guide:
        raise HeadselError(f"guide {settings.guide!r} is neither a model file nor a scorer")

    # Folds follow the text, so that copies of an article stay together.
    fold_of = {body: i % settings.guide_folds for i, body in enumerate(dict.fromkeys(bodies))}
    if len(fold_of) < 2:
        raise HeadselError("Fitting a guide needs at least two different articles")
    keywords: dict[str, Keywords] = {}
    for number in track(set(fold_of.values()), "Fitting the guide"):
        held_out = [body for body, own in fold_of.items() if own == number]
        rows = [i for i, body in enumerate(bodies) if fold_of[body] != number]
        guide = HeadlineSelector(settings.guide)
        guide.fit([bodies[i] for i in rows], [headlines[i] for i in rows])
        keywords.update(zip(held_out, guided(guide, held_out, settings), strict=True))
    guide = HeadlineSelector(settings.guide).fit(bodies, headlines)
    return guide, [keywords[body] for body in bodies]

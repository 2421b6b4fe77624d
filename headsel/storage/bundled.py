"""The models that come with headsel, one for each language."""

from importlib.resources import as_file, files
from typing import Any

from headsel.errors import HeadselError
from headsel.model import Model
from headsel.scorers.registry import make_scorer, registry_name
from headsel.storage.model_file import load_model

LANGUAGES = "te", "ta", "ml", "bn", "hi", "en"


def bundled_model(language: str, scorer: str = "ranker") -> Model:
    """The file holds a ranker, and a tagger is made around it."""
    if language not in LANGUAGES:
        raise HeadselError(
            f"there is no bundled model for {language!r}; "
            f"choose from {', '.join(LANGUAGES)}, or train one of your own"
        )
    wanted: Any = make_scorer(scorer)
    is_tagger = registry_name(wanted) == "tagger"
    if not is_tagger and str(scorer).strip().lower() != "ranker":
        raise HeadselError(f"the bundled models are ranker and tagger; train one for {scorer}")
    with as_file(files("headsel") / "data" / f"{language}.headsel") as path:
        model = load_model(path)
    return model._replace(scorer=wanted.around(model.scorer, language)) if is_tagger else model


class ByLanguage:
    """Gives a language's bundled model, opened when first asked for; None if it has none."""

    def __init__(self, scorer: str) -> None:
        self._scorer = scorer
        self._opened: dict[str, Model] = {}

    def __call__(self, language: str) -> Model | None:
        if language in LANGUAGES and language not in self._opened:
            self._opened[language] = bundled_model(language, self._scorer)
        return self._opened.get(language)

    def __reduce__(self) -> tuple[Any, ...]:
        return ByLanguage, (self._scorer,)  # a worker has the same files

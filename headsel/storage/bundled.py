"""The models that come with headsel, one for each language."""

from dataclasses import replace
from typing import Any

from headsel.errors import HeadselError
from headsel.languages import UNDETERMINED, language, languages
from headsel.model import Model
from headsel.scorers.registry import make_scorer, registry_name
from headsel.storage.model_file import load_model
from headsel.text.analyzer import preprocessing_for

MODEL_FILE = "model.headsel"


def bundled_languages() -> list[str]:
    """The codes of the languages whose folder has a model."""
    return [code for code, each in languages().items() if each.file(MODEL_FILE)]


def bundled_model(code: str, scorer: str = "ranker") -> Model:
    """The file holds a ranker, and a tagger is made around it."""
    if not (path := language(code).file(MODEL_FILE)):
        raise HeadselError(
            f"there is no bundled model for {code!r}; "
            f"choose from {', '.join(bundled_languages())}, or train one of your own"
        )
    wanted: Any = make_scorer(scorer)
    is_tagger = registry_name(wanted) == "tagger"
    if not is_tagger and str(scorer).strip().lower() != "ranker":
        raise HeadselError(f"the bundled models are ranker and tagger; train one for {scorer}")
    model = load_model(path)
    return model._replace(scorer=wanted.around(model.scorer, code)) if is_tagger else model


class ByLanguage:
    """Gives a language's bundled model, opened when first asked for.

    One that has none gets the default's trees, with no other language's stop list or stemmer.
    """

    def __init__(self, scorer: str) -> None:
        self._scorer = scorer
        self._opened: dict[str, Model] = {}

    def __call__(self, code: str, default: Model) -> Model:
        if code == default.lexicon.preprocessing.language:
            return default
        code = code if code in languages() else UNDETERMINED  # so that few are ever kept
        if code not in self._opened and language(code).file(MODEL_FILE):
            self._opened[code] = bundled_model(code, self._scorer)
        elif code not in self._opened:
            lexicon = replace(default.lexicon, preprocessing=preprocessing_for(None, code))
            self._opened[code] = default._replace(lexicon=lexicon)
        return self._opened[code]

    def __reduce__(self) -> tuple[Any, ...]:
        return ByLanguage, (self._scorer,)  # a worker has the same files

"""What a saved model consists of."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array
from headsel.counting.lexicon import STOP, Frequencies, Lexicon
from headsel.counting.style import HeadlineStyle
from headsel.counting.tally import Tally
from headsel.errors import HeadselError
from headsel.scorers import Scorer
from headsel.scorers.registry import REGISTRY, registry_name, scorer_class
from headsel.storage.container import Unknown, check_version, read_container, write_container
from headsel.storage.values import pack, unpack
from headsel.text.preprocessing import Preprocessing
from headsel.text.words import TOKENISER_VERSION

FEATURES_VERSION = 1
_VERSIONS = {"tokeniser": TOKENISER_VERSION, "features": FEATURES_VERSION}


class Model(NamedTuple):
    scorer: Scorer
    lexicon: Lexicon
    style: HeadlineStyle
    tally: Tally | None  # the per-article counts, without which a model cannot be updated
    k: int | str


def save_model(model: Model, path: Path, level: int = 1) -> None:
    scorer, lexicon, style, tally, k = model
    name = registry_name(scorer)
    if name is None:
        raise HeadselError(
            f"cannot save a model with your own scorer ({type(scorer).__name__}): "
            "a model file holds no code"
        )
    groups: dict[str, dict[str, Any]] = {
        "lexicon": {
            "script": lexicon.script,
            "n_articles": lexicon.n_articles,
            "words": lexicon.words,
            "terms": lexicon.terms,
            "term_of_word": lexicon.term_of_word,
            "shown": lexicon.shown,
        },
        "frequencies": lexicon.frequencies._asdict(),
        "style": {"lengths": style.lengths, "bigrams": style.bigrams},
        "scorer": {key: value for key, value in vars(scorer).items() if _is_fitted_state(key)},
    }
    if tally is not None:
        groups["tally"] = {
            "bodies": tally.bodies,
            "headline_ids": tally.headline_ids,
            "headline_offsets": tally.headline_offsets,
            "spellings": list(tally.spellings),
            "spelling_counts": np.array(list(tally.spellings.values()), dtype=np.int64),
        }
    members: dict[str, Array | bytes] = {}
    manifest = {
        "versions": _VERSIONS,
        "scorer": {"name": name, "parameters": scorer.get_params()},
        "k": k,
        "preprocessing": lexicon.preprocessing.to_json(),
        "contents": {group: pack(group, values, members) for group, values in groups.items()},
    }
    write_container(path, manifest, members, level)


def load_model(path: Path) -> Model:
    with read_container(path) as (manifest, members):
        for what, supported in _VERSIONS.items():
            check_version(path, what, manifest["versions"][what], supported)
        scorer = _unfitted(manifest["scorer"]["name"], manifest["scorer"]["parameters"])
        stemmer = manifest["preprocessing"]["stemmer"]
        if stemmer and stemmer["kind"] not in ("rules", "snowball"):
            raise Unknown(f"the stemmer {stemmer['kind']!r}")
        groups = {g: unpack(g, described, members) for g, described in manifest["contents"].items()}

        for attribute in filter(_is_fitted_state, groups["scorer"]):
            setattr(scorer, attribute, groups["scorer"][attribute])
        lexicon = Lexicon(
            preprocessing=Preprocessing.from_json(manifest["preprocessing"]),
            frequencies=Frequencies(**groups["frequencies"]),
            **groups["lexicon"],
        )
        tally = None
        if saved := groups.get("tally"):
            uses = zip(saved.pop("spellings"), saved.pop("spelling_counts").tolist(), strict=True)
            tally = Tally(lexicon.words, spellings=Counter(dict(uses)), **saved)
        _check_shapes(lexicon, tally)
        return Model(scorer, lexicon, HeadlineStyle(**groups["style"]), tally, manifest["k"])


def _unfitted(name: str, parameters: dict[str, Any]) -> Scorer:
    if name not in REGISTRY:
        raise Unknown(f"the scorer {name!r}")
    if extra := parameters.keys() - scorer_class(name)().get_params().keys():
        raise Unknown(f"the option {min(extra)!r} of the scorer {name!r}")
    return scorer_class(name)(**parameters)


def _check_shapes(lexicon: Lexicon, tally: Tally | None) -> None:
    """These arrays become the indices of sparse matrices, which scipy's kernels trust."""
    terms, n_terms, n_words = lexicon.term_of_word, len(lexicon.terms), len(lexicon.words)
    sound = (
        terms.shape == (n_words,)
        and ((terms >= STOP) & (terms < n_terms)).all()
        and all(len(values) == n_terms for values in (lexicon.shown, *lexicon.frequencies))
    )
    if not sound:
        raise ValueError("its words, terms and counts do not match")
    if tally is not None:
        ids = tally.headline_ids
        headlines = csr_array((ids, ids, tally.headline_offsets), shape=(len(tally), n_words))
        headlines.check_format(full_check=True)


def _is_fitted_state(attribute: str) -> bool:
    return attribute.endswith("_") and not attribute.startswith("_")

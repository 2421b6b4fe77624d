"""A model to its file and back."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, rows_of
from headsel.counting.lexicon import STOP, Frequencies, Lexicon
from headsel.counting.style import HeadlineStyle
from headsel.counting.tally import Tally
from headsel.model import Model
from headsel.storage.cleaning import cleaned
from headsel.storage.container import Unknown, check_version, read_container, write_container
from headsel.storage.values import describe_scorer, new_scorer, pack, unpack
from headsel.text.preprocessing import Preprocessing
from headsel.text.words import TOKENISER_VERSION

# `features` is the meaning of the ranker's feature names. Adding a name does not change it.
_VERSIONS = {"tokeniser": TOKENISER_VERSION, "features": 1}


def save_model(model: Model, path: Path, level: int = 1) -> None:
    scorer, lexicon, style, tally, k = cleaned(model)
    groups: dict[str, dict[str, Any]] = {
        "lexicon": {
            "script": lexicon.script,
            "n_articles": lexicon.n_articles,
            "words": lexicon.words,
            "short_terms": _short_terms(lexicon),
            "term_of_word": lexicon.term_of_word,
            "shown": lexicon.shown,
        },
        "frequencies": lexicon.frequencies._asdict(),
        "style": {"lengths": style.lengths},
        "scorer": scorer.get_state(),
    }
    if tally is not None:
        ids = tally.headline_ids  # a headline may be a line of its body, so it loses its order too
        groups["tally"] = {
            "bodies": tally.bodies,
            "headline_ids": ids[np.lexsort((ids, rows_of(tally.headline_offsets)))],
            "headline_offsets": tally.headline_offsets,
            "spellings": list(tally.spellings),
            "spelling_counts": np.array(list(tally.spellings.values()), dtype=np.int64),
        }
    members: dict[str, Array | bytes] = {}
    manifest = {
        "versions": _VERSIONS,
        "scorer": describe_scorer(scorer),
        "k": k,
        "preprocessing": lexicon.preprocessing.to_json(),
        "contents": {group: pack(group, values, members) for group, values in groups.items()},
    }
    write_container(path, manifest, members, level)


def load_model(path: Path) -> Model:
    with read_container(path) as (manifest, members):
        for what, supported in _VERSIONS.items():
            check_version(path, what, manifest["versions"][what], supported)
        scorer = new_scorer(manifest["scorer"])
        stemmer = manifest["preprocessing"]["stemmer"]
        if stemmer and stemmer["kind"] not in ("rules", "snowball"):
            raise Unknown(f"the stemmer {stemmer['kind']!r}")
        groups = {g: unpack(g, described, members) for g, described in manifest["contents"].items()}

        scorer.set_state(groups["scorer"])
        if (short := groups["lexicon"].pop("short_terms", None)) is not None:
            words = _first_words(groups["lexicon"]["words"], groups["lexicon"]["term_of_word"])
            groups["lexicon"]["terms"] = [t or word for t, word in zip(short, words, strict=True)]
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
        return Model(
            scorer, lexicon, HeadlineStyle(groups["style"]["lengths"]), tally, manifest["k"]
        )


def _short_terms(lexicon: Lexicon) -> list[str]:
    """A term that is spelled as its first word is left empty."""
    words = _first_words(lexicon.words, lexicon.term_of_word)
    return ["" if term == word else term for term, word in zip(lexicon.terms, words, strict=True)]


def _first_words(words: list[str], term_of_word: Array) -> list[str]:
    terms, firsts = np.unique(term_of_word, return_index=True)
    return [words[first] for first in firsts[terms != STOP].tolist()]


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

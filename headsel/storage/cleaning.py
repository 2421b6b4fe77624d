"""An older model, made fit to save: its words lose their order, and its private ones their names.

Formats 1 and 2 number their words by first appearance, which spells out the training articles.
Renumbering them changes no count, and so no answer.
"""

import copy
from dataclasses import replace
from os.path import commonprefix
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array
from headsel.counting import Counts
from headsel.counting.lexicon import STOP, Frequencies, Lexicon
from headsel.counting.private import WITHHELD, private_in_order
from headsel.model import Model
from headsel.scorers import Scorer
from headsel.scorers.registry import parts_of

# What the rows, and then the columns, of each of our scorers' arrays stand for:
# t for terms, w for words, and a dot for anything else.
_AXES = {
    "TfIdf": {"idf_": "t"},
    "BWM": {"rate_": "t"},
    "NaiveBayes": {"df_": "t", "postings_": "t.", "headlines_": ".t"},
    "NearestNeighbour": {"idf_": "t", "postings_": "t.", "headlines_": ".t"},
    "ReverseIR": {"idf_": "t", "postings_": "tt"},
    "LanguageModel": {"importance_": "t"},
    "LiteralLanguageModel": {"importance_": "t", "background_": "t"},
    "TranslationModel": {"table_": "tt"},
    "Ranker": {"seen_": ".w", "idf_": "t", "postings_": "t.", "bodies_": ".w", "headlines_": ".w"},
}
_UNNUMBERED = "history_", "blend_"
_SHOWN = "(number)"


def cleaned(model: Model) -> Model:
    """The model itself, if it is clean already."""
    old, tally = model.lexicon, model.tally
    private = np.flatnonzero(private_in_order(old.words)).tolist()
    if old.words == sorted(old.words) and all(old.words[place][0] == "<" for place in private):
        return model
    names, terms, shown = _withheld(old, private)
    word_order = np.array(sorted(range(len(names)), key=names.__getitem__))
    met = dict.fromkeys(old.term_of_word[word_order].tolist())
    term_order = np.array([term for term in met if term != STOP])
    lexicon = replace(
        old,
        words=sorted(names),
        terms=[terms[term] for term in term_order.tolist()],
        shown=[shown[term] for term in term_order.tolist()],
        term_of_word=np.append(np.argsort(term_order), STOP)[old.term_of_word[word_order]].astype(
            np.int32
        ),
        frequencies=Frequencies(*(counts[term_order] for counts in old.frequencies)),
    )
    if tally is not None:
        tally = tally.renamed(names).unspelled({old.words[place] for place in private})
    scorer = copy.deepcopy(model.scorer)
    orders = {"w": word_order, "t": term_order}
    if all(_renumber(part, orders) for part in parts_of(scorer)):
        return model._replace(scorer=scorer, lexicon=lexicon, tally=tally)
    # Only a user's scorer knows what its arrays mean, so it learns them again.
    counts = Counts(model.require_tally().cleaned(), old.preprocessing)
    scorer.update(counts)
    return Model.of(scorer, counts, model.k)


def _withheld(old: Lexicon, private: list[int]) -> tuple[list[str], list[str], list[str]]:
    """Its words, terms and shown spellings. A word keeps its inflection, which a ranker counts."""
    words, terms, shown = list(old.words), list(old.terms), list(old.shown)
    taken = set[str]()  # as a word's name
    for count, place in enumerate(private):
        word, term, name = old.words[place], old.term_of_word[place], WITHHELD.format(count)
        if term != STOP:
            if terms[term] == old.terms[term]:
                terms[term], shown[term] = name, shown[term] and _SHOWN
            ending = word.removeprefix(commonprefix([word, old.terms[term]]))  # noqa: RUF071
            is_plain = not any(map(str.isdecimal, ending)) and terms[term] + ending not in taken
            name = terms[term] + ending if is_plain else f"{name}?"
        words[place] = name
        taken.add(name)
    return words, terms, shown


def _renumber(scorer: Scorer, orders: dict[str, Array]) -> bool:
    """In place. False if it holds something whose numbering is not known."""
    own = (kind for kind in type(scorer).__mro__ if kind.__module__.startswith("headsel."))
    axes = {name: axis for kind in own for name, axis in _AXES.get(kind.__name__, {}).items()}
    vars(scorer).pop("_recalled", None)  # a ranker's, made from the old numbers
    for name, value in scorer.get_state().items():
        if name in axes and value is not None:
            setattr(scorer, name, _reordered(value, axes[name], orders))
        elif name not in _UNNUMBERED and _is_collection(value):
            return False
    return True


def _is_collection(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return not all(isinstance(item, Scorer) for item in value)
    return isinstance(value, np.ndarray | csr_array | dict)


def _reordered(values: Any, axes: str, orders: dict[str, Array]) -> Any:
    for axis, letter in enumerate(axes):
        if letter in orders:
            # The translation table has one more row, for its null word.
            order = np.append(orders[letter], np.arange(len(orders[letter]), values.shape[axis]))
            values = values[:, order] if axis else values[order]
    if isinstance(values, csr_array):
        values.sort_indices()
    return values

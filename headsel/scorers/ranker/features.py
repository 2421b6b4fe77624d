"""The ranker's features, named `group.feature`, for each distinct word (form) of each article.

Trees ask for features by name, so one can be added freely. What a name means can never change:
give the new meaning a new name, and move the old one to `retired`.
"""

from collections.abc import Collection, Iterator

import numpy as np

from headsel.common.arrays import Array, group, ratio
from headsel.common.strings import each_point
from headsel.counting import Batch
from headsel.errors import HeadselError
from headsel.scorers.ranker import retired
from headsel.scorers.ranker.forms import VIEWS, FormTable, fading
from headsel.scorers.ranker.history import History, Seen
from headsel.scorers.ranker.neighbours import Neighbours, neighbour_evidence
from headsel.text.punctuation import Mark, has
from headsel.text.structure import Stretches

Features = dict[str, Array]
Named = Iterator[tuple[str, Array]]


def describe(
    batch: Batch, history: History, neighbours: Neighbours | None, wanted: Collection[str] = ()
) -> Features:
    """Today's features for a batch that has at least one word, and any older ones `wanted`."""
    forms = FormTable(batch, history)
    groups = {
        "position": _position(forms),
        "repetition": _repetition(forms),
        "history": _history(forms),
        "weight": _weight(forms),
        "form": _form(forms),
        "punctuation": _punctuation(forms),
        "context": _context(forms),
        "sentence": _sentence(forms),
        "neighbours": neighbour_evidence(batch, neighbours),
    }
    features = {
        f"{title}.{name}": values.astype(np.float32)
        for title, named in groups.items()
        for name, values in named
    }
    if set(wanted) - features.keys():
        features |= {name: values.astype(np.float32) for name, values in retired.describe(forms)}
    if unknown := set(wanted) - features.keys():
        raise HeadselError(f"this model needs the feature {min(unknown)!r}; upgrade headsel")
    return features


def _position(forms: FormTable) -> Named:
    structure, first, positions = forms.structure, forms.first, forms.tokens.positions
    yield "first", positions[first]
    yield "first_share", positions[first] / forms.length
    yield "last_share", forms.most(positions) / forms.length
    yield "article_length", forms.length
    yield "stem_first", forms.family_least("stem", positions[first])
    yield "prefix4_first", forms.family_least("prefix4", positions[first])
    for name in ("clause", "sentence", "paragraph"):
        stretches: Stretches = getattr(structure, name)
        yield name, stretches.number[first]
        yield f"in_{name}", stretches.place[first]
        yield f"to_{name}_end", stretches.remaining[first]
        yield f"{name}_length", stretches.length[first]
    yield "opening_length", structure.sentence.length[first - positions[first]]
    yield "ends_sentences", forms.mean(structure.sentence.remaining == 0)
    yield "nearest_paragraph_start", forms.least(structure.paragraph.place)
    yield "after_dateline", forms.least(structure.story.since_dateline)
    yield "in_story", forms.least(structure.story.place)


def _repetition(forms: FormTable) -> Named:
    structure = forms.structure
    yield "density", forms.tf / forms.length
    yield "by_sentence", forms.total(1 / (1 + structure.sentence.number))
    yield "by_paragraph", forms.total(fading(structure.paragraph.place))
    yield "in_story_opening", forms.total(fading(structure.story.place))
    for view in VIEWS:
        early = forms.family_sum(view, forms.early)
        yield f"{view}_tf", forms.family_tf[view]
        yield f"{view}_early", early
        yield f"{view}_early_rank", forms.rank(early)
    extended = forms.with_longer(forms.early)
    yield "extended_early", extended
    yield "extended_early_rank", forms.rank(extended)


def _history(forms: FormTable) -> Named:
    """The training record of the word and its families. `lift` is BWM's score, smoothed."""
    own = forms.seen["word"]
    yield "articles", np.full(len(forms.tf), np.log2(forms.n_articles + 1).round())
    yield "word_df", own.df
    yield "word_hf", own.hf
    yield "word_uncopied", (own.hf - own.af + 0.2) / (own.af + 1)
    yield "blend_lift", forms.lift["blend"]
    for view in VIEWS:
        seen = forms.seen[view]
        yield f"{view}_idf", forms.idf[view]
        yield f"{view}_lift", forms.lift[view]
        yield f"{view}_headlines", _headline_lift(seen, forms.prior)
        yield f"{view}_burst", (seen.uses + 1.3) / (seen.df + 1)


def _weight(forms: FormTable) -> Named:
    """TF-IDF and the language model's λ · tf (in closed form), relative to the article."""
    scores = {"salience": forms.salience}
    for view in VIEWS:
        scores[f"{view}_tfidf"] = forms.family_tf[view] * forms.idf[view]
        scores[f"{view}_lm"] = forms.family_tf[view] * forms.lift[view]
    yield "salience", forms.salience
    for name, values in scores.items():
        yield f"{name}_share", forms.relative(values)
        yield f"{name}_rank", forms.rank(values)


def _form(forms: FormTable) -> Named:
    """Whether this is the form of its stem that a headline would use."""
    tokens, own = forms.tokens, forms.seen["word"]
    points, offsets = tokens.strings
    letters = forms.spread(np.diff(offsets))
    yield "letters", letters
    yield "last_letter", forms.spread(points[offsets[1:] - 1])
    yield "inflection", forms.inflection
    yield "number", forms.spread(each_point(str.isdigit, points[offsets[:-1]]))
    yield "other_script", forms.foreign
    yield "capital", each_point(str.isupper, tokens.points[tokens.spans[0][forms.first]])
    yield "longer_forms", forms.with_longer(forms.tf) - forms.tf
    for view in ("ending2", "ending4", "inflection"):
        yield f"{view}_lift", forms.lift[view]
        yield f"{view}_headlines", _headline_lift(forms.seen[view], forms.prior)
    for view in VIEWS[1:]:
        yield f"{view}_share", forms.tf / forms.family_tf[view]
        yield (
            f"{view}_salience_share",
            ratio(forms.salience, forms.family_sum(view, forms.salience)),
        )
        yield f"{view}_extra_letters", letters - forms.family_least(view, letters)
        yield f"{view}_headline_share", (own.hf + 0.5) / (forms.seen[view].hf + 1)


def _punctuation(forms: FormTable) -> Named:
    structure, before, after = forms.structure, forms.structure.before, forms.structure.after
    closing = after[structure.sentence.last]
    yield "in_dateline", forms.mean(structure.dateline)
    yield "caption", forms.mean(structure.caption)
    yield "in_captions", forms.family_sum("stem", forms.total(structure.caption))
    yield "glossed", forms.foreign * forms.total(structure.bracketed | structure.dateline)
    yield "quoted", forms.total(structure.quoted)
    yield "quote_edge", forms.total(has(before, Mark.OPEN_QUOTE) | has(after, Mark.CLOSE_QUOTE))
    yield "bracketed", forms.mean(structure.bracketed)
    yield "before_bracket", forms.mean(has(after, Mark.OPEN_BRACKET))
    yield "listed", forms.mean(has(before | after, Mark.COMMA))
    yield "dashed", forms.mean(has(before | after, Mark.DASH))
    yield "dotted", forms.mean(has(after, Mark.STOP) & (structure.sentence.remaining > 0))
    yield "ellipsis", forms.total(has(after, Mark.ELLIPSIS))
    yield "exclaimed", forms.total(has(closing, Mark.EXCLAMATION | Mark.QUESTION))


def _context(forms: FormTable) -> Named:
    """The words on either side, and the phrases that they make."""
    sentence, joined, of_token = forms.structure.sentence, forms.structure.joined, forms.of_token
    strength = np.sqrt(forms.relative(forms.salience))[of_token]
    family = forms.family["prefix6"][of_token]
    pairs = group(family * len(forms.tf) + np.roll(family, -1))[2]
    repeats = np.bincount(pairs, joined)[pairs] * joined  # of the pair that a token begins
    traits = {
        "tf": forms.family_tf["prefix6"],
        "idf": forms.idf["word"],
        "lift": forms.lift["blend"],
        "ending_lift": forms.lift["ending2"],
    }
    for side, step, phrase in (("previous", -1, np.roll(repeats, 1)), ("next", 1, repeats)):
        yield f"{side}_strength", sentence.beside(strength, step)[forms.first]
        yield f"{side}_best_strength", forms.most(sentence.beside(strength, step))
        yield f"{side}_phrase", forms.most(phrase)
        yield f"{side}_phrase_share", forms.most(phrase) / forms.family_tf["prefix6"]
        for name, values in traits.items():
            yield f"{side}_{name}", forms.mean(sentence.beside(values[of_token], step))

    steps = -3, -2, -1, 1, 2, 3
    window = np.sum([sentence.beside(strength, s).clip(min=0) / abs(s) for s in steps], axis=0)
    yield "window", window[forms.first]
    yield "window_total", forms.total(window)
    yield "window_rank", forms.rank(forms.total(window))
    # A chunk is a run of uncommon words with nothing but spaces between them: often a name.
    common = ((forms.idf["word"] < 0.45) | forms.is_stop)[of_token]
    chunk = Stretches(~joined | common | np.roll(common, -1), forms.tokens)
    yield "chunk_length", chunk.length[forms.first]
    yield "to_chunk_end", chunk.remaining[forms.first]
    yield "chunk_strength", forms.most(chunk.mean(strength))


def _sentence(forms: FormTable) -> Named:
    """How much the word's sentence looks like the one that a headline is made from."""
    sentence, first, of_token = forms.structure.sentence, forms.first, forms.of_token
    topical = np.log(forms.family_tf["prefix6"]) * forms.idf["prefix6"]
    centrality = sentence.mean(forms.relative(topical)[of_token])
    salience = sentence.mean(forms.salience[of_token])
    verb = of_token[sentence.last[first]]  # in Telugu and Tamil the verb comes last
    yield "centrality", centrality[first]
    yield "best_centrality", forms.relative(forms.most(centrality))
    yield "best_salience", forms.relative(forms.most(salience))
    yield "salience_share", ratio(forms.salience, (salience * sentence.length)[first])
    yield "lift", sentence.mean((forms.lift["blend"] * ~forms.is_stop)[of_token])[first]
    yield "novelty", sentence.mean(first[of_token] == np.arange(len(of_token)))[first]
    yield "verb_lift", forms.lift["ending4"][verb]
    yield "verb_idf", forms.idf["word"][verb]


def _headline_lift(seen: Seen, prior: float) -> Array:
    """Like `lift`, but counting every headline with the word, copied from its body or not."""
    return (seen.hf / prior + 3) / (seen.df + 3)

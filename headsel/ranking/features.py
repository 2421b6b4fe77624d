"""The ranker's features: one row for each distinct word (form) of each article.

Saved trees depend on these exactly, so a change to any of them needs a new `FEATURES_VERSION`
(headsel.storage.model), with the old code kept for the old trees. A name is `group.feature`.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from headsel.arrays import Array, look_up, number, offsets_of, ratio
from headsel.counting import Batch
from headsel.counting.lexicon import STOP
from headsel.ranking.history import History, Seen
from headsel.ranking.layout import Layout
from headsel.ranking.neighbours import Archive, neighbour_evidence
from headsel.text.language import script_of
from headsel.text.punctuation import Mark, has

Named = Iterator[tuple[str, Array]]
_VIEWS = "word", "stem", "prefix4", "prefix6"
_SMOOTHING = 6  # a rate is drawn towards its prior with the weight of this many articles


def describe(batch: Batch, history: History, archive: Archive | None) -> dict[str, Array]:
    """The features of every form of a batch that has at least one word."""
    forms = _Forms(batch, history)
    groups = {
        "position": forms.position(),
        "repetition": forms.repetition(),
        "history": forms.history(),
        "weight": forms.weight(),
        "form": forms.form(),
        "punctuation": forms.punctuation(),
        "context": forms.context(),
        "neighbours": neighbour_evidence(batch, archive),
    }
    return {
        f"{group}.{name}": values.astype(np.float32)
        for group, named in groups.items()
        for name, values in named
    }


class _Forms:
    """The arrays that the groups of features share. Unless named otherwise, they are per form."""

    def __init__(self, batch: Batch, history: History) -> None:
        self.batch, self.tokens, self.layout = batch, batch.tokens, Layout(batch.tokens)
        self.first, self.tf, self.of_token = batch.forms
        self.article, self.word = self.tokens.articles[self.first], self.tokens.ids[self.first]
        self.start = self.tokens.positions[self.first]
        self.length = np.diff(self.tokens.offsets)[self.article]
        self.is_stop = batch.term_of_token[self.first] == STOP
        scripts = {batch.lexicon.script, ""}
        foreign = [script_of(word) not in scripts for word in self.tokens.words]
        self.other_script = np.array(foreign)[self.word]
        self.article_start = np.searchsorted(self.article, self.article)
        self.n_articles, self.prior = history.n_articles, history.copy_rate

        self.keys, seen = history.recall(batch)
        self.seen = {view: Seen(*(c[self.word] for c in counts)) for view, counts in seen.items()}
        self.kin = {view: self._kin(self.keys[view]) for view in _VIEWS}
        self.kin_tf = {view: self.kin_sum(view, self.tf) for view in _VIEWS}
        self.early = self.total(1 / (1 + self.tokens.positions / 15))
        self.idf = {
            view: 1
            - np.log1p(np.minimum(self.seen[view].df, self.n_articles))
            / np.log(self.n_articles + 2)
            for view in _VIEWS
        }
        self.rate = {view: self._rate(view, self.prior) for view in self.seen}
        # The word's own record, backed off to what its beginning and its ending suggest.
        expected = self.rate["prefix4"] * (self.rate["ending4"] / self.prior) ** 0.5
        self.rate["blend"] = self._rate("word", self._rate("prefix6", expected.clip(max=1)))
        self.salience = (
            ~self.is_stop
            * self.rate["blend"]
            / self.prior
            * np.sqrt(self.early * self.kin_sum("prefix6", self.early))
        )

    def position(self) -> Named:
        sentence, paragraph, first = self.layout.sentence, self.layout.paragraph, self.first
        positions = self.tokens.positions
        yield "first", self.start
        yield "first_share", self.start / self.length
        yield "last_share", self.most(positions) / self.length
        yield "article_length", self.length
        yield "sentence", sentence.number[first]
        yield "in_sentence", sentence.place[first]
        yield "to_sentence_end", sentence.remaining[first]
        yield "sentence_length", sentence.length[first]
        yield "ends_sentences", self.mean(sentence.remaining == 0)
        yield "opens_sentences", self.mean(sentence.place == 0)
        yield "paragraph", paragraph.number[first]
        yield "in_paragraph", paragraph.place[first]
        yield "to_paragraph_end", paragraph.remaining[first]
        yield "nearest_paragraph_start", -self.most(-paragraph.place)
        yield "since_dateline", -self.most(-self.layout.since_dateline)
        yield "in_running_text", -self.most(-self.layout.in_running_text)
        for view in ("stem", "prefix4"):
            yield f"{view}_first", -_most(-self.start, self.kin[view])[self.kin[view]]

    def repetition(self) -> Named:
        yield "early", self.early
        yield "by_sentence", self.total(1 / (1 + self.layout.sentence.number))
        yield "density", self.tf / self.length
        yield "by_paragraph", self.total(1 / (1 + self.layout.paragraph.place / 15))
        yield "in_opening", self.total(1 / (1 + self.layout.in_running_text / 15))
        for view in _VIEWS:
            early = self.kin_sum(view, self.early)
            yield f"{view}_tf", self.kin_tf[view]
            yield f"{view}_early_rank", self.rank(early)
            if view != "word":
                yield f"{view}_early", early

    def history(self) -> Named:
        yield "articles", np.full(len(self.tf), np.log2(self.n_articles + 1).round())
        for view in _VIEWS:
            seen = self.seen[view]
            yield f"{view}_idf", self.idf[view]
            yield f"{view}_rate", self.rate[view] / self.prior
            yield f"{view}_headlines", (seen.hf + 2 * self.prior) / (seen.df + 2) / self.prior
            yield f"{view}_burst", (seen.uses + 1.3) / (seen.df + 1)
        yield "word_df", self.seen["word"].df
        yield "word_hf", self.seen["word"].hf
        yield "blend_rate", self.rate["blend"] / self.prior

    def weight(self) -> Named:
        """The classical scores (TF-IDF and the language model's λ · tf), within the article."""
        for view in _VIEWS:
            tfidf = self.kin_tf[view] * self.idf[view]
            lm = self.kin_tf[view] * self.rate[view] / self.prior
            yield f"{view}_tfidf", self.relative(tfidf)
            yield f"{view}_tfidf_rank", self.rank(tfidf)
            yield f"{view}_lm", self.relative(lm)
            yield f"{view}_lm_rank", self.rank(lm)
        yield "salience", self.salience
        yield "salience_share", self.relative(self.salience)
        yield "salience_rank", self.rank(self.salience)

    def form(self) -> Named:
        """Whether this is the form of its stem that a headline would use."""
        words, own = self.tokens.words, self.seen["word"]
        letters = np.array([len(word) for word in words])[self.word]
        spellings = self.tokens.spellings(self.first)
        yield "letters", letters
        yield "inflection", np.array([len(key) for key in self.keys["inflection"]])[self.word]
        yield "number", np.array([word[0].isdigit() for word in words])[self.word]
        yield "other_script", self.other_script
        yield "capital", np.array([spelling[0].isupper() for spelling in spellings])
        yield "extended", self._with_longer(self.tf) - self.tf
        yield "extended_early", self._with_longer(self.early)
        yield "extended_early_rank", self.rank(self._with_longer(self.early))
        for view in ("ending2", "ending4", "inflection"):
            seen = self.seen[view]
            yield f"{view}_rate", self.rate[view] / self.prior
            yield f"{view}_headlines", (seen.hf + 4 * self.prior) / (seen.df + 4) / self.prior
        for view in _VIEWS[1:]:
            kin = self.kin[view]
            yield f"{view}_share", self.tf / self.kin_tf[view]
            yield f"{view}_salience_share", ratio(self.salience, self.kin_sum(view, self.salience))
            yield f"{view}_extra_letters", letters + _most(-letters, kin)[kin]
            yield f"{view}_headline_share", (own.hf + 0.5) / (self.seen[view].hf + 1)

    def punctuation(self) -> Named:
        layout = self.layout
        yield "dateline", self.mean(layout.dateline)
        yield "caption", self.mean(layout.caption)
        yield "in_captions", self.kin_sum("stem", self.total(layout.caption))
        yield "gloss", self.other_script * self.total(layout.bracketed | layout.dateline)
        yield "quoted", self.total(layout.quoted)
        yield "bracketed", self.mean(layout.bracketed)
        yield (
            "quote_edge",
            self.total(
                has(layout.before, Mark.OPEN_QUOTE) * 1 + has(layout.after, Mark.CLOSE_QUOTE)
            ),
        )
        yield "before_bracket", self.mean(has(layout.after, Mark.OPEN_BRACKET))
        yield "listed", self.mean(has(layout.before | layout.after, Mark.COMMA))
        yield "dashed", self.mean(has(layout.before | layout.after, Mark.DASH))
        yield "dotted", self.mean(has(layout.after, Mark.STOP) & (layout.sentence.remaining > 0))
        yield "ellipsis", self.total(has(layout.after, Mark.ELLIPSIS))
        yield (
            "exclaimed",
            self.total(has(layout.after[layout.sentence.last], Mark.EXCLAMATION | Mark.QUESTION)),
        )

    def context(self) -> Named:
        """The words beside it, its phrases and its sentences."""
        sentence, joined = self.layout.sentence, self.layout.joined
        salience = np.sqrt(self.relative(self.salience))[self.of_token]
        stems = self.kin["prefix6"][self.of_token]
        pairs = np.unique(stems * len(self.tf) + np.roll(stems, -1), return_inverse=True)[1]
        repeats = np.bincount(pairs, joined)[pairs] * joined  # of the pair that a token begins

        def beside(values: Array, step: int) -> Array:
            within = sentence.remaining >= step if step > 0 else sentence.place >= -step
            return np.where(within, np.roll(values, -step), -1)

        for side, step in (("previous", -1), ("next", 1)):
            phrase = repeats if step > 0 else np.roll(repeats, 1)
            yield f"{side}_salience", beside(salience, step)[self.first]
            yield f"{side}_best_salience", self.most(beside(salience, step))
            yield f"{side}_phrase", self.most(phrase)
            yield f"{side}_phrase_share", self.most(phrase) / self.kin_tf["prefix6"]
            for name, values in (
                ("tf", self.kin_tf["prefix6"]),
                ("idf", self.idf["word"]),
                ("rate", self.rate["blend"] / self.prior),
                ("ending_rate", self.rate["ending2"] / self.prior),
            ):
                yield f"{side}_{name}", self.mean(beside(values[self.of_token], step))
        window = sum(
            beside(salience, step).clip(min=0) / abs(step) for step in (-3, -2, -1, 1, 2, 3)
        )
        yield "window", np.asarray(window)[self.first]
        yield "window_total", self.total(np.asarray(window))
        yield "window_rank", self.rank(self.total(np.asarray(window)))
        topical = np.log(self.kin_tf["prefix6"]) * self.idf["prefix6"] * ~self.is_stop
        centrality = sentence.mean(self.relative(topical)[self.of_token])
        yield "sentence_centrality", centrality[self.first]
        yield "best_sentence_centrality", self.relative(self.most(centrality))
        yield "best_sentence_salience", self.relative(self.most(sentence.mean(salience)))

    def total(self, per_token: Array) -> Array:
        return np.bincount(self.of_token, per_token)

    def mean(self, per_token: Array) -> Array:
        return self.total(per_token) / self.tf

    def most(self, per_token: Array) -> Array:
        return _most(per_token, self.of_token)

    def kin_sum(self, view: str, values: Array) -> Array:
        """The sum over the article's forms of the same family."""
        return np.bincount(self.kin[view], values)[self.kin[view]]

    def relative(self, values: Array) -> Array:
        """As a share of the article's greatest."""
        values = values * ~self.is_stop
        return ratio(values, _most(values, self.article)[self.article])

    def rank(self, values: Array) -> Array:
        """The place in the article, from 0 for the greatest; the earlier form wins a tie."""
        bits = (values * ~self.is_stop).astype(np.float32).view(np.int32)  # ordered as the values
        order = np.argsort((self.article << 32) - bits, kind="stable")
        ranks = np.empty(len(order))
        ranks[order] = np.arange(len(order)) - self.article_start
        return ranks

    def _kin(self, keys: list[str]) -> Array:
        """A number that the forms of one article and one family share."""
        family = number(keys, {})[self.word]
        return np.unique(self.article * len(keys) + family, return_inverse=True)[1]

    def _rate(self, view: str, prior: Array | float) -> Array:
        return (self.seen[view].af + _SMOOTHING * prior) / (self.seen[view].df + _SMOOTHING)

    def _with_longer(self, values: Array) -> Array:
        """The sum over the article's forms that begin with this word, itself among them."""
        order, past = self._alphabetical
        # Whole numbers, so that a running sum is exact whatever comes before the article.
        running = offsets_of((values[order] * 1024).astype(np.int64))
        sums = np.empty(len(order))
        sums[order] = (running[past] - running[:-1]) / 1024
        return sums

    @cached_property
    def _alphabetical(self) -> tuple[Array, Array]:
        """The forms by article and spelling, and where the longer forms of each one end."""
        words = self.tokens.words
        ordered = sorted(words)
        own = look_up(words, dict(zip(ordered, range(len(words)), strict=True)))
        past = np.array([bisect_left(ordered, f"{word}\U0010ffff") for word in words])
        own, past = (self.article * len(words) + places[self.word] for places in (own, past))
        order = np.argsort(own)
        return order, np.searchsorted(own[order], past[order])


def _most(values: Array, groups: Array) -> Array:
    greatest = np.full(groups.max() + 1, -np.inf)
    np.maximum.at(greatest, groups, values.astype(float))
    return greatest

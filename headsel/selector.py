"""The estimator. It follows scikit-learn's protocol without importing it, which takes a second."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import repeat
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Self

from headsel import checking
from headsel.answers import Answer, Request, answer_all
from headsel.common.files import stamp
from headsel.common.notices import Notice, log, log_for
from headsel.common.parallel import Workers
from headsel.common.parameters import Parameters, clone
from headsel.common.progress import track
from headsel.corpora import Article, Reading
from headsel.counting import Counts
from headsel.counting.review import reviewed
from headsel.counting.shards import as_pairs, tally_texts, training_pairs
from headsel.counting.tally import Tally
from headsel.errors import HeadselError
from headsel.languages import DEFAULT, UNDETERMINED, language_code
from headsel.model import Model
from headsel.scorers import Scorer
from headsel.scorers.picking import Word, check_count, check_k
from headsel.scorers.registry import make_scorer
from headsel.storage.bundled import ByLanguage, bundled_model
from headsel.storage.guard import locked
from headsel.storage.model_file import load_model, save_model
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import corpus_notices
from headsel.text.story import stories
from headsel.text.tokens import as_texts, check_list, check_text

if TYPE_CHECKING:
    from distributed import Client

    from headsel.checking import Finding, Rules
    from headsel.generation import Draft, Generator


_UPDATING = Lock()  # not a selector's own, since a lock can't be pickled


class HeadlineSelector(Parameters):
    """Learns from articles and their headlines, then picks words, drafts and checks for new ones.

    Args:
        scorer: a name such as "lm", or a `Scorer`.
        analyzer: the language, stop list and stemmer. By default they follow the training script.
        k: how many words to pick; "auto" is the mean length of a training headline.

    Fitting and selecting take `jobs`, a number of processes (-1 for one a core), or `client`, a
    `dask.distributed.Client`. Neither changes the result. Fitting gives notice of articles that
    it has counted already, and with `skip_repeats` leaves them out.

    Attributes:
        model_: all that it has learned; its fields are internal.
        scorer_: the fitted scorer.
        k_: the number of words that `select` picks unless told otherwise.
        language_: the language's code.
        n_articles_: how many articles it has learned from.

    >>> selector = HeadlineSelector("tfidf").fit(["rain in town", "fair in town"], ["Rain", "Fair"])
    >>> [item.word for item in selector.select(["Floods follow floods in town"], k=2)[0]]
    ['Floods', 'follow']
    """

    _by_language: ByLanguage | None = None  # the other bundled models, for pretrained("auto")
    _file: Path | None = None  # that it was read from, or first saved in
    _stamp: tuple[int, ...] = ()  # of that file, when this last read or saved it
    _updated = False  # since then

    def __init__(
        self,
        scorer: str | Scorer = "ranker",
        analyzer: Analyzer | None = None,
        *,
        k: int | str = "auto",
    ) -> None:
        self.scorer = scorer
        self.analyzer = analyzer
        self.k = k

    def fit(
        self,
        bodies: Iterable[str],
        headlines: Iterable[str],
        *,
        skip_repeats: bool = False,
        jobs: int = 1,
        client: "Client | None" = None,
    ) -> Self:
        """Learn from these articles alone."""
        count = partial(tally_texts, *training_pairs(bodies, headlines))
        return self._learn(count, False, skip_repeats, Workers(jobs, client))

    def partial_fit(
        self,
        bodies: Iterable[str],
        headlines: Iterable[str],
        *,
        skip_repeats: bool = False,
        jobs: int = 1,
        client: "Client | None" = None,
    ) -> Self:
        """Add articles, giving the counts that one `fit` on all of them would.

        The language, stop list and stemmer stay as they are, and so do a ranker's trees.
        Articles that it has counted are skipped, and another language is refused.
        """
        count = partial(tally_texts, *training_pairs(bodies, headlines))
        return self._learn(count, True, skip_repeats, Workers(jobs, client))

    def fit_files(
        self,
        files: str | PathLike[str] | Iterable[str | PathLike[str]],
        *,
        update: bool = False,
        strip_tags: bool = False,
        skip_repeats: bool = False,
        jobs: int = 1,
        client: "Client | None" = None,
        **reading: Any,
    ) -> Self:
        """`fit`, or with `update` `partial_fit`, on files, folders and named corpora.

        They are read as `load_corpus` reads them, with its keywords, such as `body_column` and
        `skip_bad`, but a shard at a time, so their text need not fit in memory. A cluster's
        workers read the files themselves, at the same paths.
        """
        from headsel.counting.files import tally_files

        sources = [files] if isinstance(files, str | PathLike) else list(files)
        if not all(isinstance(source, str | PathLike) for source in sources):
            raise HeadselError("fit_files takes paths or corpus names; for texts, use fit")
        count = partial(tally_files, sources, strip_tags=strip_tags, reading=Reading(**reading))
        return self._learn(count, update, skip_repeats, Workers(jobs, client))

    def select(
        self,
        bodies: Iterable[str],
        k: int | str | None = None,
        *,
        explain: bool = False,
        language: str | None = None,
        jobs: int = 1,
        client: "Client | None" = None,
    ) -> list[list[Word]]:
        """For each article its best `k` words, best first; with `explain`, their reasons too."""
        texts = as_texts(bodies, "bodies")
        found = self.stream(texts, k, explain=explain, language=language, jobs=jobs, client=client)
        return [answer.words for answer in self._logged(found, len(texts))]

    def suggest(
        self,
        bodies: Iterable[str],
        n: int = 3,
        *,
        k: int | str | None = None,
        max_chars: int | None = None,
        generator: "Generator | str | None" = None,
        language: str | None = None,
    ) -> list[list[str]]:
        """`draft`, with the headlines as plain strings, and no wait for the meaning check."""
        found = self.draft(
            bodies,
            n,
            k=k,
            max_chars=max_chars,
            generator=generator,
            meaning=False,
            language=language,
        )
        return [[draft.text for draft in drafts] for drafts in found]

    def draft(
        self,
        bodies: Iterable[str],
        n: int = 3,
        *,
        k: int | str | None = None,
        max_chars: int | None = None,
        rules: "Rules | None" = None,
        generator: "Generator | str | None" = None,
        meaning: "bool | checking.Check | None" = None,
        language: str | None = None,
    ) -> "list[list[Draft]]":
        """For each article up to `n` draft headlines, best first, built on its best `k` words.

        `max_chars` limits their length in written characters, in place of the limit in `rules`.
        The `generator` that writes them is "drafts", unless another is given or named. Whichever
        it is, they come with the checks' findings and a risk; `meaning` is as in `stream`.
        If it fails for an article, that is logged; if it then has nothing for any, it is an error.
        """
        texts, n = as_texts(bodies, "bodies"), check_count(n, "n")
        found = self.stream(
            texts,
            k,
            drafts=n,
            generator=generator,
            max_chars=max_chars,
            rules=rules,
            meaning=meaning,
            language=language,
        )
        answers = list(self._logged(found, len(texts)))
        if (failed := [a for a in answers if a.error]) and not any(a.drafts for a in answers):
            raise HeadselError(failed[0].error)
        return [answer.drafts for answer in answers]

    def check(
        self,
        bodies: Iterable[str],
        headlines: Iterable[str],
        *,
        rules: "Rules | None" = None,
        meaning: "bool | checking.Check | None" = None,
        language: str | None = None,
    ) -> "list[list[Finding]]":
        """Hold each headline against its article. No finding does not mean that it is true.

        `meaning` is as in `stream`, whose answers also have each headline's risk.
        """
        texts, titles = as_pairs(bodies, headlines)
        articles = map(Article, repeat(""), titles, texts)
        found = self.stream(articles, check=True, rules=rules, meaning=meaning, language=language)
        return [answer.findings for answer in self._logged(found, len(texts))]

    def stream(
        self,
        articles: Iterable[Article | str],
        k: int | str | None = None,
        *,
        explain: bool = False,
        phrases: bool = False,
        drafts: int = 0,
        generator: "Generator | str | None" = None,
        check: bool = False,
        meaning: "bool | checking.Check | None" = None,
        max_chars: int | None = None,
        rules: "Rules | None" = None,
        language: str | None = None,
        live: bool = False,
        jobs: int = 1,
        client: "Client | None" = None,
    ) -> Iterator[Answer]:
        """An `Answer` for each article in turn. Nothing is logged.

        Beside its words, it has its `phrases` and up to `drafts` of the `generator`'s headlines,
        if those are asked for. `check` holds each article's own headline against it. `max_chars`
        and `rules` apply to that headline and to the drafts. Each article's language is identified,
        unless `language` gives its code or name.

        With `meaning`, a model also reads each of those headlines against its article. By default
        it does so if the `neural` extra is installed, and a notice says if the model can't be had.

        Any number of articles can pass, as only a few batches are read ahead. With `live`, each
        is answered before the next is read, in this process. If reading fails, the articles
        before the fault are answered first.
        """
        self._check_fitted()
        check_list(articles, "articles")
        self.model_.resolve_k(k)  # a bad k should fail here, and not in a worker
        drafts = check_count(drafts, "drafts", least=0)
        limit = None if max_chars is None else check_count(max_chars, "max_chars")
        if rules is not None and not isinstance(rules, checking.Rules):
            raise HeadselError(
                f"rules must be a Rules, as from Rules.load(path); got {rules!r:.40}"
            )
        writer = None
        if drafts:
            from headsel.generation.checked import selectors_generator

            writer = selectors_generator("drafts" if generator is None else generator)
        is_given = language is not None and str(language).strip().lower() != "auto"
        code = language_code(str(language)) if is_given else None
        reads = checking.meaning_check(meaning) if check or drafts else None
        request = Request(
            k, explain, phrases, drafts, writer, check, reads, limit, rules, code, self._by_language
        )
        workers = Workers(jobs, client)
        if live or (reads and client is None):  # the model is large, and uses every core itself
            workers = Workers()
        return answer_all(_as_articles(articles), self.model_, request, workers, live)

    def predict(self, bodies: Iterable[str]) -> list[list[str]]:
        """`select`, with the words as plain strings."""
        return [[item.word for item in words] for words in self.select(bodies)]

    def score(self, bodies: Iterable[str], headlines: Iterable[str]) -> float:
        """Mean exact F1 against the real headlines. This is what `GridSearchCV` maximises."""
        from headsel.evaluation import score_words

        texts, titles = as_pairs(bodies, headlines)
        return score_words(self.predict(stories(texts, titles)), titles).f1

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model to one file, replacing any old model only when the new one is whole.

        It refuses to replace a file that is no model, or an update that another process saved.
        """
        self._check_fitted()
        if self._by_language:
            raise HeadselError("this is every language's model; save one, as from pretrained('te')")
        with locked(Path(path)):
            is_own = self._file in (None, Path(path).resolve())
            if is_own and self._file and self._updated and stamp(path) not in ((), self._stamp):
                raise HeadselError(
                    f"{path} was saved again after this model was read from it, and that work "
                    "would be lost; load it again and repeat the update, or save under another name"
                )
            save_model(self.model_, Path(path))
            if is_own:
                self._file, self._stamp, self._updated = Path(path).resolve(), stamp(path), False

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Open a saved model. This runs no code from the file."""
        before, selector = stamp(path), cls._around(load_model(Path(path)))
        selector._file, selector._stamp = Path(path).resolve(), before
        return selector

    @classmethod
    def pretrained(cls, language: str = DEFAULT, *, scorer: str = "ranker") -> Self:
        """The bundled model of a language, by its code.

        With "auto", each article gets its language's model, or else Telugu's trees alone. The
        attributes describe Telugu's. The `scorer` "tagger" is more accurate and far slower,
        and needs the `neural` extra.
        """
        if str(language).strip().lower() != "auto":
            return cls._around(bundled_model(language_code(language), scorer))
        selector = cls._around(bundled_model(DEFAULT, scorer))
        selector._by_language = ByLanguage(scorer)
        return selector

    @classmethod
    def _around(cls, model: Model) -> Self:
        rules = model.lexicon.preprocessing
        analyzer = Analyzer(
            rules.language,
            stop_words=sorted(rules.stop_words),
            stemmer=rules.stemmer,
            preprocess=rules.changes_words or rules.digits,
        )
        return cls(clone(model.scorer), analyzer, k=model.k)._adopt(model)

    def set_params(self, **params: Any) -> Self:
        """As in scikit-learn. `scorer__alpha` also reaches a scorer that was given by its name."""
        nested = {name.partition("__")[0] for name in params if "__" in name}
        if "scorer" in nested and isinstance(scorer := params.get("scorer", self.scorer), str):
            params["scorer"] = make_scorer(scorer)
        if "analyzer" in nested:
            params["analyzer"] = params.get("analyzer", self.analyzer) or Analyzer()
        return super().set_params(**params)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.target_tags.required = True
        return tags

    def _learn(
        self, count: Callable[[Workers], Tally], update: bool, skip_repeats: bool, workers: Workers
    ) -> Self:
        """Whatever can fail does so before the counting."""
        scorer = make_scorer(self.scorer)
        preprocessing_for(self.analyzer, UNDETERMINED)
        if self.k != "auto":
            check_k(self.k)
        if update and hasattr(self, "model_"):
            self.model_.require_tally()
        tally = count(workers)
        settled = self.analyzer.language if self.analyzer else None
        for notice in corpus_notices((example.body for example in tally.sample), settled):
            log(notice)
        with _UPDATING if update else nullcontext():
            if update and hasattr(self, "model_"):
                model = self.model_.updated(tally, self.k, skip_repeats, workers)
                self._updated = True
                return self._adopt(model)
            tally = reviewed(tally, 0, skip_repeats)
            counts = Counts(tally, preprocessing_for(self.analyzer, tally.language), workers)
            scorer.fit(counts)
            self._file = self._by_language = None
            return self._adopt(Model.of(scorer, counts, self.k))

    def _adopt(self, model: Model) -> Self:
        self.k_ = model.resolve_k()
        self.model_, self.scorer_ = model, model.scorer
        self.language_ = model.lexicon.preprocessing.language
        self.n_articles_ = model.lexicon.n_articles
        self._said: set[Notice] = set()
        return self

    def _check_fitted(self) -> None:
        if not hasattr(self, "model_"):
            from sklearn.exceptions import NotFittedError

            raise NotFittedError("this HeadlineSelector is not fitted; use fit, load or pretrained")

    def _logged(self, found: Iterable[Answer], total: int) -> Iterator[Answer]:
        """For the calls that return no notices: log each, once for this model."""
        for answer in track(found, "Selecting", total):
            log_for(answer.article.id, answer.notices, self._said)
            yield answer


def _as_articles(articles: Iterable[Article | str]) -> Iterator[Article]:
    for place, given in enumerate(articles):
        article = given if isinstance(given, Article) else Article(str(place + 1), "", given)
        check_text(article.body, "articles", place)
        check_text(article.headline, "headlines", place)
        yield article

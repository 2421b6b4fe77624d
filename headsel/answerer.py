"""A model's answers. This needs no scikit-learn, whose import is most of a short command's time."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

from headsel import answers
from headsel.answers import Answer, Request, answer_all
from headsel.common.notices import Notice, log_once
from headsel.common.parallel import Workers
from headsel.common.progress import track
from headsel.corpora import Article
from headsel.errors import HeadselError
from headsel.model import Model
from headsel.scorers.picking import Word, check_count
from headsel.storage.bundled import ByLanguage, bundled_model
from headsel.storage.model_file import load_model
from headsel.text.tokens import as_texts, check_list, check_text

if TYPE_CHECKING:
    from distributed import Client

    from headsel.checking import Finding, Rules
    from headsel.generation.drafts import Draft


class Answerer:
    """The half of `HeadlineSelector` that answers."""

    model_: Model
    _said: set[Notice]
    _by_language: ByLanguage | None = None

    def select(
        self,
        bodies: Iterable[str],
        k: int | str | None = None,
        *,
        explain: bool = False,
        jobs: int = 1,
        client: "Client | None" = None,
    ) -> list[list[Word]]:
        """For each article its best `k` words, best first; with `explain`, their reasons too."""
        texts = as_texts(bodies, "bodies")
        found = self.stream(texts, k, explain=explain, jobs=jobs, client=client)
        return [answer.words for answer in self._logged(found, len(texts))]

    def suggest(
        self,
        bodies: Iterable[str],
        n: int = 3,
        *,
        k: int | str | None = None,
        max_chars: int | None = None,
    ) -> list[list[str]]:
        """`draft`, with the headlines as plain strings."""
        found = self.draft(bodies, n, k=k, max_chars=max_chars)
        return [[draft.text for draft in drafts] for drafts in found]

    def draft(
        self,
        bodies: Iterable[str],
        n: int = 3,
        *,
        k: int | str | None = None,
        max_chars: int | None = None,
        rules: "Rules | None" = None,
    ) -> "list[list[Draft]]":
        """For each article up to `n` draft headlines, best first, built on its best `k` words.

        `max_chars` limits their length in written characters, in place of the limit in `rules`.
        """
        texts = as_texts(bodies, "bodies")
        found = self.stream(texts, k, drafts=check_count(n, "n"), max_chars=max_chars, rules=rules)
        return [answer.drafts for answer in self._logged(found, len(texts))]

    def check(
        self, bodies: Iterable[str], headlines: Iterable[str], *, rules: "Rules | None" = None
    ) -> "list[list[Finding]]":
        """Hold each headline against its article. No finding does not mean that it is true."""
        texts, titles = as_texts(bodies, "bodies"), as_texts(headlines, "headlines")
        if len(texts) != len(titles):
            raise HeadselError(f"got {len(texts):,} bodies but {len(titles):,} headlines")
        found = self.stream(map(Article, repeat(""), titles, texts), check=True, rules=rules)
        return [answer.findings for answer in self._logged(found, len(texts))]

    def stream(
        self,
        articles: Iterable[Article | str],
        k: int | str | None = None,
        *,
        explain: bool = False,
        phrases: bool = False,
        drafts: int = 0,
        check: bool = False,
        max_chars: int | None = None,
        rules: "Rules | None" = None,
        live: bool = False,
        jobs: int = 1,
        client: "Client | None" = None,
    ) -> Iterator[Answer]:
        """An `Answer` for each article in turn. Nothing is logged.

        Beside its words, it has its `phrases` and up to `drafts` headlines if those are asked for.
        `check` holds each article's own headline against it. `max_chars` and `rules` apply to
        that headline and to the drafts.

        Any number of articles can pass, as only a few batches are read ahead. With `live`, each
        is answered before the next is read, in this process. If reading fails, the articles
        before the fault are answered first.
        """
        self._check_fitted()
        check_list(articles, "articles")
        self.model_.resolve_k(k)  # a bad k should fail here, and not in a worker
        drafts = check_count(drafts, "drafts", least=0)
        limit = None if max_chars is None else check_count(max_chars, "max_chars")
        if rules is not None:
            _check_rules(rules)
        request = Request(k, explain, phrases, drafts, check, limit, rules, self._by_language)
        workers, most = Workers(jobs, client), answers.BATCH_ARTICLES
        if live:
            workers, most = Workers(), 1
        return answer_all(_as_articles(articles), self.model_, request, workers, most)

    def predict(self, bodies: Iterable[str]) -> list[list[str]]:
        """`select`, with the words as plain strings."""
        return [[item.word for item in words] for words in self.select(bodies)]

    def _check_fitted(self) -> None:
        """Only an estimator can lack its model."""

    def _logged(self, found: Iterable[Answer], total: int) -> Iterator[Answer]:
        """For the calls that return no notices: log each, once for this model."""
        for answer in track(found, "Selecting", total):
            log_once(answer.notices, self._said)
            yield answer


def open_answerer(path: Path | None, scorer: str = "ranker") -> Answerer:
    """For a saved model, or else the bundled model of each article's script."""
    opened = Answerer()
    opened.model_, opened._said = load_model(path) if path else bundled_model("te", scorer), set()
    opened._by_language = None if path else ByLanguage(scorer)
    return opened


def _check_rules(rules: object) -> None:
    from headsel.checking import Rules

    if not isinstance(rules, Rules):
        raise HeadselError(f"rules must be a Rules, as from Rules.load(path); got {rules!r:.40}")


def _as_articles(articles: Iterable[Article | str]) -> Iterator[Article]:
    for place, given in enumerate(articles):
        article = given if isinstance(given, Article) else Article(str(place + 1), "", given)
        check_text(article.body, "articles", place)
        check_text(article.headline, "headlines", place)
        yield article

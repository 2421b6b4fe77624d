"""KeySelect: keywords from clusters of attention heads, or from a statistical model instead."""

from collections.abc import Sequence
from pathlib import Path

from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.neural._attention import AttentionReader, default_encoder
from headsel.neural._keywords import Keywords, from_attention, from_ranking, words_needed
from headsel.neural._settings import Settings
from headsel.selector import HeadlineSelector
from headsel.text.language import detect_language
from headsel.text.preprocessing import default_stop_words
from headsel.text.tokens import as_texts
from headsel.text.words import fold


class KeySelect:
    """Theme and general keywords from any Hugging Face encoder or encoder-decoder.

    The last layer's heads are split into `clusters` (c). Each head offers its `per_head` (m) most
    attended words. The `theme` (r) most attended words that all clusters offer are the theme, and
    each cluster adds words that no other offers, until it has `keywords` (n).

    Without `encoder`, the first articles' language chooses one. Without `language`, each article's
    script chooses its stop words.
    """

    def __init__(
        self,
        encoder: str = "",
        *,
        clusters: int = 3,
        per_head: int = 10,
        keywords: int = 3,
        theme: int = 2,
        language: str = "",
        source_tokens: int = 512,
        device: str = "auto",
    ) -> None:
        self.settings = Settings(
            encoder=encoder,
            clusters=clusters,
            per_head=per_head,
            keywords=keywords,
            theme=theme,
            language=language,
            source_tokens=source_tokens,
        )
        self._device = device
        self._source: AttentionKeywords | None = None

    def select(self, bodies: Sequence[str]) -> list[Keywords]:
        """Keywords for each article, as it spells them. A very short one gets fewer."""
        bodies, settings = as_texts(bodies, "bodies"), self.settings
        if not bodies:
            return []
        if self._source is None:
            name = settings.encoder or default_encoder(settings.language or detect_language(bodies))
            tokens = settings.source_tokens or 512
            reader = AttentionReader.load(name, self._device, max_tokens=tokens)
            self._source = AttentionKeywords(reader, settings, check=True)
        return self._source.select(bodies)


class AttentionKeywords:
    """KeySelect on an encoder that is already loaded, and may be the generator's own."""

    def __init__(self, reader: AttentionReader, settings: Settings, *, check: bool = False) -> None:
        if settings.clusters > (heads := reader.encoder.config.num_attention_heads):
            raise HeadselError(
                f"{reader.tokenizer.name_or_path} has {heads} attention heads, "
                f"too few for {settings.clusters} clusters"
            )
        self.reader, self._settings, self._check = reader, settings, check

    def select(self, bodies: Sequence[str]) -> list[Keywords]:
        found = []
        for body, article in zip(bodies, self.reader.read(bodies, check=self._check), strict=True):
            language = self._settings.language or detect_language([body])
            kept = content_positions(article.words, language)
            words = [article.words[i] for i in kept]
            found.append(from_attention(words, article.values[:, kept], self._settings))
        return found


# Stop words are dropped from a model's picks, so it is asked for more than are needed.
_SPARE_WORDS = 20


class Guide:
    """Deals a model's best words out as theme and general keywords."""

    def __init__(self, selector: HeadlineSelector, settings: Settings) -> None:
        self.selector, self._settings = selector, settings

    @classmethod
    def for_training(
        cls, settings: Settings, bodies: Sequence[str], headlines: Sequence[str]
    ) -> tuple["Guide", list[Keywords]]:
        """The guide, a model file or a scorer to fit, and its keywords for the training articles.

        A model picks far better words for articles that it was fitted on than for new ones, and a
        generator trained on those would trust its keywords too much. So with a scorer's name, each
        training article's keywords come from a model fitted on the other folds.
        """
        if Path(settings.guide).is_file():
            guide = cls(HeadlineSelector.load(settings.guide), settings)
            return guide, guide.select(bodies)
        if Path(settings.guide).suffix or Path(settings.guide).name != settings.guide:
            raise HeadselError(f"guide {settings.guide!r} is neither a model file nor a scorer")

        def fitted(rows: Sequence[int]) -> "Guide":
            selector = HeadlineSelector(settings.guide)
            selector.fit([bodies[i] for i in rows], [headlines[i] for i in rows])
            return cls(selector, settings)

        # Folds follow the text, so that copies of an article stay together.
        fold_of = {body: i % settings.guide_folds for i, body in enumerate(dict.fromkeys(bodies))}
        if len(fold_of) < 2:
            raise HeadselError("Fitting a guide needs at least two different articles")
        keywords: dict[str, Keywords] = {}
        for part in track(set(fold_of.values()), "Fitting the guide"):
            held_out = [body for body, own in fold_of.items() if own == part]
            others = fitted([i for i, body in enumerate(bodies) if fold_of[body] != part])
            keywords.update(zip(held_out, others.select(held_out), strict=True))
        return fitted(range(len(bodies))), [keywords[body] for body in bodies]

    def select(self, bodies: Sequence[str]) -> list[Keywords]:
        found = []
        for picked in self.selector.select(bodies, k=words_needed(self._settings) + _SPARE_WORDS):
            words = [item.word for item in picked]
            content = [words[i] for i in content_positions(words, self._settings.language)]
            found.append(from_ranking(content, self._settings))
        return found


def content_positions(words: Sequence[str], language: str) -> list[int]:
    """Which of the words are not stop words."""
    stop_words = default_stop_words(language)
    return [i for i, word in enumerate(words) if fold(word) not in stop_words]

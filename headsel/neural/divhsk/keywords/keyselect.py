"""KeySelect: keywords from clusters of attention heads."""

from collections.abc import Sequence
from typing import Any

from headsel.languages import language
from headsel.neural.divhsk.keywords.attention import MULTILINGUAL, AttentionReader
from headsel.neural.divhsk.keywords.picking import Keywords
from headsel.neural.divhsk.settings import Settings
from headsel.text.language import detect_language
from headsel.text.tokens import as_texts


class KeySelect:
    """Theme and general keywords from any Hugging Face encoder or encoder-decoder.

    The last layer's heads are split into `clusters` (c). Each head offers its `per_head` (m) most
    attended words. The `theme` (r) most attended words that all clusters offer are the theme, and
    each cluster adds words that no other offers, until it has `keywords` (n). All are `Settings`.

    Without `encoder`, the first articles' language chooses one. Without `language`, each article's
    script chooses its stop words.
    """

    def __init__(
        self, encoder: str = "", *, source_tokens: int = 512, device: str = "auto", **settings: Any
    ) -> None:
        self.settings = Settings(encoder=encoder, source_tokens=source_tokens, **settings)
        self._device = device
        self._reader: AttentionReader | None = None

    def select(self, bodies: Sequence[str]) -> list[Keywords]:
        """Keywords for each article, as it spells them. A very short one gets fewer."""
        bodies, settings = as_texts(bodies, "bodies"), self.settings
        if not bodies:
            return []
        if self._reader is None:
            english = language(settings.language or detect_language(bodies)).english_models
            name = settings.encoder or ("google-t5/t5-base" if english else MULTILINGUAL)
            tokens = settings.source_tokens or 512
            self._reader = AttentionReader.load(name, self._device, max_tokens=tokens)
        return self._reader.keywords(bodies, settings, check=True)

"""How a sweep runs a neural system: train it, score its headlines, and discard the model."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from headsel import neural
from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.evaluation import rouge_l, score_headlines
from headsel.experiment.points import key_of, stamp
from headsel.generation.base import Seen
from headsel.neural.divhsk.recipe import overridden
from headsel.neural.extra import require_extra

_LETTERS = {"c": "clusters", "m": "per_head", "n": "keywords", "r": "theme"}
_LETTERS |= dict.fromkeys(["λ", "lambda"], "wmd_weight")


def changed(settings: neural.Settings, changes: Mapping[str, Any]) -> neural.Settings:
    """`replace`, which also takes the paper's letters."""
    own, known = {_LETTERS.get(name, name): v for name, v in changes.items()}, asdict(settings)
    if unknown := sorted(own.keys() - known.keys()):
        names = ", ".join([*known, "size"])
        raise HeadselError(f"{settings.system} has no setting {unknown[0]!r}; choose from {names}")
    return overridden(settings, own)


class SweptModel:
    metric, validates = "ROUGE-L", True
    libraries = "torch", "transformers", "sacrebleu"

    def __init__(self, settings: object, device: str = "auto", precision: str = "auto") -> None:
        if not isinstance(settings, neural.Settings):
            raise HeadselError(f"sweep takes a scorer or neural Settings; got {settings!r:.40}")
        require_extra()
        self._settings, self._device, self._precision = settings, device, precision
        self.name = settings.system

    def prepare(self, train: Corpus, dev: Corpus | None) -> dict[str, object]:
        from headsel.neural.backbone.devices import pick_device

        self._dev, usual = dev, asdict(neural.Settings())
        own = (f"{name}={v}" for name, v in asdict(self._settings).items() if v != usual[name])
        place = {"device": str(pick_device(self._device)), "precision": self._precision}
        return {"settings": ",".join(own) or "default", **place}

    def at(self, settings: Mapping[str, Any]) -> neural.Settings:
        return changed(self._settings, settings)

    def identify(self, point: neural.Settings) -> object:
        dev = self._dev and key_of(self._dev.bodies, self._dev.references)
        return (
            asdict(point),
            dev,
            *map(stamp, (point.checkpoint, point.encoder, point.guide, point.graph)),
        )

    def seen(self, bodies: Sequence[str]) -> Seen:
        return {}

    def run(
        self, point: neural.Settings, splits: Sequence[tuple[Corpus, Corpus]]
    ) -> tuple[list[float], dict[str, float]]:
        written = [own for train, held in splits for own in self._write(point, train, held)]
        references = [own for _, held in splits for own in held.references]
        by_article = [
            fmean(rouge_l(text, reference) for text in texts[:1] or [""] for reference in own)
            for texts, own in zip(written, references, strict=True)
        ]
        scores = score_headlines(written, references)
        others = {"BLEU": scores["bleu"], "P-BLEU": scores["p_bleu"]}
        return by_article, {name: value for name, value in others.items() if value is not None}

    def _write(self, settings: neural.Settings, train: Corpus, held: Corpus) -> list[list[str]]:
        with TemporaryDirectory(prefix="headsel-") as folder:
            model = neural.train(
                train,
                folder,
                settings,
                dev=self._dev,
                device=self._device,
                precision=self._precision,
            )
            return [[headline.text for headline in own] for own in model.generate(held.bodies)]

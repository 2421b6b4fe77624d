"""Our loss inside transformers' Trainer, which owns devices, precision and checkpoints."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from headsel.errors import HeadselError
from headsel.neural._inputs import Inputs
from headsel.neural._keywords import Keywords, KeywordSource
from headsel.neural._losses import headline_losses
from headsel.neural._settings import Settings
from headsel.neural._vocabulary import report_cut

Progress = Callable[[dict[str, float]], None]


def targets(references: Sequence[str], settings: Settings) -> list[tuple[str, float]]:
    """The headlines that an article is trained on, each with its weight in the article's loss.

    This is the only place where the four systems differ, besides λ.
    """
    if settings.system == "divhsk":  # with too few references, the clusters go round again
        return [(references[i % len(references)], 1.0) for i in range(settings.clusters)]
    if settings.system == "t5-avg":
        return [(reference, 1 / len(references)) for reference in references]
    return [(references[0], 1.0)]


class Examples:
    """Builds a batch from article numbers at the moment it is needed.

    A shared KeySelect thus picks with the current weights, each time that an article comes round,
    and a short run pays only for the keywords of the articles that it reaches.
    """

    def __init__(
        self,
        bodies: Sequence[str],
        references: Sequence[Sequence[str]],
        inputs: Inputs,
        source: KeywordSource | None,
        settings: Settings,
        first_keywords: Sequence[Keywords] = (),
    ) -> None:
        self._bodies, self._references = bodies, references
        self._inputs, self._source, self._settings = inputs, source, settings
        self._keywords = dict(enumerate(first_keywords))
        self._was_cut: dict[int, bool] = {}
        self._reported = False

    def batch(self, articles: list[int]) -> dict[str, torch.Tensor]:
        """The model's arguments, and `weights`, which turn headline losses into the batch's."""
        again = self._settings.keyselect == "shared"
        due = [article for article in articles if again or article not in self._keywords]
        if self._source and due:
            picked = self._source.select([self._bodies[article] for article in due])
            self._keywords.update(zip(due, picked, strict=True))
        texts, headlines, weights = [], [], []
        for article in articles:
            own = self._inputs.texts(self._bodies[article], self._keywords.get(article))
            if article not in self._was_cut:
                self._was_cut[article] = self._inputs.is_cut(own)
            for i, (headline, weight) in enumerate(
                targets(self._references[article], self._settings)
            ):
                texts.append(own[i % len(own)])
                headlines.append(headline)
                weights.append(weight / len(articles))
        if len(self._was_cut) == len(self._bodies):
            self.report_cut()
        return {
            **self._inputs.sources(texts),
            "labels": self._inputs.labels(headlines),
            "weights": torch.tensor(weights),
        }

    def report_cut(self) -> None:
        """Say once how many of the articles seen so far were too long, with their keywords."""
        if not self._reported:
            cut, limit = self._was_cut, self._settings.source_tokens
            report_cut(sum(cut.values()), len(cut), "articles", limit, "source_tokens")
        self._reported = True


def training_arguments(
    settings: Settings, checkpoints: Path, device: torch.device, bfloat16: bool, validate: bool
) -> TrainingArguments:
    rhythm = "steps" if settings.save_steps else "epoch"
    return TrainingArguments(
        output_dir=str(checkpoints),
        use_cpu=device.type == "cpu",
        bf16=bfloat16,
        seed=settings.seed,
        learning_rate=settings.learning_rate,
        lr_scheduler_type=settings.schedule,
        weight_decay=0.0,  # which makes AdamW the paper's Adam
        per_device_train_batch_size=settings.batch_size,
        per_device_eval_batch_size=settings.batch_size,
        gradient_accumulation_steps=settings.accumulate,
        num_train_epochs=settings.epochs,
        max_steps=settings.steps or -1,
        save_strategy=rhythm,
        save_steps=settings.save_steps,
        save_total_limit=2,  # the best and the latest
        eval_strategy=rhythm if validate else "no",
        eval_steps=settings.save_steps or None,
        load_best_model_at_end=validate,
        prediction_loss_only=True,
        label_names=["articles"],
        remove_unused_columns=False,
        dataloader_pin_memory=False,
        logging_steps=10,
        logging_first_step=True,
        log_level_replica="passive",
        disable_tqdm=True,
        report_to="none",
    )


class HeadlineTrainer(Trainer):
    """The one loop of all four systems. Its data sets are ranges of article numbers."""

    def __init__(
        self, examples: Examples, wmd_weight: float, progress: Progress | None, **options: Any
    ) -> None:
        super().__init__(data_collator=_collate, callbacks=[_Watch(progress)], **options)
        self.remove_callback(PrinterCallback)  # it writes to standard output
        self._examples, self._wmd_weight = examples, wmd_weight

    def compute_loss(
        self, model: Any, inputs: dict[str, Any], return_outputs: bool = False, **_: Any
    ) -> Any:
        batch = self._prepare_inputs(self._examples.batch(inputs["articles"].tolist()))
        weights = batch.pop("weights")
        losses = headline_losses(
            model(**batch, use_cache=False).logits,
            batch["labels"],
            self.model.get_output_embeddings().weight,
            self._wmd_weight,
            self.processing_class.all_special_ids,
        )
        loss = (losses * weights).sum()
        if model.training:
            _stop_unless_finite(loss, "loss", self.state.global_step + 1)
        else:
            _stop_unless_finite(loss, "validation loss", self.state.global_step)
        return (loss, {}) if return_outputs else loss

    def evaluate(self, *args: Any, **options: Any) -> Any:
        # A data loader draws a random number even when it doesn't shuffle. Left alone, an extra
        # validation at the end of a stopped run would change the dropout of the resumed one.
        with torch.random.fork_rng(devices=[]):
            return super().evaluate(*args, **options)


class _Watch(TrainerCallback):
    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress

    def on_pre_optimizer_step(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        """A finite loss can have a broken gradient, which the next checkpoint would keep."""
        gradients = [p.grad for p in given["model"].parameters() if p.grad is not None]
        norm = torch.nn.utils.get_total_norm(gradients)
        _stop_unless_finite(norm, "gradient", state.global_step + 1)

    def on_log(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        if self._progress and state.is_world_process_zero:
            self._progress({"step": state.global_step, "steps": state.max_steps, **given["logs"]})


def _collate(articles: list[int]) -> dict[str, torch.Tensor]:
    return {"articles": torch.tensor(articles)}


def _stop_unless_finite(value: torch.Tensor, what: str, step: int) -> None:
    if not value.isfinite():
        raise HeadselError(
            f"The {what} became {value.item()} at step {step}, so training stopped and saved no "
            "model from it. Try a lower learning rate"
        )

"""Our loss inside transformers' Trainer, which owns devices, precision and checkpoints."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from headsel.errors import HeadselError
from headsel.neural._examples import Examples
from headsel.neural._losses import headline_losses
from headsel.neural._settings import Settings

Progress = Callable[[dict[str, float]], None]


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

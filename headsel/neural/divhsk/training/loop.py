"""Our loss inside transformers' Trainer, which owns devices, precision and checkpoints."""

import math
import multiprocessing
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from headsel.errors import HeadselError
from headsel.neural.divhsk.settings import Settings
from headsel.neural.divhsk.training.examples import Examples, LikeLengths
from headsel.neural.divhsk.training.step import writing_loss

Progress = Callable[[dict[str, float]], None]
_MOST_TOKENIZED = 20_000  # articles; more are grouped by characters, or each start would be slow


def training_arguments(
    settings: Settings, checkpoints: Path, device: torch.device, bfloat16: bool, validate: bool
) -> TrainingArguments:
    rhythm = "steps" if settings.save_steps else "epoch"
    on_gpu = device.type == "cuda"
    # Only a forked worker gets the examples without a copy of the model being sent along.
    workers = 2 if on_gpu and multiprocessing.get_context().get_start_method() == "fork" else 0
    return TrainingArguments(
        output_dir=str(checkpoints),
        use_cpu=device.type == "cpu",
        bf16=bfloat16,
        seed=settings.seed,
        learning_rate=settings.learning_rate,
        lr_scheduler_type=settings.schedule,
        weight_decay=0.0,  # which makes AdamW the paper's Adam
        max_grad_norm=settings.clip,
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
        dataloader_pin_memory=on_gpu,
        dataloader_num_workers=workers,
        accelerator_config={"non_blocking": on_gpu},
        ddp_find_unused_parameters=False,  # the output layer is used outside the model's call
        logging_nan_inf_filter=False,  # which waits for the GPU at every step
        logging_steps=10,
        logging_first_step=True,
        log_level_replica="passive",
        disable_tqdm=True,
        report_to="none",
    )


class HeadlineTrainer(Trainer):
    """The one loop of all the systems. Its data sets are ranges of article numbers."""

    def __init__(self, examples: Examples, progress: Progress | None, **options: Any) -> None:
        self._examples, self._system, self._watch = examples, examples.system, _Watch(progress)
        super().__init__(data_collator=examples.batch, callbacks=[self._watch], **options)
        self.remove_callback(PrinterCallback)  # it writes to standard output

    def compute_loss(
        self, model: Any, inputs: dict[str, Any], return_outputs: bool = False, **_: Any
    ) -> Any:
        system, training = self._system, model.training
        if system.settings.dropout == "off":
            model.eval()
        with self.accelerator.autocast():
            loss, keywords = system.choose(inputs)
            if system.relearns:
                sources = self._examples.sources(inputs["articles"].tolist(), keywords)
                inputs = inputs | self._prepare_inputs(sources)
            loss = loss + writing_loss(model, system, inputs)
        if training:
            self._watch.note(loss, "loss", self.state.global_step + 1)
        else:
            self._watch.note(loss, "validation loss", self.state.global_step)
        return (loss, {}) if return_outputs else loss

    def evaluate(self, *args: Any, **options: Any) -> Any:
        # A data loader draws a random number even when it doesn't shuffle. Left alone, an extra
        # validation at the end of a stopped run would change the dropout of the resumed one.
        with torch.random.fork_rng(devices=[]):
            return super().evaluate(*args, **options)

    def _get_train_sampler(self, *_: Any, **options: Any) -> LikeLengths:
        bodies = [self._examples.bodies[a] for a in self.train_dataset]
        few = len(bodies) <= _MOST_TOKENIZED
        lengths = self._system.inputs.lengths(bodies) if few else list(map(len, bodies))
        return LikeLengths(lengths, self.args.train_batch_size, self.args.seed)


class _Watch(TrainerCallback):
    """Reports progress, and stops a run whose numbers break.

    Reading a number waits for the GPU, so there they are read only before a log or a checkpoint.
    """

    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._unread: list[tuple[torch.Tensor, str, int]] = []

    def note(self, value: torch.Tensor, what: str, step: int) -> None:
        self._unread.append((value.detach(), what, step))
        if value.device.type == "cpu":
            self._read()

    def on_pre_optimizer_step(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        """A finite loss can have a broken gradient, which the next checkpoint would keep."""
        gradients = [p.grad for p in given["model"].parameters() if p.grad is not None]
        self.note(torch.nn.utils.get_total_norm(gradients), "gradient", state.global_step + 1)

    def on_step_end(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        if control.should_log or control.should_save or control.should_evaluate:
            self._read()

    def on_epoch_end(self, *_: Any, **given: Any) -> None:
        self._read()

    on_evaluate = on_epoch_end

    def on_log(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        if self._progress and state.is_world_process_zero:
            self._progress({"step": state.global_step, "steps": state.max_steps, **given["logs"]})

    def _read(self) -> None:
        unread, self._unread = self._unread, []
        values = torch.stack([value for value, _, _ in unread]).tolist() if unread else []
        for value, (_, what, step) in zip(values, unread, strict=True):
            if not math.isfinite(value):
                raise HeadselError(
                    f"The {what} became {value} at step {step}, so training stopped and saved no "
                    "model from it. Try a lower learning rate"
                )

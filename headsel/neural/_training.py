"""Fine-tuning a sequence-to-sequence checkpoint as one of the four systems."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from transformers import set_seed
from transformers.trainer_utils import get_last_checkpoint

from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.neural._generator import HeadlineGenerator, attention_source, load_model
from headsel.neural._inputs import Inputs, add_separator
from headsel.neural._keyselect import Guide
from headsel.neural._keywords import Keywords, KeywordSource
from headsel.neural._pretrained import pick_device, uses_bfloat16
from headsel.neural._settings import Settings
from headsel.neural._trainer import Examples, HeadlineTrainer, Progress, targets, training_arguments
from headsel.text.language import detect_language

# These lengthen a run or only affect decoding, so a resumed run may change them.
_FREE = {"epochs", "steps", "save_steps", "top_k", "top_p", "temperature"}


class RunFolder:
    """A run's folder: it is never overwritten, and is resumed only as the same run."""

    def __init__(
        self,
        output: Path,
        settings: Settings,
        bodies: Sequence[str],
        references: Sequence[Sequence[str]],
    ) -> None:
        self.output, self.checkpoints = output, output / "checkpoints"
        self._record = self.checkpoints / "run.json"
        digest = hashlib.sha256()
        for article in zip(bodies, references, strict=True):
            digest.update(json.dumps(article).encode())
        self._identity = {name: v for name, v in asdict(settings).items() if name not in _FREE}
        self._identity["corpus"] = digest.hexdigest()

    def check_unused(self) -> None:
        """What a run leaves when it fails before its first checkpoint doesn't count."""
        if self.output.is_file() or any(
            path.is_file() and path != self._record for path in self.output.rglob("*")
        ):
            raise HeadselError(
                f"{self.output} is in use: choose a new folder, or continue its run with --resume"
            )

    def last_checkpoint(self) -> str:
        checkpoint = get_last_checkpoint(self.checkpoints) if self._record.is_file() else None
        if checkpoint is None:
            raise HeadselError(f"{self.output} has no checkpoint to resume from")
        if not Path(checkpoint, "trainer_state.json").is_file():  # the last file to be written
            raise HeadselError(f"{checkpoint} was cut off while saving: delete it and resume again")
        begun = json.loads(self._record.read_bytes())
        if changed := [name for name, value in self._identity.items() if begun.get(name) != value]:
            raise HeadselError(
                f"The run in {self.output} began with another {', '.join(changed)}: "
                "resume it with the same corpus and options"
            )
        return checkpoint

    def final_weights(self, checkpoint: str, steps: int) -> str | None:
        """The checkpoint to keep if the run already has its steps, where Trainer takes one more."""
        state = json.loads(Path(checkpoint, "trainer_state.json").read_bytes())
        if not steps or state["global_step"] < steps:
            return None
        best = state.get("best_global_step") or state["global_step"]
        return str(self.checkpoints / f"checkpoint-{best}")

    def begin(self) -> None:
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        self._record.write_text(json.dumps(self._identity, indent=2), encoding="utf-8")


def train(
    corpus: Corpus,
    output: str | Path,
    settings: Settings | None = None,
    *,
    dev: Corpus | None = None,
    resume: bool = False,
    device: str = "auto",
    precision: str = "auto",
    progress: Progress | None = None,
) -> HeadlineGenerator:
    """Train on `corpus`, save the model in the folder `output`, and return it.

    With `dev`, the checkpoint with the lowest validation loss is kept, else the last. `progress`
    gets the step and the losses every ten steps and at each validation.
    """
    count = len(corpus.bodies)
    if not count:
        raise HeadselError("Training needs at least one article")
    settings = (settings or Settings()).for_language(detect_language(corpus.bodies))
    bodies = [*corpus.bodies, *(dev.bodies if dev else ())]
    references = [*corpus.references, *(dev.references if dev else ())]
    folder = RunFolder(Path(output), settings, bodies, references)
    checkpoint = finished = None
    if resume:
        checkpoint = folder.last_checkpoint()
        finished = folder.final_weights(checkpoint, settings.steps)
    else:
        folder.check_unused()
    where = pick_device(device)
    bfloat16 = uses_bfloat16(where, precision)
    # Made before any model loads: under torchrun, this gives each process its own GPU.
    arguments = training_arguments(
        settings, folder.checkpoints, where, bfloat16, validate=len(bodies) > count
    )

    set_seed(settings.seed)
    model, tokenizer = load_model(finished or settings.checkpoint, settings)
    if settings.uses_keywords:
        add_separator(model, tokenizer)
    inputs = Inputs(model, tokenizer, settings)
    inputs.check_articles(bodies)
    inputs.check_headlines([text for own in references for text, _ in targets(own, settings)])
    source: KeywordSource | None
    picked: list[Keywords] = []
    if settings.guide:
        source, picked = Guide.for_training(settings, corpus.bodies, corpus.headlines)
    else:
        source = attention_source(model, tokenizer, settings, where)
        if source and settings.encoder:
            source.reader.check_readable(bodies)

    examples = Examples(bodies, references, inputs, source, settings, picked)
    trainer = HeadlineTrainer(
        examples,
        settings.effective_wmd_weight,
        progress,
        model=model,
        args=arguments,
        processing_class=tokenizer,
        train_dataset=range(count),
        eval_dataset=range(count, len(bodies)),
    )
    if arguments.should_save:
        folder.begin()
    try:
        if not finished:
            trainer.train(resume_from_checkpoint=checkpoint)
    except torch.OutOfMemoryError as error:
        raise HeadselError(
            "The GPU ran out of memory: lower batch_size, and raise accumulate to make up for it"
        ) from error
    examples.report_cut()  # for a run that ended inside its first epoch

    model = trainer.accelerator.unwrap_model(model, keep_fp32_wrapper=False)
    model.config.use_cache = True  # Trainer turns it off, which would slow every later user
    generator = HeadlineGenerator(model, tokenizer, settings, source, bfloat16)
    if arguments.should_save:
        generator.save(output)
    return generator

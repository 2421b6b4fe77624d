"""Fine-tuning a sequence-to-sequence checkpoint as one of the systems."""

import logging
import os
from pathlib import Path

import torch
from transformers import set_seed

from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.experiment.design import as_stories
from headsel.neural.backbone.devices import pick_device
from headsel.neural.divhsk.generator import HeadlineGenerator, load_model, uses_bfloat16
from headsel.neural.divhsk.seen import record_seen
from headsel.neural.divhsk.settings import Settings
from headsel.neural.divhsk.systems import SYSTEMS
from headsel.neural.divhsk.tokenizer import fit_tokenizer
from headsel.neural.divhsk.training.examples import Examples
from headsel.neural.divhsk.training.folder import RunFolder
from headsel.neural.divhsk.training.loop import HeadlineTrainer, Progress, training_arguments
from headsel.neural.splits import divide, with_parts
from headsel.text.language import detect_language

_MOST_CHECKED = 20_000  # articles: tokenizing a large corpus for each check would take an hour


def train(
    corpus: Corpus,
    output: str | Path,
    settings: Settings | None = None,
    *,
    dev: Corpus | None = None,
    resume: bool = False,
    keep_checkpoints: bool = True,
    device: str = "auto",
    precision: str = "auto",
    progress: Progress | None = None,
) -> HeadlineGenerator:
    """Train on `corpus`, save the model in the folder `output`, and return it.

    Of a corpus with a fixed split it learns the train part, and validates on the dev part.
    With `dev`, the checkpoint with the lowest validation loss is kept, else the last. `progress`
    gets the step and the losses every ten steps and at each validation. A finished run can be
    lengthened by `resume` only if it was told to `keep_checkpoints`.
    """
    settings = settings or Settings()
    if corpus.parts:
        corpus, dev, _ = divide(with_parts(corpus, dev=dev) if dev else corpus)
    corpus = corpus.take(range(len(corpus))[: settings.articles]) if settings.articles else corpus
    corpus, dev = as_stories(corpus), dev and as_stories(dev)
    count = len(corpus.bodies)
    if not count:
        raise HeadselError("Training needs at least one article")
    settings = settings.for_language(detect_language(corpus.bodies))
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
    eager = bfloat16 and where.type == "cpu"  # where the fused attention is the slower one
    if eager:  # torch would keep a kernel for each batch's shape, and so grow by gigabytes
        os.environ.setdefault("LRU_CACHE_CAPACITY", "1")
        os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")
    model, tokenizer = load_model(finished or settings.checkpoint, settings, eager)
    kind = SYSTEMS[settings.system]
    if not finished:
        headlines = [headline for own in references for headline in own]
        fit_tokenizer(model, tokenizer, settings.language, headlines, kind.takes_keywords)
    system = kind(model.to(arguments.device), tokenizer, settings)
    if (stride := 1 + (count - 1) // _MOST_CHECKED) > 1:
        logging.getLogger(__name__).warning(f"checking the tokens of one article in {stride}")
    system.inputs.check_articles(bodies[::stride])
    if finished:
        system.load_weights(Path(finished))
    targets = map(system.targets, references[::stride])
    system.inputs.check_headlines([text for own in targets for text, _ in own])

    examples = Examples(bodies, references, system, count)
    system.inputs.report_cut(bodies[:count:stride], examples.keywords[:count:stride])
    trainer = HeadlineTrainer(
        examples,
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

    model = trainer.accelerator.unwrap_model(model, keep_fp32_wrapper=False)
    model.config.use_cache = True  # Trainer turns it off, which would slow every later user
    generator = HeadlineGenerator(system, precision)
    trainer.accelerator.wait_for_everyone()  # to have read the best checkpoint
    if arguments.should_save:
        record_seen(Path(output), Path(settings.checkpoint), bodies[:count], bodies[count:])
        generator.save(output)
        if not keep_checkpoints:
            folder.delete_checkpoints()
    return generator

"""`headsel evaluate`: models, generators and files of predictions, against real headlines."""

from pathlib import Path
from typing import Any

import click

from headsel.cli import experiments
from headsel.cli.options import build_analyzer, column_options, k_option, text_options, together
from headsel.corpora import Corpus, load_corpus
from headsel.errors import HeadselError

Runs = list[tuple[str, Any]]  # each with its system's label

# What `read_runs`, `load_judges` and `report` read, but for --split.
shared_options = together(
    click.option(
        "--generator",
        "generators",
        multiple=True,
        metavar="[NAME=]GENERATOR",
        help="Such as drafts, chat, 'neural(model=DIR, seed=1)' or my.module:Mine. "
        "Repeat it for more.",
    ),
    experiments.prediction_options,
    experiments.limit_option,
    click.option(
        "--baseline",
        metavar="NAME",
        help="The system to test against.  [default: opening; for words alone, the best]",
    ),
    click.option("--all-pairs", is_flag=True, help="Test every system against every other."),
    click.option(
        "--outputs",
        type=click.IntRange(0),
        default=0,
        metavar="N",
        help="Show the first N articles' texts side by side.",
    ),
    click.option(
        "--meaning/--no-meaning",
        default=False,
        help="Count the meaning check's warnings too. It is slow, and needs the `neural` extra.",
    ),
    experiments.per_article_option,
    click.option(
        "--bertscore-model",
        metavar="NAME|auto|none",
        help="BERTScore's judge. auto is roberta-base for English, else xlm-roberta-base.",
    ),
    click.option("--bertscore-layer", type=int, help="[default: the model's usual one]"),
    click.option(
        "--bartscore-model",
        metavar="NAME|auto|none",
        help="BARTScore's judge. auto is bart-large-cnn for English, else none.",
    ),
    click.option(
        "--judge-batch-size",
        type=click.IntRange(1),
        default=12,
        show_default=True,
        help="Texts that a judge reads at once.",
    ),
    experiments.formats_option,
    column_options,
)


@click.command()
@experiments.corpus_option
@experiments.split_option("all")
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="[NAME=]MODEL",
    help="A model from `headsel train`, bundled, or a folder from `headsel neural train`. "
    "Repeat it for more.",
)
@shared_options
@k_option(None, "Words to pick, or to keep of each text.  [default: the model's; all]")
@text_options
@experiments.seed_option
@click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda", "mps"], case_sensitive=False),
    default="auto",
    help="For neural folders and judges. auto takes a GPU when there is one.",
)
def command(models: tuple[str, ...], device: str, **options: Any) -> None:
    """Score words or headlines against real ones, for one system or many.

    Several runs under one NAME are that system's seeds. Predictions are matched to articles by id
    where they have ids, and otherwise by order. BERTScore and BARTScore run when you name a judge.
    """
    if not (models or options["generators"] or options["predictions"]):
        raise click.UsageError("give at least one --model, --generator or --predictions")
    others = read_runs(options)
    corpus = experiments.noticed(
        load_corpus(options["corpus"], experiments.reading(options)), options
    )
    runs = [
        (label, _load(path, corpus, options["language"], device))
        for label, path in experiments.labelled(models)
    ]
    words = options["language"], options["stop_words"]
    report(
        [*runs, *others],
        corpus,
        options,
        analyzer=build_analyzer(*words) if any(words) else None,
        **{name: options[name] for name in ("k", "strip_tags", "seed")},
        **load_judges(options, corpus, "none", device=device),
    )


def read_runs(options: dict[str, Any]) -> Runs:
    """Those of --generator and --predictions."""
    from headsel.generation import make_generator

    named = experiments.labelled(options["generators"])
    return [(label, make_generator(name)) for label, name in named] + experiments.predictions(
        options
    )


def load_judges(
    options: dict[str, Any], corpus: Corpus, default: str, **place: str
) -> dict[str, Any]:
    """The keywords that bring BERTScore and BARTScore to `report`."""
    names = [options[f"{judge}_model"] or default for judge in ("bertscore", "bartscore")]
    if all(name.lower() == "none" for name in names):
        return {}
    from headsel.cli.neural.options import start

    start()
    from headsel.neural import judges

    bert, bart = (None if name.lower() == "auto" else name for name in names)
    layer, size = options["bertscore_layer"], options["judge_batch_size"]
    loaded, about = judges.load_judges(corpus, bert, layer, bart, batch_size=size, **place)
    return {**loaded, "about": about}


def report(runs: Runs, corpus: Corpus, options: dict[str, Any], **arguments: Any) -> None:
    """Score and print. The `arguments` go to `evaluate`."""
    from headsel.experiment import evaluate

    systems: dict[str, list[Any]] = {}
    for label, run in runs:
        systems.setdefault(label, []).append(run)
    shared = "split", "limit", "baseline", "all_pairs", "outputs", "meaning"
    arguments |= {name: options[name] for name in shared}
    result = evaluate(systems, corpus, **arguments)
    experiments.show(result, options)
    for row in result.rows:
        if failed := row.get("failed"):
            raise HeadselError(
                f"{row['system']} failed for {len(failed):,} of {row['articles']:,} articles, "
                "which score 0 above; run it again before you report these figures"
            )


def _load(model: str, corpus: Corpus, language: str | None, device: str) -> Any:
    from headsel.generation import make_generator
    from headsel.languages import language_code
    from headsel.selector import HeadlineSelector
    from headsel.storage.bundled import bundled_languages
    from headsel.text.language import detect_language

    if model == "bundled" and not Path(model).is_file():
        own = language_code(language or detect_language(corpus.bodies))
        return HeadlineSelector.pretrained(own if own in bundled_languages() else "auto")
    if not Path(model).is_dir():
        return HeadlineSelector.load(model)
    from headsel.cli.neural.options import start

    start()
    return make_generator("neural", model=model, device=device)

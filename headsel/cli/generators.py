"""`headsel generators`: several systems' headlines in one table. `neural evaluate` shares it."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import click

from headsel.cli.options import column_options, format_option
from headsel.corpora import Corpus, load_corpus

COLUMNS = "headline_column", "body_column", "id_column", "input_format", "skip_bad"
_OPTIONS = [
    click.option("--corpus", required=True, metavar="NAME|PATH", help="Articles with references."),
    click.option(
        "--generator",
        "generators",
        multiple=True,
        metavar="[NAME=]GENERATOR",
        help="Such as drafts, 'drafts(n=1)' or my.module:Mine. Repeat it to compare.",
    ),
    click.option(
        "--predictions",
        multiple=True,
        metavar="[NAME=]FILE",
        help='JSON Lines of {"id", "headlines"}, a table, or one headline a line. Repeat it to '
        "compare; files with one NAME are that system's seeds.",
    ),
    click.option("--prediction-column", metavar="NAME", help="The column with the headlines."),
    click.option(
        "--split",
        type=click.Choice(["test", "dev", "train", "all"], case_sensitive=False),
        default="test",
        show_default=True,
        help="The part to score, as `neural train` divides the corpus. For a test file, give all.",
    ),
    click.option("--limit", type=click.IntRange(1), help="Score only the part's first articles."),
    click.option(
        "--baseline",
        default="opening",
        show_default=True,
        metavar="NAME",
        help="The system that the others are tested against.",
    ),
    click.option("--all-pairs", is_flag=True, help="Test every pair of systems."),
    click.option(
        "--outputs",
        type=click.IntRange(0),
        default=0,
        metavar="N",
        help="Show the first N articles' headlines side by side.",
    ),
    click.option(
        "--per-article",
        type=click.Path(dir_okay=False, writable=True, path_type=Path),
        help="Write each article's scores to a .csv or .jsonl file.",
    ),
    format_option("table", "json", "csv", "markdown", "latex"),
    column_options,
]


def shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that `gather` and `report` read."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command()
@shared_options
@click.option("--seed", type=int, default=0, show_default=True, help="For the statistics.")
def command(seed: int, **options: Any) -> None:
    """Compare headline generators with BLEU, chrF, ROUGE-L, P-BLEU and HMean.

    The article's opening words are always among them. `headsel neural evaluate` adds trained
    models, BERTScore and BARTScore.
    """
    report(*gather(options), options, seed=seed)


def gather(options: dict[str, Any]) -> tuple[list[tuple[str, Any]], Corpus]:
    """Each run that the options name, with its label, and the articles to score."""
    from headsel.evaluation import read_predictions
    from headsel.generation import make_generator
    from headsel.neural.splits import divide, merge_references
    from headsel.output.per_article import check_path

    if target := options["per_article"]:
        check_path(target)
        inputs = [options["corpus"], *(path for _, path in labelled(options["predictions"]))]
        if target.resolve() in [Path(path).resolve() for path in inputs]:
            raise click.UsageError(f"--per-article would overwrite {target}, which is an input")
    whole = load_corpus(options["corpus"], **{name: options[name] for name in COLUMNS})
    part = merge_references(whole) if options["split"] == "all" else divide(whole)[options["split"]]
    articles = part.take(range(len(part))[: options["limit"]])
    runs: list[tuple[str, Any]] = [
        (label, make_generator(name)) for label, name in labelled(options["generators"])
    ]
    for label, path in labelled(options["predictions"]):
        file = read_predictions(path, None, options["prediction_column"], options["id_column"])
        listings = [file.ids] if file.ids else [part.ids, whole.ids]
        runs.append((label, file.aligned(articles.ids, [partial(list, ids) for ids in listings])))
    return runs, articles


def labelled(values: Iterable[str]) -> list[tuple[str, str]]:
    """NAME=VALUE as a pair. Anything else, and any path that exists, is its own label.

    >>> labelled(["ours=a.jsonl", "drafts(n=1)"])
    [('ours', 'a.jsonl'), ('drafts(n=1)', 'drafts(n=1)')]
    """
    pairs = []
    for value in values:
        label, _, rest = value.partition("=")
        is_named = label and rest and label.count("(") == label.count(")")
        pairs.append((label, rest) if is_named and not Path(value).exists() else (value, value))
    return pairs


def report(
    runs: list[tuple[str, Any]], articles: Corpus, options: dict[str, Any], **arguments: Any
) -> None:
    """Compare and print. The `arguments` go to `compare_generators`."""
    from headsel.experiment import compare_generators

    systems: dict[str, list[Any]] = {}
    for label, run in runs:
        systems.setdefault(label, []).append(run)
    about = {"split": options["split"], "articles": len(articles), **arguments.pop("about", {})}
    result = compare_generators(
        systems, articles, baseline=options["baseline"], about=about, **arguments
    )
    shown = {name: options[name] for name in ("all_pairs", "outputs")}
    click.echo(result.render(options["output_format"], **shown))
    if options["per_article"]:
        result.save_per_article(options["per_article"])

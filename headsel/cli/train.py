"""`headsel train`: learn from a corpus, and save the model."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from headsel.cli.options import build_analyzer, column_options, k_option, text_options
from headsel.cli.parallel import connect, parallel_options
from headsel.corpora import load_corpus
from headsel.corpora.named import NAMED_CORPORA
from headsel.corpora.records import listing
from headsel.corpora.streams import display_name
from headsel.errors import HeadselError

if TYPE_CHECKING:
    from headsel import Analyzer, HeadlineSelector


@click.command()
@click.option(
    "--corpus",
    "corpora",
    metavar="NAME|PATH",
    multiple=True,
    required=True,
    help="A named corpus, a file, or a folder. Repeat it for several.",
)
@click.option(
    "-o", "--output", metavar="MODEL", type=click.Path(path_type=Path), help="The file to write."
)
@click.option("--scorer", metavar="NAME", help="The method, such as lm.  [default: ranker]")
@k_option(None, "How many words the model picks.  [default: auto, a headline's mean length]")
@click.option(
    "--update",
    metavar="MODEL",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Add the articles to this model, in place unless -o is given.",
)
@click.option("--skip-repeats", is_flag=True, help="Count a repeated article only once.")
@click.option("--no-preprocess", is_flag=True, help="Keep stop words, and do not stem.")
@text_options
@column_options
@parallel_options
def command(
    corpora: tuple[str, ...],
    output: Path | None,
    scorer: str | None,
    k: int | str | None,
    update: Path | None,
    no_preprocess: bool,
    language: str | None,
    stop_words: str | None,
    jobs: int,
    cluster: str | None,
    **reading: Any,
) -> None:
    """Train a model on a corpus, and save it.

    Of a folder of train, dev and test files, or a table with a split column, it reads only train.
    """
    if (output := output or update) is None:
        raise click.UsageError("say where to save the model, with -o MODEL")
    if no_preprocess and stop_words:
        raise click.UsageError("--no-preprocess keeps every word, so it can't take --stop-words")
    if str(output) == "-":
        raise HeadselError("a model can't go to standard output; give -o a file's name")
    from headsel.storage.container import MODEL

    MODEL.check(output)  # now, and not after the work

    from headsel import HeadlineSelector
    from headsel.scorers.registry import registry_name
    from headsel.storage.guard import locked

    analyzer = build_analyzer(language, stop_words).set_params(preprocess=not no_preprocess)
    with locked(output):  # so that two updates at once both count
        if update:
            selector = HeadlineSelector.load(update)
            _check_agreement(selector, update, scorer, analyzer)
        else:
            selector = HeadlineSelector("ranker" if scorer is None else scorer, analyzer)
        selector.set_params(k=k or selector.k)
        before = selector.n_articles_ if update else 0
        with connect(cluster) as client:
            selector.fit_files(corpora, update=bool(update), jobs=jobs, client=client, **reading)
        selector.save(output)

    added = selector.n_articles_ - before
    click.echo(
        f"Learned from {added:,} article{'s' * (added != 1)} of {_label(corpora)}"
        + (f", making {selector.n_articles_:,} in all" if update else "")
        + f". Saved {click.format_filename(output)}: scorer {registry_name(selector.scorer_)}, "
        f"language {selector.language_}, k {selector.k_}.",
        err=True,
    )


def _check_agreement(
    selector: "HeadlineSelector", path: Path, scorer: str | None, asked: "Analyzer"
) -> None:
    """An update keeps the model's settings, so an option may repeat them but not change them."""
    from headsel.scorers.registry import make_scorer, registry_name
    from headsel.text.analyzer import preprocessing_for

    own = preprocessing_for(selector.analyzer, selector.language_)
    wanted, name = preprocessing_for(asked, own.language), registry_name(selector.scorer_)
    if scorer is not None and registry_name(make_scorer(scorer)) != name:
        option, fact = f"--scorer {scorer}", f"the scorer {name}"
    elif wanted.language != own.language:
        option, fact = f"--language {asked.language}", f"the language {own.language}"
    elif not asked.preprocess and own.changes_words:
        option, fact = "--no-preprocess", "preprocessing"
    elif asked.stop_words is not None and wanted.stop_words != own.stop_words:
        option, fact = "--stop-words", "another stop list"
    else:
        return
    raise HeadselError(
        f"{option} contradicts {path}, which was trained with {fact}; "
        "leave the option out, or train a new model"
    )


def _label(corpora: Sequence[str]) -> str:
    """Every named corpus with its caveat, and then the first few files."""
    named = [load_corpus(corpus).label for corpus in corpora if corpus in NAMED_CORPORA]
    files = [display_name(corpus) for corpus in corpora if corpus not in NAMED_CORPORA]
    shown = listing((Path(file).absolute().name for file in files), most=3)
    return ", ".join([*named, shown] if files else named)

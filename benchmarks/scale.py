"""Fit time and peak memory against corpus size, each run in a fresh process on one core.

    python benchmarks/scale.py --chart docs/speed.png
    python benchmarks/scale.py --sizes 825000 --scorers lm,ranker

A run is `headsel train` on a JSON Lines file of synthetic articles, and then `headsel select` for
1,000 more, so it includes starting, saving and loading. Times are CPU seconds, which other work on
the machine disturbs least. The exit status is 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

SCORERS = "lead,tfidf,bwm,nb,nn,rir,lm,lm-literal,lm-translation,ranker"
SMALL, LARGE, ARCHIVE = 10_000, 100_000, 825_000
MOST_TIME_GROWTH, MOST_MEMORY_GROWTH = 13, 10
MOST_GIB = {LARGE: {"any": 4}, ARCHIVE: {"lm": 4, "ranker": 5, "any": 12}}
FIGURES = "{fit:>8.1f}{gib:>7.2f}{mib:>10.0f}{select:>10.1f}{loaded:>7.2f}"
ONE_CORE = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def python(*arguments: object) -> tuple[float, float]:
    """The CPU seconds and peak GiB of a fresh process."""
    command, env = [sys.executable, *map(str, arguments)], os.environ | ONE_CORE
    child = subprocess.Popen(command, env=env, cwd=Path(__file__).parent, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 2**30


def measure(scorer: str, corpus: Path, others: Path) -> dict[str, float]:
    model = corpus.with_name("model")
    fit, gib = python("-m", "headsel", "train", "--corpus", corpus, "--scorer", scorer, "-o", model)
    select, loaded = python(
        "-m", "headsel", "select", "--model", model, "--format", "jsonl", others
    )
    size = model.stat().st_size / 2**20
    return {"fit": fit, "gib": gib, "mib": size, "select": select, "loaded": loaded}


def misses(scorer: str, runs: dict[int, dict[str, float]]) -> list[str]:
    missed = [
        f"over {most} GiB at {size:,}"
        for size in MOST_GIB.keys() & runs.keys()
        for most in [MOST_GIB[size].get(scorer, MOST_GIB[size]["any"])]
        if max(runs[size]["gib"], runs[size]["loaded"]) > most
    ]
    if SMALL in runs and LARGE in runs:
        for what, most in ("fit", MOST_TIME_GROWTH), ("gib", MOST_MEMORY_GROWTH):
            if runs[LARGE][what] > most * runs[SMALL][what]:
                missed.append(f"{what} grew over {most} times")
    return missed


def draw(results: dict[str, dict[int, dict[str, float]]], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

    figure = Figure(figsize=(10, 4.2), layout="constrained")
    panels = {"fit": "Training time (CPU seconds)", "gib": "Peak memory (GiB)"}
    for axes, (what, title) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        for (scorer, runs), marker in zip(results.items(), "osv^<>DPX*" * 2, strict=False):
            values = [run[what] for run in runs.values()]
            axes.loglog(list(runs), values, marker=marker, markersize=4, label=scorer)
        axes.set(title=title, xlabel="Training articles")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        for axis, style in (axes.xaxis, "{x:,.0f}"), (axes.yaxis, "{x:g}"):
            axis.set_major_formatter(StrMethodFormatter(style))
            axis.set_minor_formatter(NullFormatter())
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(path, dpi=110)


@click.command(help=__doc__)
@click.option("--sizes", default=f"1000,{SMALL},{LARGE}", show_default=True)
@click.option("--scorers", default=SCORERS, show_default=True)
@click.option("--chart", type=click.Path(path_type=Path), help="Draw the results to this file.")
@click.option(
    "--record",
    type=click.Path(path_type=Path),
    help="A JSON file that gathers results over several calls, for one chart of them all.",
)
def main(sizes: str, scorers: str, chart: Path | None, record: Path | None) -> None:
    earlier = json.loads(record.read_text()) if record and record.exists() else {}
    results = {name: {int(n): run for n, run in runs.items()} for name, runs in earlier.items()}
    print(f"{'scorer':<15}{'articles':>9} train s    GiB  file MiB  select s    GiB")
    with TemporaryDirectory() as folder:
        corpus, others = Path(folder, "articles.jsonl"), Path(folder, "others.jsonl")
        python("synthetic.py", 1000, others, 1)
        for size in map(int, sizes.split(",")):
            python("synthetic.py", size, corpus)
            for scorer in scorers.split(","):
                run = measure(scorer, corpus, others)
                results[scorer] = dict(sorted((results.get(scorer, {}) | {size: run}).items()))
                figures = FIGURES.format(**run)
                print(f"{scorer:<15}{size:>9,}{figures}", flush=True)
                if record:
                    record.write_text(json.dumps(results))
    for scorer, runs in results.items():
        if SMALL in runs and LARGE in runs:
            fit, memory = (runs[LARGE][what] / runs[SMALL][what] for what in ("fit", "gib"))
            print(f"{scorer}, {SMALL:,} to {LARGE:,}: time x{fit:.1f}, memory x{memory:.1f}")
    if chart:
        draw(results, chart)
    if missed := [
        f"{name}: {miss}" for name, runs in results.items() for miss in misses(name, runs)
    ]:
        sys.exit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()

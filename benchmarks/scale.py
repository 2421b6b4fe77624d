"""Fit time and peak memory against corpus size, each run in a fresh process on one core.

    python benchmarks/scale.py --chart docs/speed.png
    python benchmarks/scale.py --sizes 825000 --scorers lm,ranker

A run fits on a JSON Lines file of synthetic articles and selects for 1,000 more. Times are CPU
seconds, which other work on the machine disturbs least. The exit status is 1 if a target is missed.
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

SCORERS = "lead,tfidf,bwm,nb,nn,rir,lm,lm-literal,lm-translation,ranker"
SMALL, LARGE, ARCHIVE = 10_000, 100_000, 825_000
MOST_TIME_GROWTH, MOST_MEMORY_GROWTH = 13, 10
MOST_GIB = {LARGE: 4, ARCHIVE: 12}
ONE_CORE = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def measure(scorer: str, corpus: str) -> dict[str, float]:
    """One run, in this process."""
    import synthetic

    from headsel import HeadlineSelector

    began, start = time.perf_counter(), time.process_time()
    selector = HeadlineSelector(scorer).fit_files(corpus)
    wall, fit = time.perf_counter() - began, time.process_time() - start
    bodies = [body for body, _ in synthetic.articles(1000, seed=1)]
    start = time.process_time()
    selected = selector.select(bodies)
    select = time.process_time() - start
    assert all(selected)
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**30
    words = len(selector.model_.lexicon.words)
    return {"fit": fit, "wall": wall, "select": select, "gib": peak, "words": words}


def python(*arguments: object) -> str:
    """Everything large runs in a child, since a child's peak memory starts from its parent's."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, env=os.environ | ONE_CORE, cwd=Path(__file__).parent)


def misses(runs: dict[int, dict[str, float]]) -> list[str]:
    missed = [
        f"over {most} GiB at {size:,}"
        for size, most in MOST_GIB.items()
        if size in runs and runs[size]["gib"] > most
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
    panels = {"fit": "Fit time (CPU seconds)", "gib": "Peak memory (GiB)"}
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
    print(f"{'scorer':<15}{'articles':>9}{'words':>11}   fit s  (wall)  select s    GiB")
    with TemporaryDirectory() as folder:
        corpus = Path(folder) / "articles.jsonl"
        for size in map(int, sizes.split(",")):
            python("synthetic.py", size, corpus)
            for scorer in scorers.split(","):
                code = "import json, sys, scale; print(json.dumps(scale.measure(*sys.argv[1:])))"
                run = json.loads(python("-c", code, scorer, corpus))
                results[scorer] = dict(sorted((results.get(scorer, {}) | {size: run}).items()))
                figures = "{words:>11,}{fit:>8.1f}{wall:>8.1f}{select:>10.1f}{gib:>7.2f}".format(
                    **run
                )
                print(f"{scorer:<15}{size:>9,}{figures}", flush=True)
                if record:
                    record.write_text(json.dumps(results))
    for scorer, runs in results.items():
        if SMALL in runs and LARGE in runs:
            fit, memory = (runs[LARGE][what] / runs[SMALL][what] for what in ("fit", "gib"))
            print(f"{scorer}, {SMALL:,} to {LARGE:,}: time x{fit:.1f}, memory x{memory:.1f}")
    if chart:
        draw(results, chart)
    if missed := [f"{name}: {miss}" for name, runs in results.items() for miss in misses(runs)]:
        sys.exit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()

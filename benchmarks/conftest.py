"""Ours and a peer, timed in turns on one core, so that a noisy machine slows both alike."""

import gc
import os
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

import pytest
from threadpoolctl import threadpool_limits

from headsel import load_corpus

RATIOS = pytest.StashKey[list[str]]()


@pytest.fixture(scope="session")
def tamil():
    """The parts of the `tamil` corpus, by name."""
    folder = Path(os.environ.get("HEADSEL_DATA", "")) / "tamil"
    if not folder.is_dir():
        pytest.skip("needs the real corpora: HEADSEL_DATA lacks tamil")
    parts = "train", "extra", "dev", "test"
    return {part: load_corpus(folder / f"{part}.jsonl.gz") for part in parts}


@pytest.fixture
def one_core():
    """Child processes inherit the pinning, where the system has it."""
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    if cores:
        os.sched_setaffinity(0, {min(cores)})
    with threadpool_limits(1):
        yield
    if cores:
        os.sched_setaffinity(0, cores)


def clear_our_caches():
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "headsel":
            for value in list(vars(module).values()):
                if callable(getattr(value, "cache_clear", None)):
                    value.cache_clear()


@pytest.fixture
def race(benchmark, one_core, request):
    """Our median time as a share of the peer's. `prepare` makes our arguments, off the clock."""

    def run(ours, peer, *, prepare=tuple, rounds=5):
        peer_times = []

        def setup():
            gc.collect()
            start = perf_counter()
            peer()
            peer_times.append(perf_counter() - start)
            arguments = prepare()
            clear_our_caches()
            gc.collect()
            return arguments, {}

        benchmark.pedantic(ours, setup=setup, rounds=rounds)
        own, other = benchmark.stats["median"], median(peer_times)
        benchmark.extra_info.update(peer_seconds=other, ratio=own / other)
        request.config.stash.setdefault(RATIOS, []).append(
            f"{request.node.name:<48}{own:>8.2f}{other:>8.2f}{own / other:>11.2f}"
            f"{other / own:>11.2f}"
        )
        return own / other

    return run


def pytest_terminal_summary(terminalreporter, config):
    if lines := config.stash.get(RATIOS, []):
        terminalreporter.section("median seconds, side by side")
        heads = f"{'':<48}{'ours':>8}{'peer':>8}{'ours/peer':>11}{'peer/ours':>11}"
        terminalreporter.write_line("\n".join([heads, *lines]))

"""The time of one EM iteration, without the counting and set-up that come before the first."""

import pytest

from headsel.scorers import Counts
from headsel.scorers.registry import make_scorer


@pytest.fixture(scope="module")
def counts(tamil):
    train, extra = tamil["train"], tamil["extra"]
    return Counts.from_texts(train.bodies + extra.bodies, train.headlines + extra.headlines)


@pytest.mark.benchmark(group="one EM iteration on 7,919 articles")
@pytest.mark.parametrize("scorer", ["lm", "lm-literal", "lm-translation"])
def test_iteration(benchmark, one_core, counts, scorer):
    steps = make_scorer(scorer)._steps(counts)
    first, _ = next(steps)
    last, _ = benchmark.pedantic(next, (steps,), rounds=10)
    assert last > first

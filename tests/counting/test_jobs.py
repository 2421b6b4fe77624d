import os
from itertools import product

import pytest

from headsel import Analyzer, HeadlineSelector, HeadselError
from headsel.common.parallel import Workers
from headsel.scorers import Scorer

pytestmark = pytest.mark.usefixtures("two_cores")


@pytest.mark.slow
@pytest.mark.parametrize("scorer", ["lm-translation", "ranker"])
def test_jobs_change_nothing(large, contents, scorer):
    large = large.take(range(60))  # two shards
    alone = HeadlineSelector(scorer).fit(large.bodies, large.headlines)
    spread = HeadlineSelector(scorer).fit(large.bodies, large.headlines, jobs=2)
    assert contents(spread) == contents(alone)
    bodies = large.bodies[:10]
    assert spread.select(bodies, explain=True, jobs=2) == alone.select(bodies, explain=True)


@pytest.mark.slow
def test_an_update_takes_jobs(sample, large, contents):
    pieces = HeadlineSelector("lm").fit(sample.bodies[:30], sample.headlines[:30])
    pieces.partial_fit(large.bodies[30:], large.headlines[30:], jobs=2)
    assert contents(pieces) == contents(HeadlineSelector("lm").fit(sample.bodies, sample.headlines))


@pytest.mark.slow
def test_workers_stem_a_large_vocabulary(contents):
    body = " ".join(map("".join, product(*["కగచజటడతదనపబమ"] * 4, ["", "లు", "లో"])))
    alone, spread = (HeadlineSelector("tfidf").fit([body], ["కగచజ"], jobs=n) for n in (1, 2))
    assert contents(spread) == contents(alone)


@pytest.mark.slow
def test_a_users_own_code_runs_in_the_workers(sample, large):
    class ProcessId(Scorer):
        def score(self, batch):
            return batch.scores(batch.tf * 0 + os.getpid())

    selector = HeadlineSelector(ProcessId(), Analyzer(stemmer=lambda word: word[:4]))
    selected = selector.fit(sample.bodies, sample.headlines).select(large.bodies[:20], jobs=2)
    assert len(selected) == 20
    assert os.getpid() not in {words[0].score for words in selected}


@pytest.mark.slow
def test_another_script_is_noticed_once(sample, notices):
    selector = HeadlineSelector("lm").fit(sample.bodies, sample.headlines)
    selector.select(["Rain fell on the town.".ljust(1_000_000)] * 6, jobs=2)
    [notice] = notices()
    assert "Latin script" in notice


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_workers_wait_for_a_slow_reader_and_stop_quietly():
    shards = iter(range(1000))
    results = Workers(2).map(pow, shards, 2)
    assert [next(results) for _ in range(20)] == [n * n for n in range(20)]
    results.close()
    assert next(shards) <= 32


@pytest.mark.slow
def test_a_worker_that_dies_is_explained():
    with pytest.raises(HeadselError, match="a worker process died"):
        list(Workers(2).map(os._exit, [1, 1]))


@pytest.mark.parametrize("jobs", [0, -2, 1.5, "2", None])
def test_impossible_jobs_are_refused(jobs):
    with pytest.raises(HeadselError, match="jobs must be"):
        HeadlineSelector("lm").fit(["rain"], ["rain"], jobs=jobs)


def test_an_address_is_no_client():
    with pytest.raises(HeadselError, match=r"must be a dask\.distributed\.Client"):
        HeadlineSelector("lm").fit(["rain"], ["rain"], client="tcp://127.0.0.1:9")

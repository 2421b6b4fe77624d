from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from headsel.counting.shards import in_shards
from headsel.counting.tally import SAMPLE_SIZE, Tally

texts = st.lists(st.sampled_from(["వర్షం", "వరద", "Rain", "rain,", "2.5", "!"]), max_size=6)
articles = st.lists(st.tuples(texts.map(" ".join), texts.map(" ".join)), min_size=1, max_size=12)


def plain(counted):
    return (
        counted.words,
        counted.bodies.toarray().tolist(),
        counted.headline_ids.tolist(),
        counted.headline_offsets.tolist(),
        list(counted.spellings.items()),
        list(counted.sample),
    )


def test_counts_by_hand():
    counted = Tally.of(["Rain, rain and wind", "wind"], ["RAIN", "Gale wind"])
    assert counted.words == ["and", "gale", "rain", "wind"]
    assert counted.bodies.toarray().tolist() == [[1, 0, 2, 1], [0, 0, 0, 1]]
    assert counted.headlines.toarray().tolist() == [[0, 0, 1, 0], [0, 1, 0, 1]]


@given(articles, st.lists(st.integers(0, 12), max_size=4))
def test_any_cut_merges_to_the_same_tally(pairs, cuts):
    bodies, headlines = map(list, zip(*pairs, strict=True))
    pieces = [slice(*bounds) for bounds in pairwise([0, *sorted(cuts), 12])]
    merged = Tally.merge(Tally.of(bodies[piece], headlines[piece]) for piece in pieces)
    assert plain(merged) == plain(Tally.of(bodies, headlines))


def test_the_sample_does_not_depend_on_the_shards():
    bodies = [f"w{n % 70} w{n // 70}" for n in range(SAMPLE_SIZE + 500)]
    halves = bodies[:1000], bodies[1000:]
    sharded = Tally.merge(Tally.of(half, half) for half in halves)
    assert len(sharded.sample) == SAMPLE_SIZE
    assert all(bodies[example.row] == example.body for example in sharded.sample)
    assert plain(sharded) == plain(Tally.of(bodies, bodies))


def test_shards_are_cut_as_the_articles_arrive():
    articles = iter([("x" * 1_999_999, "y")] * 100)
    assert len(next(in_shards(articles))) == 8
    assert len(list(articles)) == 92

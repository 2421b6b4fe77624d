"""Small tools for ragged arrays: flat values cut into rows by a list of offsets, as in CSR."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, repeat
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Array: TypeAlias = NDArray[Any]
T = TypeVar("T")


def offsets_of(lengths: Array) -> Array:
    """Where each row starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def rows_of(offsets: Array) -> Array:
    """The row of each value."""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def ranges(starts: Array, lengths: Array) -> Array:
    """Runs of consecutive numbers, end to end.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def blocks(costs: Array, budget: int) -> Iterator[slice]:
    """Cut rows into consecutive blocks that each cost about `budget`."""
    starts = np.flatnonzero(np.diff(offsets_of(costs)[:-1] // budget, prepend=-1))
    return (slice(*bounds) for bounds in pairwise([*starts.tolist(), len(costs)]))


def number(strings: Sequence[T], index: dict[T, int]) -> Array:
    """The number of each string in `index`, which takes in the strings that it lacks."""
    next_free = map(len, repeat(index))
    return np.fromiter(map(index.setdefault, strings, next_free), np.int32, len(strings))


def look_up(strings: Iterable[Any], index: dict[str, int]) -> Array:
    """The number of each string in `index`, or -1."""
    return np.fromiter(map(index.get, strings, repeat(-1)), dtype=np.int32)


def take(values: Array, places: Array, default: float) -> Array:
    """`values[places]`, with `default` wherever a place lies outside `values`."""
    inside = (places >= 0) & (places < len(values))
    taken = np.full(len(places), default, dtype=np.result_type(values, default))
    taken[inside] = values[places[inside]]
    return taken


def find(keys: Array, wanted: Array) -> Array:
    """The place of each wanted key among the sorted `keys`, or -1."""
    places = np.searchsorted(keys, wanted)
    return np.where(take(keys, places, -1) == wanted, places, -1)


def stable_order(keys: Array) -> Array:
    """`argsort(kind="stable")` for whole numbers from 0 up.

    Sorting is several times as fast as that, so each key carries its place in its last bits.
    """
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)) >> (63 - bits):
        return np.argsort(keys, kind="stable")
    return np.sort(keys.astype(np.int64) << bits | np.arange(len(keys))) & (2**bits - 1)


def group(keys: Array) -> tuple[Array, Array, Array]:
    """For each distinct key in order, its first place and its count; and each place's group.

    >>> [part.tolist() for part in group(np.array([7, 3, 7]))]
    [[1, 0], [1, 2], [1, 0, 1]]
    """
    order = stable_order(keys)
    opens = np.diff(keys[order], prepend=-1) != 0
    groups = np.empty(len(keys), dtype=np.int64)
    groups[order] = np.cumsum(opens) - 1
    return order[opens], np.diff(np.flatnonzero(opens), append=len(keys)), groups


def ranks_within(rows: Array, values: Array) -> Array:
    """Each value's place in its row, from 0 for the greatest; the earlier wins a tie.

    The rows are in order, and the values are not negative. They are compared in float32.

    >>> ranks_within(np.array([0, 0, 0, 1]), np.array([0.2, 0.7, 0.2, 0.1])).tolist()
    [1, 0, 2, 0]
    """
    # The bits of such floats sort as the floats do, so one key serves.
    order = stable_order((rows << 31) + (2**31 - 1 - values.astype(np.float32).view(np.int32)))
    ranks = np.empty(len(order), dtype=np.int64)
    ranks[order] = np.arange(len(rows)) - offsets_of(np.bincount(rows))[rows]
    return ranks


def first_from(flags: Array) -> Array:
    """For each place, the first flagged one at or after it; failing that, the last place."""
    places = np.where(flags, np.arange(len(flags)), len(flags) - 1)
    return np.minimum.accumulate(places[::-1])[::-1]


def last_until(flags: Array, default: int = 0) -> Array:
    """For each place, the last flagged one at or before it; failing that, `default`."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), default))


def ratio(top: Array, bottom: Array | float) -> Array:
    """`top / bottom`, with 0 wherever `bottom` is 0."""
    return np.divide(top, bottom, out=np.zeros(top.shape), where=np.not_equal(bottom, 0))


def matrix(values: Array, columns: Array, offsets: Array, width: int) -> csr_array:
    """A CSR matrix over these arrays. Left alone, scipy would widen its indices to 64 bits."""
    kind = np.int32 if max(len(values), width) < 2**31 else np.int64
    parts = values, columns.astype(kind, copy=False), offsets.astype(kind, copy=False)
    return csr_array(parts, shape=(len(offsets) - 1, width))


def with_values(like: csr_array, values: Array) -> csr_array:
    """A matrix with the entries of `like`, zeros included, holding `values`."""
    return matrix(values, like.indices, like.indptr, like.shape[1])


def binary(counts: csr_array) -> csr_array:
    """1 wherever there is a count."""
    return with_values(counts, np.ones(counts.nnz, dtype=np.int8))


def keep(source: csr_array, wanted: Array) -> csr_array:
    """Only the entries that the mask `wanted` marks."""
    places = np.flatnonzero(wanted)
    offsets = np.searchsorted(places, source.indptr)
    return matrix(source.data[places], source.indices[places], offsets, source.shape[1])


def keep_top(scores: csr_array, k: int) -> csr_array:
    """Only each row's `k` greatest entries, and whatever ties with the last of them."""
    cutoffs = [
        np.partition(scores.data[start:end], -k)[-k] if end - start > k else -np.inf
        for start, end in pairwise(scores.indptr.tolist())
    ]
    return keep(scores, scores.data >= np.repeat(cutoffs, np.diff(scores.indptr)))

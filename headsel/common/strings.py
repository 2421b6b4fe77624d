"""Many short strings as one array of code points, so that Arrow and NumPy can work on them all.

Arrays cross to Arrow and back as bare buffers: its own conversions would import pandas.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from headsel.common.arrays import Array, offsets_of, ranges

_SPACE = ord(" ")


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def each_point(test: Callable[[str], int], points: Array, kind: type = bool) -> Array:
    """`test` of each code point's character, called once for each distinct one."""
    table = np.zeros(points.max(initial=0) + 1, dtype=kind)
    table[points] = True
    present = np.flatnonzero(table)
    table[present] = [test(chr(point)) for point in present.tolist()]
    return table.take(points)


class Strings(NamedTuple):
    """String i is `points[offsets[i] : offsets[i + 1]]`."""

    points: Array
    offsets: Array

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        return cls(code_points("".join(strings)), offsets_of(lengths))

    def to_list(self) -> list[str]:
        """Of strings that hold no space."""
        spaced = np.insert(self.points, self.offsets[1:], _SPACE)
        return str(spaced.data, "utf-32-le", "surrogatepass").split(" ")[:-1]

    def part_keys(self, size: int) -> Array:
        """A 64-bit key for each string's first `size` code points, or with a minus its last.

        >>> keys = Strings.of(["rain", "rail", "main", "ra"]).part_keys(3)
        >>> (keys == keys[0]).tolist()
        [True, True, False, False]
        """
        lengths, keys = np.diff(self.offsets), np.zeros(len(self.offsets) - 1, dtype=np.uint64)
        for step, mixer in enumerate(_mixers(abs(size))):
            places = self.offsets[:-1] + step if size > 0 else self.offsets[1:] - 1 - step
            keys += self.points.take(places, mode="clip") * (step < lengths) * mixer
        return keys

    def ending_keys(self, sizes: Array) -> Array:
        """A 64-bit key for each string's last so many code points."""
        offsets = offsets_of(sizes)
        steps = np.arange(offsets[-1]) - np.repeat(offsets[:-1], sizes)
        points = self.points[ranges(self.offsets[1:] - sizes, sizes)]
        sums = np.cumsum(np.append(np.uint64(0), points * _mixers(sizes.max(initial=0))[steps]))
        return np.diff(sums[offsets])

    def shared_with(self, others: "Strings") -> Array:
        """How many code points each string opens with in common with its fellow in `others`."""
        sizes = np.minimum(np.diff(self.offsets), np.diff(others.offsets))
        ours, theirs = (own.points[ranges(own.offsets[:-1], sizes)] for own in (self, others))
        unlike, starts = (
            np.append(np.flatnonzero(ours != theirs), len(ours)),
            offsets_of(sizes)[:-1],
        )
        return np.minimum(unlike[np.searchsorted(unlike, starts)] - starts, sizes)

    def take(self, places: Array) -> "Strings":
        sizes = np.diff(self.offsets)[places]
        return Strings(self.points[ranges(self.offsets[:-1][places], sizes)], offsets_of(sizes))

    def alphabetical(self) -> tuple[Array, Array]:
        """The order of distinct strings, and for each place in it, where those end that begin so.

        >>> [part.tolist() for part in Strings.of(["sun", "rains", "rain"]).alphabetical()]
        [[2, 1, 0], [2, 2, 3]]
        """
        count, ends = len(self.offsets) - 1, self.offsets[1:]
        # Each also goes in with a last letter above all others, which sorts after its longer forms.
        points = np.concatenate([self.points, np.insert(self.points, ends, 0x110000)])
        offsets = np.concatenate([self.offsets, len(self.points) + ends + np.arange(1, count + 1)])
        both = _values(pc.sort_indices(_binary(points.astype(">u4"), offsets)), np.int64)
        is_own, past = both < count, np.empty(count, dtype=np.int64)
        past[both[~is_own] - count] = np.cumsum(is_own)[~is_own]
        return both[is_own], past[both[is_own]]


def factorise(points: Array, starts: Array, ends: Array) -> tuple[Array, Strings]:
    """Number these stretches of `points`, like ones alike, in order of first appearance."""
    if not len(starts):
        return np.zeros(0, dtype=np.int32), Strings.of([])
    # What lies between two stretches is a null, so nothing need be copied.
    every_other = pa.py_buffer(b"\x55" * (len(starts) // 4 + 1))
    found = _binary(
        points, np.column_stack([starts, ends]).ravel(), every_other
    ).dictionary_encode()
    _, offsets, data = found.dictionary.buffers()
    bounds = np.frombuffer(offsets, np.int64, len(found.dictionary) + 1) // 4
    distinct = Strings(np.frombuffer(data, "<u4", bounds[-1]), bounds)
    return _values(found.indices, np.int32)[::2].copy(), distinct


def _mixers(count: int) -> Array:
    """Odd numbers that look random. A longer list begins with a shorter one."""
    mixed = np.arange(1, count + 1, dtype=np.uint64)
    for _ in range(3):
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return mixed | np.uint64(1)


def _binary(points: Array, offsets: Array, valid: pa.Buffer | None = None) -> pa.Array:
    buffers = [valid, pa.py_buffer(offsets.astype(np.int64) * 4), pa.py_buffer(points)]
    return pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers)


def _values(array: pa.Array, kind: type) -> Array:
    return np.frombuffer(array.buffers()[1], kind, len(array))

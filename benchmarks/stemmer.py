"""Score the Telugu stemmer against a treebank's lemmas, beside cutting words at a fixed length.

Usage: HEADSEL_DATA=FOLDER python benchmarks/stemmer.py

FOLDER holds telugu-lemmas.tsv, with the columns `form` and `lemma`.
"""

import csv
import os
import sys
import timeit
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from math import comb
from operator import itemgetter
from pathlib import Path
from time import process_time

import Stemmer

from headsel.text.stemmer import RuleStemmer, stemming_rules


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def pairwise(stems: Sequence[str], lemmas: Sequence[str]) -> float:
    """F1 over pairs of forms, where a pair is positive when it shares a stem."""
    both, found, wanted = (
        sum(comb(size, 2) for size in Counter(labels).values())
        for labels in (zip(stems, lemmas, strict=True), stems, lemmas)
    )
    return 2 * both / (found + wanted)


def b_cubed(stems: Sequence[str], lemmas: Sequence[str]) -> float:
    """F1 of each form's precision and recall, averaged, so that big paradigms don't dominate."""
    both = Counter(zip(stems, lemmas, strict=True))
    found, wanted = Counter(stems), Counter(lemmas)
    precision = sum(size * size / found[stem] for (stem, _), size in both.items())
    recall = sum(size * size / wanted[lemma] for (_, lemma), size in both.items())
    return f1(precision / len(stems), recall / len(stems))


def microseconds(stem: Callable[[str], str], words: Sequence[str]) -> float:
    runs = timeit.repeat(lambda: list(map(stem, words)), number=1, repeat=30, timer=process_time)
    return min(runs) / len(words) * 1e6


def main() -> None:
    path = Path(os.environ.get("HEADSEL_DATA", "")) / "telugu-lemmas.tsv"
    if not path.exists():
        sys.exit(f"{path} is missing: point HEADSEL_DATA at the folder that holds it")
    with path.open(encoding="utf-8", newline="") as file:
        rows = [(row["form"], row["lemma"]) for row in csv.DictReader(file, delimiter="\t")]
    # The rules were developed on the lemmas with an even checksum.
    parts = {
        name: [row for row in rows if zlib.crc32(row[1].encode()) % 2 in parities]
        for name, parities in {"development": {0}, "held out": {1}, "all": {0, 1}}.items()
    }
    stemmer = RuleStemmer(stemming_rules("te"))
    methods: dict[str, Callable[[str], str]] = {"no stemming": str}
    for length in (3, 4, 5):
        methods[f"first {length} code points"] = itemgetter(slice(length))
    methods["headsel"] = stemmer

    print("Pairwise F1 / B-cubed F1")
    print(" " * 20, *(f"{name} ({len(part)})".rjust(19) for name, part in parts.items()))
    for name, stem in methods.items():
        cells = []
        for part in parts.values():
            stems, lemmas = [stem(form) for form, _ in part], [lemma for _, lemma in part]
            cells.append(f"{pairwise(stems, lemmas):.3f} / {b_cubed(stems, lemmas):.3f}".rjust(19))
        print(name.ljust(20), *cells)

    # Snowball, in C, has no Telugu. Its Tamil stemmer gets the same words in Tamil letters.
    forms = [form for form, _ in rows]
    to_tamil = {code: code - 0x80 for code in range(0x0C00, 0x0C80)}
    tamil = [form.translate(to_tamil) for form in forms]
    ours = microseconds(stemmer, forms)
    snowball = microseconds(Stemmer.Stemmer("tamil", 0).stemWord, tamil)
    print(f"\n{ours:.1f} microseconds a word, {ours / snowball:.1f} times Snowball's for Tamil")


if __name__ == "__main__":
    main()

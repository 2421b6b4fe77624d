"""Score the story that is read from saved web pages against the text that people labelled.

Usage: HEADSEL_DATA=FOLDER python benchmarks/pages.py

FOLDER holds pages.jsonl.gz, with the keys `html` and `text`, from Scrapinghub's
article-extraction-benchmark. The measure is that benchmark's: precision and recall of word 4-grams,
each averaged over pages, and their F1. The rules were chosen on the even pages alone.
"""

import gzip
import json
import os
import re
from collections import Counter
from pathlib import Path
from statistics import mean

from headsel.corpora import read_document


def grams(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


def precision_and_recall(found: str, wanted: str) -> tuple[float, float]:
    given, true = grams(found), grams(wanted)
    shared = (given & true).total()
    return shared / (given.total() or 1), shared / (true.total() or 1)


def main() -> None:
    with gzip.open(Path(os.environ["HEADSEL_DATA"]) / "pages.jsonl.gz") as file:
        scores = [
            precision_and_recall(read_document(page["html"].encode(), "a.html").body, page["text"])
            for page in map(json.loads, file)
        ]
    for name, part in {"even": scores[::2], "odd": scores[1::2], "all": scores}.items():
        precision, recall = map(mean, zip(*part, strict=True))
        f1 = 2 * precision * recall / (precision + recall)
        print(f"{name:4} {len(part)} pages  P {precision:.3f}  R {recall:.3f}  F1 {f1:.3f}")


if __name__ == "__main__":
    main()

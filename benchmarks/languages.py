"""How often a corpus's articles are taken for another language or for damaged text.

    python benchmarks/languages.py

Reads the training and dev parts under HEADSEL_DATA: whole, and cut to the first sentence.
"""

import os
from collections import Counter
from pathlib import Path

from headsel import load_corpus
from headsel.text import split_sentences
from headsel.text.damage import looks_damaged
from headsel.text.tokens import Tokens

FOLDERS = {"hindi": "hi", "marathi": "mr", "bengali": "bn", "tamil": "ta", "malayalam": "ml"}
NAMED = {"mrhead": "en", "telugu": "te"}


def bodies(name: str) -> list[str]:
    if name in NAMED:
        return list(load_corpus(name).bodies)
    parts = Path(os.environ["HEADSEL_DATA"], name).glob("[td][re][av]*.jsonl.gz")
    return [body for part in sorted(parts) for body in load_corpus(part).bodies]


def main() -> None:
    for name, code in (FOLDERS | NAMED).items():
        whole = bodies(name)
        first = ["".join(split_sentences(body[:1000])[:1]) for body in whole]
        for label, texts in ("whole", whole), ("one sentence", first):
            found = Counter(each.code for each in Tokens(texts).languages())
            right, damaged = found.pop(code, 0), sum(map(looks_damaged, texts))
            print(
                f"{name}, {label}: {right} of {len(texts)}; else {dict(found)}; damaged {damaged}"
            )


if __name__ == "__main__":
    main()

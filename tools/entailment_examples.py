"""Right and wrong headlines with their articles, from the corpora in HEADSEL_DATA.

Every wrong headline is a right one with one thing changed, so that style tells nothing. An article
is in one part only: "train", "dev" or "test". data/telugu-mistakes.tsv holds model-written changes
to right Telugu headlines: a headline's CRC-32, and what to put in place of a span of it.
"""

import csv
import gzip
import json
import os
import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

from headsel import load_corpus
from headsel.text.words import WORD, folded_words

FOLDERS = ("tamil", "malayalam", "bengali", "hindi", "marathi", "telugu-translated")
OTHERS = ("mrhead", *FOLDERS[:-1])  # the published headlines of languages other than Telugu
Pair = tuple[str, str]  # a headline and its body


class Example(NamedTuple):
    source: str
    kind: str  # "ok", or the mistake
    headline: str
    body: str


@cache
def records(name: str) -> list[dict[str, Any]]:
    path = Path(os.environ["HEADSEL_DATA"]) / name
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def part_of(key: str) -> str:
    return ("test", "test", "dev", *["train"] * 7)[zlib.crc32(key.encode()) % 10]


def unpaired_bodies(part: str) -> dict[str, str]:
    rows = records("telugu-unpaired/bodies.jsonl.gz")
    return {row["id"]: row["body"] for row in rows if part_of(row["id"]) == part}


def real(source: str, part: str) -> list[Pair]:
    """Right headlines, all published but for those of "written".

    A corpus with no dev part gives a quarter of its training part.
    """
    if source in ("matched", "written"):
        rows, bodies = records("telugu-written/headlines.jsonl"), unpaired_bodies(part)
        found = _matched() if source == "matched" else {row["id"]: row["headline"] for row in rows}
        return [(headline, bodies[key]) for key, headline in found.items() if key in bodies]
    if source == "mrhead":
        corpus = load_corpus(source).split_with_dev()[("train", "dev", "test").index(part)]
        return list(zip(corpus.headlines, corpus.bodies, strict=True))
    has_dev = source not in ("telugu", "marathi")
    if source == "telugu":
        corpus = load_corpus(source).split()[part == "test"]
        pairs = list(zip(corpus.headlines, corpus.bodies, strict=True))
    else:
        name = part if has_dev or part == "test" else "train"
        pairs = [(row["headline"], row["body"]) for row in records(f"{source}/{name}.jsonl.gz")]
    if has_dev or part == "test":
        return pairs
    return [pair for row, pair in enumerate(pairs) if (row % 4 == 0) == (part == "dev")]


def published(source: str, part: str, most: int | None = None) -> list[Example]:
    """`real` headlines as examples: all, or a seeded sample."""
    pairs = real(source, part)
    if most and most < len(pairs):
        pairs = random.Random(0).sample(pairs, most)
    return [Example(source, "ok", *pair) for pair in pairs]


@cache
def _matched() -> dict[str, str]:
    """Headlines of `telugu-unpaired` that are about one of its bodies, by that body's id.

    One body's opening has most of the headline's words, clearly more than any other has, and the
    body does not quote the headline.
    """
    rows = records("telugu-unpaired/bodies.jsonl.gz")
    headlines = [row["headline"] for row in records("telugu-unpaired/headlines.jsonl.gz")]
    counter = CountVectorizer(
        analyzer=lambda text: [w[:5] for w in folded_words(text)], binary=True
    )
    counts = counter.fit_transform([row["body"][:900] for row in rows] + headlines)
    weights = counts[len(rows) :].multiply(np.log(counts.shape[0] / counts.sum(0).A1)).tocsr()
    shares = (weights @ counts[: len(rows)].T).toarray() / np.maximum(weights.sum(1).A, 30)
    found = {}
    for headline, own in zip(headlines, shares, strict=True):
        second, best = np.argsort(own, kind="stable")[-2:]
        quoted = " ".join(folded_words(headline.split(":", 1)[-1]))
        if (
            own[best] > 0.62
            and own[best] > own[second] + 0.15
            and quoted not in " ".join(folded_words(rows[best]["body"]))
        ):
            found[rows[best]["id"]] = headline
    return found


def written(part: str) -> list[Example]:
    """Model-written headlines, right and wrong."""
    bodies = unpaired_bodies(part)
    return [
        Example("written", row["kind"], row["headline"], bodies[row["id"]])
        for row in records("telugu-written/checks.jsonl")
        if row["id"] in bodies
    ]


def edited(source: str, part: str) -> list[Example]:
    """Headlines of `telugu`, or "matched" or "written" ones, with a model-written mistake."""
    known = {f"{zlib.crc32(pair[0].encode()):08x}": pair for pair in real(source, part)}
    with (Path(__file__).parent / "data" / "telugu-mistakes.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["headline"] in known]
    examples = []
    for row in rows:
        headline, body = known[row["headline"]]
        wrong = headline[: int(row["start"])] + row["put"] + headline[int(row["end"]) :]
        examples.append(Example("edited", row["kind"], wrong, body))
    return examples


def judged(part: str) -> list[Example]:
    """English summaries, as the people of XSumFaith and CLIFF judged them."""
    return [
        Example("xsum", "ok" if row["label"] == "faithful" else "unfaithful", *texts)
        for row in records("faithfulness/xsum.jsonl.gz")
        if part_of(str(row["article"])) == part and (texts := (row["headline"], row["body"]))
    ]


def swapped(source: str, pairs: Sequence[Pair], seed: int = 0) -> Iterator[tuple[Example, Example]]:
    """Each headline beside itself with a name, place or figure swapped for another of its story.

    Indic scripts have no capitals. So a name is a word that its stories repeat, and its stand-in
    has the same ending and keeps the same company in the corpus. Some are common nouns.
    """
    chance, company = random.Random(seed), _company(source)
    for headline, body in pairs:
        words = WORD.findall(body)
        own = [word for word in WORD.finditer(headline) if word[0] in words]
        beside = {(left[:3], right[:3]) for left, right in pairwise(words)}
        others = [word for word in dict.fromkeys(words) if word[:3] not in headline]
        options = [
            (likeness + chance.random() / 4, word.span(), other)
            for word in own
            for other in others
            if (likeness := _likeness(word[0], other, company)) > 0.5
            and not {(word[0][:3], other[:3]), (other[:3], word[0][:3])} & beside
        ]
        if options:
            _, (start, end), other = max(options)
            wrong = headline[:start] + other + headline[end:]
            mistake = "number" if other[0].isdecimal() else "name-in"
            yield Example(source, "ok", headline, body), Example(source, mistake, wrong, body)


def _likeness(word: str, other: str, company: dict[str, np.ndarray]) -> float:
    if word.isdecimal() and other.isdecimal():
        return 0.6 * (len(word) == len(other))
    alike = word in company and other in company and (word.isascii() or word[-1] == other[-1])
    return float(company[word] @ company[other]) if alike else 0


@cache
def _company(source: str) -> dict[str, np.ndarray]:
    """A unit vector for each word that may be a name, from the words on either side of it."""
    if source in ("telugu", "matched", "written"):
        bodies = [*unpaired_bodies("train").values(), *(b for _, b in real("telugu", "train"))]
    else:
        bodies = [body for _, body in real(source, "train")]
    uses, holders, sides = Counter(), Counter(), defaultdict(Counter)
    for body in bodies:
        words = WORD.findall(body)
        uses.update(words)
        holders.update(set(words))
        for left, right in pairwise(words):
            sides[left]["before " + right[:5]] += 1
            sides[right]["after " + left[:5]] += 1

    def is_name(word: str) -> bool:
        if word.isascii():
            return source == "mrhead" and word[0].isupper() and not uses[word.lower()]
        return holders[word] < 0.06 * len(bodies) and uses[word] >= 1.55 * holders[word]

    names = [word for word in sides if uses[word] >= 4 and len(word) > 2 and is_name(word)]
    weights = TfidfTransformer(sublinear_tf=True).fit_transform(
        DictVectorizer().fit_transform(sides[word] for word in names)
    )
    vectors = normalize(TruncatedSVD(60, random_state=0).fit_transform(weights))
    return dict(zip(names, vectors, strict=True))

"""Write WordNet as plain triples, for `headsel neural train --graph`.

    python tools/wordnet_graph.py /usr/share/wordnet wordnet.tsv

The folder holds WordNet 3's database files, as Debian's `wordnet-base` installs them. A word is
linked through its three commonest senses, the commonest first and synonyms before other relations.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SENSES = 3
# The pointers that WordNet gives in both directions are listed in one.
RELATIONS = {
    "@": "is_a",
    "@i": "instance_of",
    "#m": "member_of",
    "#s": "substance_of",
    "#p": "part_of",
    "!": "antonym",
    "+": "derived",
    "\\": "pertains_to",
    "&": "similar_to",
    "*": "entails",
    ">": "causes",
    "=": "attribute",
    ";c": "topic",
}


def rows(path: Path) -> Iterator[list[str]]:
    """Less the licence, whose lines are indented, and the glosses."""
    lines = path.read_text("utf-8").splitlines()
    return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def triples(folder: Path) -> Iterator[tuple[str, str, str]]:
    words, pointers, senses = {}, {}, []
    for part, name in PARTS.items():
        for offset, _, _, count, *rest in rows(folder / f"data.{name}"):
            end = 2 * int(count, 16)
            words[part, offset] = [word.partition("(")[0].lower() for word in rest[:end:2]]
            starts = range(end + 1, end + 1 + 4 * int(rest[end]), 4)
            pointers[part, offset] = [rest[start : start + 4] for start in starts]
        for word, _, count, *rest in rows(folder / f"index.{name}"):
            tagged, *offsets = rest[-int(count) - 1 :]
            senses += [(n, -int(tagged), word, part, o) for n, o in enumerate(offsets[:SENSES])]
    for _, _, word, part, offset in sorted(senses):
        own = words[part, offset]
        yield from ((word, "synonym", other) for other in own if other != word)
        for symbol, target, kind, places in pointers[part, offset]:
            source, goal = int(places[:2], 16), int(places[2:], 16)  # 0 is the whole synset
            if symbol in RELATIONS and (not source or own[source - 1] == word):
                other = words[kind.replace("s", "a"), target][max(0, goal - 1)]
                yield word, RELATIONS[symbol], other


if __name__ == "__main__":
    folder, target = map(Path, sys.argv[1:])
    target.write_text("".join("\t".join(row) + "\n" for row in triples(folder)), "utf-8")

"""How often each word rule warns on real headlines, and how many changed figures are caught.

Usage: HEADSEL_DATA=FOLDER python benchmarks/check.py [--split dev|test] [--show] [SOURCE]...

It reads at most 400 headlines of each source. A changed figure is caught when it gains a `number`
warning, and that warning misnames it if it quotes an amount unlike all of the real headline's.
`--show` prints each warning on a real headline, for reading.
"""

import argparse
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from math import isclose
from pathlib import Path

from headsel.checking import Finding, Pair, WordCheck
from headsel.checking.statements import without_tag
from headsel.text.amounts import find_amounts
from headsel.text.preprocessing import Preprocessing

sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))
from entailment_examples import real

SOURCES = ["telugu", "matched", "mrhead", "tamil", "malayalam", "bengali", "hindi", "marathi"]
MOST = 400


def renumbered(headline: str, chance: random.Random) -> Iterator[str]:
    """Each figure with a digit changed, or doubled, or ten times as large."""
    for figure in re.finditer(r"(?<![A-Za-z\d.,])\d[\d,]*(\.\d+)?|(?<=రూ\.)\d[\d,.]*", headline):
        old = figure[0].rstrip(",.")
        at = chance.choice([place for place, digit in enumerate(old) if digit.isdigit()])
        digit = chance.choice([other for other in "123456789" if int(other) != int(old[at])])
        scaled = float(old.replace(",", "")) * chance.choice([2, 10])
        new = chance.choice([old[:at] + digit + old[at + 1 :], f"{scaled:.12g}"])
        if scaled:
            yield headline[: figure.start()] + new + headline[figure.start() + len(old) :]


def warnings(check: WordCheck, body: str, headline: str) -> list[Finding]:
    (verdict,) = check.check([Pair(body, headline)])
    return [each for each in verdict.findings if each.level == "warning"]


def misnames(quoted: str, headline: str) -> bool:
    ours, theirs = ([v for a in find_amounts(t) for v in a.values] for t in (headline, quoted))
    return not any(isclose(a, b, rel_tol=0.15) for a in ours for b in theirs)


def report(source: str, split: str, show: bool) -> None:
    pairs, chance = real(source, split)[:MOST], random.Random(0)
    rules, warned, caught, wrong = Counter[str](), 0, [], []
    preprocessing = Preprocessing("und")
    for headline, body in pairs:
        check = WordCheck(preprocessing)
        found = warnings(check, body, headline)
        warned += bool(found)
        rules.update({each.message.key for each in found})
        for each in found if show else ():
            print(f"    {each.message.key} | {headline} | {each.message}")
        rest = without_tag(headline)
        if changed := list(renumbered(rest, chance)):
            after = warnings(check, body, headline.removesuffix(rest) + chance.choice(changed))
            new = [f.message.details for f in after if f.kind == "number" and f not in found]
            caught.append(bool(new))
            wrong += [misnames(each["theirs"], rest) for each in new if "theirs" in each]
    print(f"{source}: warns on {warned}/{len(pairs)} = {warned / len(pairs):.1%}", end="; ")
    print(f"catches {sum(caught)}/{len(caught)} changed figures", end="; ")
    print(f"misnames {sum(wrong)}/{len(wrong)}")
    print("  " + ", ".join(f"{rule} {count}" for rule, count in sorted(rules.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", default=SOURCES)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.sources:
        report(name, arguments.split, arguments.show)

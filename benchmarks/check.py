"""How often the check warns on real headlines, and how often it catches corrupted ones.

Usage: HEADSEL_DATA=FOLDER python benchmarks/check.py [--split dev|test] [--show KIND] [CORPUS]...

`dev` is the training part of telugu, the dev part of tamil, and 1,000 training articles of mrhead.
A corruption is caught when it gains a warning of its own kind. The model-written swaps below are
applied to every headline that they fit, whether or not its article has the word.
"""

import argparse
import os
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from time import process_time

from headsel import load_corpus
from headsel.checking import Pair, WordCheck
from headsel.corpora import Corpus
from headsel.text.preprocessing import Preprocessing

# "a/b" swaps either way, and "a>b" one way. "-" stands for the rest of a word, "_" for a space.
NEGATIONS = """
    ఉంది/లేదు ఉన్నాయి/లేవు ఉన్నారు/లేరు ఉన్న/లేని చేశారు/చేయలేదు చేసింది>చేయలేదు చేశాడు>చేయలేదు చేసిన/చేయని
    వచ్చింది/రాలేదు వచ్చిన/రాని ఇచ్చిన/ఇవ్వని -ించారు/-ించలేదు -ించింది>-ించలేదు -ించిన/-ించని
    -ించాలి/-ించొద్దు చేయాలి/చేయొద్దు తగ్గిన/తగ్గని పెరిగిన/పెరగని -పడింది/-పడలేదు కాదు>అవును
    -కోలేదు>-కున్నారు విడుదల>విడుదల_కాలేదు ప్రారంభం>ప్రారంభం_కాలేదు అరెస్టు>అరెస్టు_కాలేదు
    అరెస్ట్>అరెస్ట్_కాలేదు ఆమోదం>ఆమోదం_లేదు మృతి>మృతి_చెందలేదు భేటీ>భేటీ_కాలేదు సిద్ధం>సిద్ధం_కాలేదు
    உண்டு/இல்லை முடியும்/முடியாது வேண்டும்/வேண்டாம் -ப்படும்/-ப்படாது -ப்பட்டது/-ப்படவில்லை
    -த்தார்>-க்கவில்லை உள்ளது>இல்லை கைது>கைது_செய்யப்படவில்லை ஆரம்பம்>ஆரம்பமாகவில்லை
    not> never> won't/will can't/can isn't/is wasn't/was didn't>did don't>do doesn't>does no>a
    has>has_not are>are_not to>not_to
"""
OPPOSITES = """
    పెరిగిన/తగ్గిన పెంపు/తగ్గింపు పెరుగుదల/తగ్గుదల పెరిగింది/తగ్గింది పెరుగుతున్న/తగ్గుతున్న
    లాభ-/నష్ట- లాభా-/నష్టా- విజయం/ఓటమి గెలుపు>ఓటమి గెలిచిన/ఓడిన ప్రారంభం/ముగింపు ఆమోదం/తిరస్కరణ
    అనుమతి/నిరాకరణ అరెస్టు>విడుదల అరెస్ట్>విడుదల మద్దతు/వ్యతిరేకత ఎగుమతు-/దిగుమతు- భారీ/స్వల్ప
    భారీగా/స్వల్పంగా నియామకం/తొలగింపు ప్రశంసలు/విమర్శలు తొలి/చివరి కొనుగోలు/విక్రయం ఎక్కువ/తక్కువ
    మృతి>క్షేమం కొత్త/పాత రద్దు>కొనసాగింపు ఆగ్రహం>సంతోషం
    அதிகரிப்பு/குறைப்பு உயர்வு/வீழ்ச்சி வெற்றி/தோல்வி கைது/விடுதலை ஆரம்பம்/நிறைவு அனுமதி/தடை
    ஆதரவு/எதிர்ப்பு ஏற்றுமதி/இறக்குமதி நியமனம்/நீக்கம் திறப்பு/மூடல் புதிய/பழைய
    rises/falls rise/fall up/down wins/loses win/lose won/lost gains/losses hikes/cuts high/low
    highest/lowest approves/rejects allows/bans opens/closes arrested/released buys/sells
    dies>survives
    praises/slams joins/quits before/after first/last best/worst profit/loss new/old denies/admits
"""
WORDS = re.compile(r"[^\s.,:;!?‘“”\"()]+")


def swapped(headline: str, swaps: str) -> Iterator[str]:
    pairs = [re.split("[/>]", swap.replace("_", " ")) for swap in swaps.split()]
    pairs += [swap.split("/")[::-1] for swap in swaps.split() if "/" in swap]
    for word in WORDS.finditer(headline):
        plain = word[0].replace("\u200c", "").replace("’", "'").lower()
        for old, new in pairs:
            if found := re.fullmatch(old.replace("-", "(.*)"), plain):
                new = new.replace("-", found[1]) if "-" in old else new
                yield headline[: word.start()] + new + headline[word.end() :]


def renumbered(headline: str, chance: random.Random) -> Iterator[str]:
    """Each figure with a digit changed, or doubled, or ten times as large."""
    for figure in re.finditer(r"(?<![A-Za-z\d.,])\d[\d,]*(\.\d+)?|(?<=రూ\.)\d[\d,.]*", headline):
        old = figure[0].rstrip(",.")
        at = chance.choice([place for place, digit in enumerate(old) if digit.isdigit()])
        digit = chance.choice([other for other in "123456789" if other != old[at]])
        scaled = float(old.replace(",", "")) * chance.choice([2, 10])
        new = chance.choice([old[:at] + digit + old[at + 1 :], f"{scaled:.12g}"])
        if scaled:
            yield headline[: figure.start()] + new + headline[figure.start() + len(old) :]


def articles(name: str, split: str) -> Corpus:
    if name == "tamil":
        return load_corpus(Path(os.environ["HEADSEL_DATA"], name, f"{split}.jsonl.gz"))
    train, test = load_corpus(name).split()
    return test if split == "test" else train.take(range(min(len(train), 1000)))


def report(name: str, split: str, show: str | None) -> None:
    corpus, chance, preprocessing = articles(name, split), random.Random(0), Preprocessing("und")
    warned, cases, caught = Counter[str](), Counter[str](), Counter[str]()
    for body, headline in zip(corpus.bodies, corpus.headlines, strict=True):
        check = WordCheck(preprocessing).check
        real = [
            each for each in check([Pair(body, headline)])[0].findings if each.level == "warning"
        ]
        warned.update({each.kind for each in real} | ({"any"} if real else set()))
        if show == "real" and real:
            print(f"{headline}\n    {real[0].message}")
        tag = re.match("[ -9;-~]+:" if name == "telugu" else "", headline)
        rest = headline[tag.end() if tag else 0 :]
        for kind, options in {
            "number": list(renumbered(rest, chance)),
            "negation": list(swapped(rest, NEGATIONS)),
            "opposite": list(swapped(rest, OPPOSITES)),
        }.items():
            if options:
                changed = headline.removesuffix(rest) + chance.choice(options)
                found = check([Pair(body, changed)])[0].findings
                hit = any(f.kind == kind and f not in real for f in found)
                cases[kind] += 1
                caught[kind] += hit
                if show == kind and not hit:
                    print(f"{headline}\n    {changed}")

    start = process_time()
    for body, headline in zip(corpus.bodies, corpus.headlines, strict=True):
        texts = headline, body[:60], body[60:120]
        WordCheck(preprocessing).check([Pair(body, text) for text in texts])
    milliseconds = 1000 * (process_time() - start) / len(corpus)

    total = warned.pop("any", 0)
    print(f"{name}: warns on {total}/{len(corpus)} = {total / len(corpus):.1%} {dict(warned)}")
    for kind, count in sorted(cases.items()):
        print(f"  {kind}: catches {caught[kind]}/{count} = {caught[kind] / count:.1%}")
    print(f"  {milliseconds:.1f} ms to read an article and check three headlines")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["telugu", "tamil", "mrhead"])
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--show", choices=["real", "number", "negation", "opposite"])
    arguments = parser.parse_args()
    for corpus_name in arguments.corpora:
        report(corpus_name, arguments.split, arguments.show)

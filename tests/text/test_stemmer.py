import csv
import json
import pickle
import runpy
import unicodedata
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel.text.stemmer import RuleStemmer, stemming_rules

stem = RuleStemmer(stemming_rules("te"))

# Model-written. Each row is a stem, then forms that must have it.
PARADIGMS = [
    # Case, postpositions and clitics
    "కవిత కవితపై కవితకు కవితను కవితతోనే కవితకే",
    "రైతు రైతుకు రైతులు రైతులకూ రైతుల్లో రైతులకోసం రైతులందరూ రైతులే",
    "మంత్రి మంత్రిని మంత్రిగా మంత్రులు మంత్రులతో",
    "ప్రధాని ప్రధానికి ప్రధానిని ప్రధానితో",
    "పుస్తకం పుస్తకాన్ని పుస్తకానికి పుస్తకాలు పుస్తకాల్లోంచి పుస్తకము పుస్తకమే",
    "ప్రభుత్వం ప్రభుత్వ ప్రభుత్వంలోని ప్రభుత్వాలపై",
    "జిల్లా జిల్లాలో జిల్లాలు జిల్లాల్లో",
    "నాయకు నాయకుడు నాయకుడికి నాయకుని నాయకులు నాయకులకు నాయకురాలు",
    # Oblique stems and sound changes in the plural
    "ఇల్లు ఇంటికి ఇంట్లోకి ఇళ్లు ఇళ్ళలో",
    "కన్ను కంటికి కళ్లు",
    "ఊరు ఊరికి ఊళ్లో ఊళ్లు",
    "ఆటగాడు ఆటగాడిని ఆటగాళ్లకు",
    "చెట్టు చెట్లు చెట్లను",
    "రైలు రైల్లో రైళ్లు",
    # Loanwords, digits and Latin letters
    "బస్సు బస్ బస్లో బస్కు బస్సుల్లో",
    "హైదరాబాద్ హైదరాబాదు హైదరాబాద్లో హైదరాబాద్కు హైదరాబాద్నుంచి",
    "హోటల్ హోటల్లో హోటళ్లు హోటల్స్",
    "బ్యాంక్ బ్యాంకు బ్యాంకుకు బ్యాంకులు",
    "సర్కార్ సర్కారు సర్కారుకు",
    "సీఎం సీఎంకు సీఎంగా",
    "ఎమ్మెల్యే ఎమ్మెల్యేలు ఎమ్మెల్యేల్లో",
    "2024 2024లో 2024లోనే 2024కి",
    "5 5న 5వ",
    "bjp bjpకి bjpలోకి",
    # Verbs
    "ప్రకటించు ప్రకటించారు ప్రకటిస్తున్నట్లు ప్రకటించాలని ప్రకటించలేదు ప్రకటించనుంది ప్రకటించడంతో",
    "జరుగు జరిగింది జరగాలి జరుగుతోందని జరిగితే జరగదు",
    "కొట్టు కొట్టారు కొడతాడు కొట్టి కొట్టేశారు",
    "గెలువు గెలిచింది గెలుస్తారు గెలవాలి గెలిస్తే",
    "తీసుకొను తీసుకున్నారు తీసుకుంటుంది తీసుకోవాలి తీసుకుని",
    "చేయు చేశారన్నారు చేస్తున్నారా చెయ్యొద్దు చేయబడిన చేసుకున్న",
    "వచ్చు వస్తోంది రానుంది రావాల్సిన రాలేదు రండి",
    "ఇచ్చు ఇస్తామని ఇవ్వాలి ఇచ్చిన",
    "ఉండు ఉంది ఉన్నారు ఉంటుంది ఉండాలి",
    "తిను తిన్నాడు తింటున్నారు తినాలి",
]


@pytest.mark.parametrize("row", PARADIGMS, ids=range(len(PARADIGMS)))
def test_forms_of_a_word_meet(row):
    forms = row.split()
    assert {form: stem(form) for form in forms} == dict.fromkeys(forms, forms[0])


@pytest.mark.parametrize(
    "pair",
    [
        "కవిత కవి",
        "మంత్రి మంత్రం",
        "అధికారి అధికారం",
        "ప్రధాని ప్రధాన",
        "భారత్ భారతి",
        "కుమార్ కుమారుడు",
        "పని పన్ను",
        "మంది మందు",
        "భక్తి భక్తులు",
        "కోటా కోట",
        "వర్గాలు వరుడు",
        "కొనసాగుతోంది కొన్నారు",
        "తీసుకున్నారు తీశారు",
    ],
)
def test_different_words_stay_apart(pair):
    first, second = pair.split()
    assert stem(first) != stem(second)


@pytest.mark.parametrize("word", ["తెలంగాణ", "అమ్మాయి", "పాఠశాల", "రాహుల్", "బీఆర్ఎస్", "కిలో", "లో"])
def test_a_word_that_only_looks_inflected_is_left(word):
    assert stem(word) == word


@given(st.text(st.characters(min_codepoint=0x0C00, max_codepoint=0x0C7F)) | st.text())
def test_only_the_empty_word_has_an_empty_stem(word):
    assert bool(stem(word)) == bool(word)


@given(st.text(st.characters(max_codepoint=0x0BFF)))
def test_other_scripts_pass_unchanged(word):
    assert stem(word) == word


def test_copies_stem_alike():
    words = " ".join(PARADIGMS).split()
    for copy in pickle.loads(pickle.dumps(stem)), RuleStemmer(json.loads(json.dumps(stem.rules))):
        assert list(map(copy, words)) == list(map(stem, words))


def toy(*rules, sets=None, then=""):
    step = {"keep": 2, "next": then, "else": "", "rules": list(rules)}
    script = stemming_rules("te")["script"]
    return RuleStemmer({"first": "a", "script": script, "sets": sets or {}, "steps": {"a": step}})


class TestRuleFormat:
    """Saved models carry rules, so none of this may ever change."""

    def test_the_longest_ending_that_applies_wins(self):
        stemmer = toy({"cut": "s"}, {"cut": "ies", "put": "y"})
        assert [stemmer(word) for word in ("cities", "ties", "is")] == ["city", "tie", "is"]

    def test_the_first_rule_wins_a_tie(self):
        assert toy({"cut": "s", "put": "1"}, {"cut": "s", "put": "2"})("cats") == "cat1"

    def test_after_and_unless_look_at_what_is_left(self):
        stemmer = toy({"cut": "es", "after": "x ch", "unless": "^ach"})
        words = ["boxes", "beaches", "aches", "notes"]
        assert list(map(stemmer, words)) == ["box", "beach", "aches", "notes"]

    def test_spare_keeps_an_ending_and_may_add_to_it(self):
        stemmer = toy({"cut": "s"}, {"spare": "ss"}, {"spare": "^a", "put": "n"})
        assert [stemmer(word) for word in ("boss", "a", "spa")] == ["boss", "an", "spa"]

    def test_sets_combine_and_steps_repeat(self):
        stemmer = toy({"cut": "$y+z"}, sets={"x": "a b", "y": "$x c"}, then="a")
        assert stemmer("ooczaz") == "oo"

    def test_an_ending_may_start_inside_a_syllable(self):
        assert toy({"cut": "ఆరు", "put": "ఇ"})("చేశారు") == "చేశి"

    def test_a_cycle_ends(self):
        assert toy({"spare": "a", "put": "a"}, then="a")("a") == "a" * 25

    def test_a_stem_is_never_empty(self):
        assert toy({"cut": "^all"})("all") == "all"


def test_every_step_that_a_rule_names_exists():
    steps = stemming_rules("te")["steps"]
    for step in steps.values():
        named = {step["next"], step["else"], *(rule.get("next", "") for rule in step["rules"])}
        assert named <= {"", *steps}


@pytest.mark.parametrize(
    ("language", "listed", "negations"),
    [("te", "ఈ కూడా తెలిపారు", "లేదు కాదు వద్దు లేని"), ("en", "the of is", "no not never nor")],
)
def test_stop_lists_hold_normalised_words_and_no_negation(language, listed, negations):
    text = (files("headsel.languages") / language / "stop.txt").read_text("utf-8")
    words = [word for line in text.splitlines() for word in line.partition("#")[0].split()]
    assert len(words) == len(set(words))
    assert all(word == unicodedata.normalize("NFC", word).casefold() for word in words)
    assert set(listed.split()) <= set(words)
    assert not set(negations.split()) & set(words)


@pytest.fixture(scope="module")
def measures():
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/stemmer.py"))


def test_the_measures_on_a_worked_example(measures):
    # Of three pairs found and two wanted, one is right. B-cubed precision is 2/3, recall 3/4.
    assert measures["pairwise"]("aaab", "xxyy") == pytest.approx(2 / 5)
    assert measures["b_cubed"]("aaab", "xxyy") == pytest.approx(12 / 17)


def test_stems_agree_with_the_treebank(data, measures):
    with (data / "telugu-lemmas.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    stems, lemmas = [stem(row["form"]) for row in rows], [row["lemma"] for row in rows]
    assert measures["pairwise"](stems, lemmas) >= 0.85
    assert measures["b_cubed"](stems, lemmas) >= 0.92

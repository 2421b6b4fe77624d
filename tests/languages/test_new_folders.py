"""Languages are added to a copy of the package as data alone. Every text here is model-written."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import headsel
from headsel import HeadlineSelector, load_corpus

pytestmark = pytest.mark.slow

FOLDERS = {
    # Zorvik is invented. Its verbs come last and end in -та, and its plurals end in -ум.
    "zv/language.toml": """
        name = "Zorvik"
        script = "Cyrillic"
        stemmer = "rules"
        grammar = "full"
        usual_length = 30
        capitals = true
    """,
    "zv/stop.txt": "ола  # the",
    "zv/stemmer.toml": """
        first = "noun"
        steps.noun = { keep = 3, next = "", else = "", rules = [{ cut = "ум" }] }
    """,
    "zv/words.toml": """
        cues = { negation = "нук" }
        amounts = { 3 = "тирим" }
        opposites = { "rise+" = "верх*", "rise-" = "дол*" }
        roles = { finite = "*та", time = "зувар", case = "*ин" }
    """,
    # Nepali shares its script with Hindi. The Telugu words would move the ends of sentences.
    "ne/language.toml": 'name = "Nepali"\nscript = "Devanagari"\ngrammar = "full"',
    "ne/words.toml": """
        cues = { negation = "दिएन" }
        plain = { abbreviations = "తెలిపారు అన్నారు చెప్పారు చేశారు ఉంది" }
    """,
    # Gujarati had a code, but no folder and so no normaliser.
    "gu/language.toml": 'name = "Gujarati"\nscript = "Gujarati"\nnormaliser = "Gujarati"',
}
ZORVIK = "зувар ола мирак тирим барнум ола гелевин верхата."
NEPALI = "सरकारले यस वर्ष किसानलाई अनुदान दिएन। उनीहरूले काठमाडौंमा आन्दोलन गर्ने भएका छन्।"
HINDI = "सरकार ने इस साल किसानों को अनुदान नहीं दिया। वे दिल्ली में आंदोलन करने वाले हैं।"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("package")
    shutil.copytree(Path(headsel.__file__).parent, root / "headsel")
    for name, text in FOLDERS.items():
        path = root / "headsel/languages" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    return root


def python(root, *arguments):
    environment = os.environ | {"PYTHONPATH": str(root), "PYTHONUTF8": "1"}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 or "check" in arguments, done.stderr
    return done.stdout


def write(root, pairs):
    lines = (json.dumps({"body": body, "headline": headline}) for body, headline in pairs)
    (root / "articles.jsonl").write_text("\n".join(lines))
    return "articles.jsonl"


def answers(root, command, pairs, *options):
    printed = python(
        root, "-m", "headsel", command, write(root, pairs), "--format", "jsonl", *options
    )
    return list(map(json.loads, printed.splitlines()))


def warnings(record):
    return [found["kind"] for found in record["findings"] if found["level"] == "warning"]


@pytest.fixture(scope="module")
def zorvik(root):
    """The copy, with a model in Zorvik's folder."""
    nouns = "барн", "кесл", "торв", "пелт"
    pairs = [(f"ола мирак ола {n}ум ола {n} верхата.", f"мирак тирим {n}ум верхата") for n in nouns]
    model = "headsel/languages/zv/model.headsel"
    options = "--corpus", write(root, pairs), "--scorer", "tfidf", "-o", model
    python(root, "-m", "headsel", "train", *options)
    return root


def test_select_uses_its_model_stop_words_and_stemmer(zorvik):
    (found,) = answers(zorvik, "select", [("ола барнум ола барн ола", "")], "-k", 5)
    assert [word["word"].removesuffix("ум") for word in found["words"]] == ["барн"]


def test_check_uses_its_word_lists_and_length(zorvik):
    cases = {
        "мирак 3 барнум верхата": [],
        "мирак 4 барнум верхата": ["number"],
        "мирак барнум гелевин долата": ["opposite"],
        "мирак барнум верхата нук": ["negation"],
        ZORVIK: [],
    }
    found = answers(zorvik, "check", [(ZORVIK, headline) for headline in cases])
    assert list(map(warnings, found)) == list(cases.values())
    assert [any(f["kind"] == "length" for f in r["findings"]) for r in found] == [False] * 4 + [
        True
    ]


def test_suggest_shortens_by_its_grammar(zorvik):
    article = "зувар мирак тирим барнум верхата.", ""
    (found,) = answers(zorvik, "suggest", [article], "--max-chars", 28)
    assert found["headlines"] == ["Мирак тирим барнум верхата"]


def test_languages_share_a_script(root):
    script = """
import sys
from headsel import HeadlineSelector
for body in sys.argv[1:]:
    (found,) = HeadlineSelector("tfidf").fit([body], [body[:20]]).stream([body], check=True)
    print(found.language, [notice.kind for notice in found.notices])
"""
    printed = python(root, "-c", script, NEPALI, HINDI)
    assert printed.splitlines() == ["ne []", "hi ['check-language']"]


def test_a_new_folder_changes_no_saved_model(root):
    sample = load_corpus("telugu-sample")
    HeadlineSelector().fit(sample.bodies[:20], sample.headlines[:20]).save(root / "own.headsel")
    early = Path(__file__).parents[1] / "storage/fixtures/v1/ranker.headsel"
    models, bodies = [root / "own.headsel", early], list(sample.bodies[20:26])
    script = """
import sys
from headsel import HeadlineSelector, load_corpus
from headsel.text import split_sentences
bodies = load_corpus("telugu-sample").bodies[20:26]
print([HeadlineSelector.load(path).select(bodies) for path in sys.argv[1:]])
print(len(split_sentences("మంత్రి తెలిపారు. వర్షం పడింది.")))
"""
    words, sentences = python(root, "-c", script, *models).splitlines()
    assert sentences == "1"  # so the new abbreviations are in force
    assert words == str([HeadlineSelector.load(path).select(bodies) for path in models])


def test_an_early_model_gains_no_normaliser(root):
    script = """
from headsel.text.preprocessing import Preprocessing
saved = {"stop_words": [], "stemmer": None, "normalise": True}
print([Preprocessing.from_json(saved | {"language": code}).normaliser for code in ("gu", "bn")])
"""
    assert python(root, "-c", script).strip() == "['', 'Bengali']"

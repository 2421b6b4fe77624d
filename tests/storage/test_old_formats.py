"""Files saved in any format keep opening, and keep giving the words that they gave."""

import json
import os
from pathlib import Path

import pytest
from saved_files import read_members

from headsel import HeadlineSelector, HeadselError
from headsel.scorers.registry import REGISTRY, registry_name
from headsel.storage.container import FORMAT_VERSION

FIXTURES = Path(__file__).parent / "fixtures"
NAMES = sorted(f"{path.parent.name}/{path.stem}" for path in FIXTURES.glob("v*/*.headsel"))
WITH_ENCODER = [name for name in NAMES if name.endswith(("/attention", "/tagger"))]
WITHOUT_ENCODER = [name for name in NAMES if name not in WITH_ENCODER]
TIMED = "ఉదయం 6:30 గంటలకు మిర్చి రైతుల సభ మొదలైంది."
TIMED_SCORES = {"మిర్చి": 0.457879801, "30": 0.317481193, "6": 0.305220858}


def assert_gives_its_words(name, tolerance, path=None):
    lines = (FIXTURES / f"{name}.jsonl").read_text("utf-8").splitlines()
    records = list(map(json.loads, lines))
    assert any(record["words"] for record in records)
    selector = HeadlineSelector.load(path or FIXTURES / f"{name}.headsel")
    for record in records:
        (words,) = selector.select([record["body"]])
        assert [
            {"word": w.word, "score": w.score, "spans": [*map(list, w.spans)]} for w in words
        ] == [
            word | {"score": pytest.approx(word["score"], rel=tolerance)}
            for word in record["words"]
        ]


@pytest.mark.slow
@pytest.mark.parametrize("name", REGISTRY)
def test_every_scorer_has_a_fixture(name):
    paths = sorted(FIXTURES.glob(f"v*/{name}.headsel"))
    assert paths, f"make it: python {FIXTURES / 'make_fixtures.py'}"
    path = paths[-1]
    assert registry_name(HeadlineSelector.load(path).scorer_) == name


def test_todays_format_has_a_fixture():
    members = read_members(FIXTURES / f"v{FORMAT_VERSION}" / "ranker.headsel")
    assert json.loads(members["manifest.json"])["format_version"] == FORMAT_VERSION


@pytest.mark.parametrize("name", WITHOUT_ENCODER)
def test_it_gives_the_same_words(name):
    assert_gives_its_words(name, tolerance=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("name", WITHOUT_ENCODER)
def test_saved_again_it_gives_the_same_words(name, tmp_path):
    HeadlineSelector.load(FIXTURES / f"{name}.headsel").save(tmp_path / "again")
    assert_gives_its_words(name, tolerance=1e-6, path=tmp_path / "again")


def test_old_trees_keep_their_own_dateline_rule():
    """These scores are those that format 1's release gave."""
    (words,) = HeadlineSelector.load(FIXTURES / "v1/ranker.headsel").select([TIMED], k=3)
    assert {w.word: w.score for w in words} == pytest.approx(TIMED_SCORES, rel=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_ENCODER)
def test_with_its_encoder_it_gives_the_same_words(name):
    try:
        # The tagger runs in bfloat16 on some processors.
        assert_gives_its_words(name, tolerance=2e-2 if "tagger" in name else 1e-3)
    except HeadselError as error:
        stop = pytest.fail if os.environ.get("HEADSEL_REQUIRE_ALL") else pytest.skip
        stop(f"needs the neural extra and its encoder: {error}")


@pytest.mark.slow
@pytest.mark.parametrize("name", WITHOUT_ENCODER)
def test_it_can_be_updated_and_saved_again(name, tmp_path):
    selector = HeadlineSelector.load(FIXTURES / f"{name}.headsel")
    before = selector.n_articles_
    selector.partial_fit(["hailstorm"], ["hailstorm"]).save(tmp_path / "updated")
    updated = HeadlineSelector.load(tmp_path / "updated")
    assert updated.n_articles_ == before + 1
    assert updated.predict(["hailstorm"]) == [["hailstorm"]]

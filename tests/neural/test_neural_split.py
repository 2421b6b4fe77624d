"""Neural training obeys a user's own split."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from headsel.generation import make_generator

pytestmark = pytest.mark.slow
PARTS = ["train"] * 7 + ["dev"] * 2 + ["test"] * 3


@pytest.fixture
def news(english, tmp_path, monkeypatch):
    """The folder `news` of three files, and `table.csv` with a column, in the working folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "news").mkdir()
    rows = pd.DataFrame({"title": english.headlines, "text": english.bodies, "split": PARTS})
    rows.to_csv("table.csv", index=False)
    rows.drop(columns="split").to_csv("all.csv", index=False)
    for part, own in rows.groupby("split"):
        own.drop(columns="split").to_csv(f"news/{part}.csv", index=False)


def uses(folder, bodies):
    """For each body, t if it was trained on, v if it was validated on, and - if neither."""
    seen = make_generator("neural", model=folder).seen(bodies)
    pairs = zip(seen["training"], seen["validation"], strict=True)
    return "".join("t" if trained else "v" if validated else "-" for trained, validated in pairs)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("news", "tttttttvv---"),
        ("table.csv", "tttttttvv---"),
        ("news/train.csv --dev news/dev.csv --test news/test.csv", "tttttttvv---"),
        ("all.csv --dev news/dev.csv --test news/test.csv", "tttttttvv---"),
        ("news/train.csv --dev news/dev.csv", "tttttttvv---"),
        ("news/train.csv --test news/test.csv", "tttvttt-----"),
        ("news --test news/dev.csv", "tttvttt-----"),
        ("news --split all", "tttttttttttt"),
    ],
)
def test_train_obeys_the_split(arguments, expected, cli, news, tiny_t5, english):
    options = ["--checkpoint", tiny_t5, "--system", "t5-dsa", "--steps", 1, "-o", "model"]
    result = cli("neural", "train", "--corpus", *arguments.split(), *options)
    assert result.exit_code == 0, result.stderr
    assert uses("model", english.bodies) == expected


def test_the_python_call_obeys_it_too(fit, english, tmp_path):
    fit(tmp_path, replace(english, parts=PARTS), system="t5-dsa", steps=1)
    assert uses(tmp_path, english.bodies) == "tttttttvv---"


def test_split_all_takes_no_parts(cli, news):
    command = "neural train --corpus all.csv --split all --test news/test.csv -o model"
    assert "can't take --dev or --test" in cli(*command.split()).stderr


def test_the_telugu_recipe_runs_on_files_like_mukhyansh(cli, tiny_mt5, telugu, tmp_path):
    rows = {"id": telugu.ids, "url": "https://example.com/a", "text": telugu.bodies}
    table = pd.DataFrame(rows | {"title": telugu.headlines, "category": "state"})
    for part, own in table.groupby(pd.Series(PARTS)):
        own.to_json(tmp_path / f"telugu_{part}.jsonl", orient="records", lines=True)
    command = ["neural", "experiment", "--recipe", "telugu", "-o", tmp_path / "runs"]
    for option, part in {"corpus": "train", "dev": "dev", "test": "test"}.items():
        command += [f"--{option}", tmp_path / f"telugu_{part}.jsonl"]
    command += ["--checkpoint", tiny_mt5, "--steps", 1, "--source-tokens", 64, "--target-tokens", 6]
    result = cli(*command, "--bertscore-model", "none", "--format", "json")
    assert result.exit_code == 0, result.stderr
    found = {row["system"]: row["articles"] for row in json.loads(result.stdout)["rows"]}
    assert (found["plain"], found["guided"]) == (3, 3)
    assert uses(tmp_path / "runs" / "guided", telugu.bodies) == "tttttttvv---"

"""A user's own split, however it is saved, is the one that every command uses."""

import json

import pandas as pd
import pytest

from headsel import Corpus, HeadlineSelector, HeadselError, compare, load_corpus
from headsel.corpora import parts, read_articles

SAMPLE = load_corpus("telugu-sample").take(range(20))
SPLIT = ["train"] * 12 + ["dev"] * 3 + ["test"] * 5
ROWS = pd.DataFrame({"id": SAMPLE.ids, "title": SAMPLE.headlines, "text": SAMPLE.bodies})
TRAIN, DEV, TEST = ROWS[:12], ROWS[12:15], ROWS[15:]


def save(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    if ".csv" in path.name.lower():
        rows.to_csv(path, index=False)
    elif path.suffix == ".parquet":
        rows.to_parquet(path, index=False)
    elif path.suffix == ".xlsx":
        rows.to_excel(path, index=False)
    else:
        rows.to_json(path, orient="records", lines=True)
    return path


def folder_of(folder, files):
    for name, rows in files.items():
        save(folder / name, rows)
    return folder


def bodies_of(parts):
    return [list(part.bodies if isinstance(part, Corpus) else part.text) for part in parts]


@pytest.fixture
def folder(tmp_path):
    return folder_of(tmp_path / "news", {"train.csv": TRAIN, "dev.csv": DEV, "test.csv": TEST})


@pytest.mark.parametrize(
    "names",
    [
        "train.csv dev.csv test.csv",
        "TRAIN.CSV Valid.csv Test.csv",
        "telugu_train.jsonl.gz telugu_val.jsonl.gz telugu_test.jsonl.gz",
        "te.training.jsonl te.validation.jsonl te.testing.jsonl",
        "TeluguTrain.csv devset.csv test_data2.csv",
        "train/a.csv validation/a.csv test/train-derails.csv",
        "data/train-0-of-1.parquet data/validation-0-of-1.parquet data/test-0-of-1.parquet",
        "train_test/train.csv train_test/dev.csv train_test/test.csv",
    ],
)
def test_a_folder_is_split_by_its_names(names, tmp_path):
    corpus = load_corpus(
        folder_of(tmp_path, dict(zip(names.split(), [TRAIN, DEV, TEST], strict=True)))
    )
    assert bodies_of(corpus.split_with_dev(seed=7)) == bodies_of([TRAIN, DEV, TEST])


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet", "a.xlsx", None])
def test_a_table_is_split_by_its_column(name, tmp_path):
    rows = ROWS.assign(Split=["Train"] * 12 + [" validation"] * 3 + ["TEST"] * 5)
    assert load_corpus(save(tmp_path / name, rows) if name else rows).parts == SPLIT


def test_a_workbook_is_split_by_its_sheets(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        for name, rows in {"Train": TRAIN, "Dev set": DEV, "Test": TEST}.items():
            rows.to_excel(book, sheet_name=name, index=False)
    assert load_corpus(tmp_path / "a.xlsx").parts == SPLIT


def test_a_files_name_wins_over_its_column(tmp_path):
    files = {"train.csv": TRAIN.assign(Split="train"), "test.csv": TEST.assign(Split="train")}
    assert bodies_of(load_corpus(folder_of(tmp_path, files)).split()) == bodies_of([TRAIN, TEST])


@pytest.mark.parametrize(
    "names",
    [
        ["train-derails.txt", "india-wins-test.txt", "rain.txt"],
        ["test.txt", *(f"{number}.txt" for number in range(12))],
        ["test-cricket/a.txt", "films/a.txt"],
        ["latest/a.txt", "training-camp/a.txt", "contest/a.txt"],
    ],
)
def test_news_of_trains_and_tests_is_no_split(names, tmp_path):
    for name, body in zip(names, SAMPLE.bodies, strict=False):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"వార్త\n\n{body}", "utf-8")
    corpus = load_corpus(tmp_path)
    assert (len(corpus), corpus.parts) == (len(names), [])


def test_a_file_of_no_part_is_left_out_unless_it_can_only_be_train(folder, caplog):
    save(folder / "all.csv", ROWS)
    assert len(load_corpus(folder)) == 20
    assert "left out 'all.csv'" in caplog.text
    assert len(list(read_articles(folder))) == 40
    (folder / "train.csv").unlink()
    assert bodies_of(load_corpus(folder).split_with_dev()) == bodies_of([TRAIN, DEV, TEST])


def test_with_no_dev_part_a_tenth_of_train_is_dev(folder):
    (folder / "dev.csv").unlink()
    train, dev, test = load_corpus(folder).split_with_dev()
    assert (len(dev), test.bodies) == (1, list(TEST.text))
    assert sorted(train.bodies + dev.bodies) == sorted(TRAIN.text)


def test_with_no_test_part_dev_stands_in(folder, caplog):
    (folder / "test.csv").unlink()
    corpus = load_corpus(folder)
    assert "has no test part" in caplog.text
    assert bodies_of(corpus.split()) == bodies_of([TRAIN, DEV])
    assert bodies_of(corpus.split_with_dev()) == bodies_of([TRAIN, DEV, DEV])


def test_with_no_train_part_nothing_is_learned(cli, folder):
    (folder / "train.csv").unlink()
    for command in ["compare"], ["train", "-o", folder / "model"]:
        result = cli(*command, "--corpus", folder)
        assert result.exit_code == 1
        assert "has no train part" in result.stderr


@pytest.mark.parametrize(("label", "shown"), [("holdout", "'holdout'"), ("", "empty"), (2, "'2'")])
def test_an_unknown_label_is_an_error_only_where_it_matters(label, shown, tmp_path):
    path = save(tmp_path / "a.csv", ROWS.assign(split=[*SPLIT[:-1], label]))
    with pytest.raises(HeadselError, match=rf"a.csv, line \d+: its split is {shown}, not train"):
        load_corpus(path)
    assert load_corpus(path, skip_bad=True).parts == SPLIT[:-1]
    assert len(list(read_articles(path))) == 20


def test_a_record_with_no_split_among_others_is_an_error():
    rows = ROWS.assign(split=SPLIT).to_dict("records")
    del rows[3]["split"]
    with pytest.raises(HeadselError, match="row 4: it has no split"):
        load_corpus(rows)
    with pytest.raises(HeadselError, match="not 'valid'"):
        Corpus(headlines=["Rain"], bodies=["Wet."], parts=["valid"])


def test_a_held_out_body_is_taken_out_of_train_with_a_notice(caplog):
    copies = ROWS[14:17].assign(id=["x", "y", "z"], text=lambda rows: " " + rows.text)
    corpus = load_corpus(pd.concat([copies.assign(split="train"), ROWS.assign(split=SPLIT)]))
    assert bodies_of(corpus.split_with_dev()) == bodies_of([TRAIN, DEV, TEST])
    assert "left out 3 of its rows for repeating a test or dev article (id 'x'" in caplog.text


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_train_learns_from_the_train_part_alone(jobs, folder, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(parts, "PART_BYTES", 4000)
    expected = HeadlineSelector("lm").fit(TRAIN.text, TRAIN.title).select(TEST.text)
    for source in folder, save(tmp_path / "a.jsonl", ROWS.assign(split=SPLIT)):
        selector = HeadlineSelector("lm").fit_files(source, jobs=jobs)
        assert (selector.n_articles_, selector.select(TEST.text)) == (12, expected)
        assert f"{source} is split" in caplog.text


def test_compare_and_evaluate_score_the_test_part(cli, folder, tmp_path):
    assert "15 training and 5 test articles" in str(compare(folder, scorers=["lead"]))
    for command in (
        ["compare", "--scorers", "lead"],
        ["evaluate", "--split", "test", "--generator", "opening"],
    ):
        cli(*command, "--corpus", folder, "--seed", 3, "--per-article", tmp_path / "each.jsonl")
        scored = map(json.loads, (tmp_path / "each.jsonl").read_text("utf-8").splitlines())
        assert {row["id"] for row in scored} == set(TEST.id)


@pytest.mark.slow
def test_a_sweep_convergence_and_sheets_use_the_parts(cli, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    swept = cli("sweep", "--corpus", folder, "--scorer", "lm", "--vary", "alpha=1,2")
    assert "the dev part, 3 articles" in swept.stdout
    assert "15 training and 5 test articles" in cli("convergence", "--corpus", folder).stdout
    made = save(tmp_path / "made.jsonl", pd.DataFrame({"id": ROWS.id, "headlines": ROWS.title}))
    systems = ["--predictions", f"a={made}", "--predictions", f"b={made}", "--split", "test"]
    places = ["-o", tmp_path / "sheets", "--key", tmp_path / "key.json"]
    assert cli("human", "sheets", "--corpus", folder, *systems, *places).exit_code == 0
    key = (tmp_path / "key.json").read_text("utf-8")
    assert [name for name in ROWS.id if f'"{name}"' in key] == list(TEST.id)

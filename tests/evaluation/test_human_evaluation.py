"""Every judgement here is made by a rule, not by a person."""

import json
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.evaluation import Predictions
from headsel.evaluation.agreement import krippendorff_alpha
from headsel.experiment import tally_sheets, write_sheets

N = 12
CORPUS = Corpus(headlines=["వర్షం"] * N, bodies=[f"=భారీ వర్షం\x1b {i}.\nస్కూల్‌కు" for i in range(N)])
SYSTEMS = {
    "ours": Predictions([[f"=good {i}", "వరద", "extra"] for i in range(N)]),
    "theirs": Predictions([[f"poor {i}", "ఎండ"] for i in range(N)]),
}


def read(path):
    return pd.read_excel(path, dtype=str, keep_default_na=False)


def fill(path):
    """Ours wins on fluency, ties on relatedness and loses on correctness."""
    sheet = read(path)
    first = sheet["headlines A"].str.contains("good")
    sheet["fluency"], sheet["relatedness"] = first.map({True: "A", False: "B"}), "tie"
    sheet["correctness"] = first.map({True: "B", False: "A"})
    sheet["diversity A"] = first.map({True: "5", False: "2"})
    sheet["diversity B"] = first.map({True: "2", False: "5"})
    return sheet


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    return write_sheets(
        SYSTEMS, CORPUS, folder / "sheets", folder / "key", judges=2
    ), folder / "key"


@pytest.fixture
def tally(study, tmp_path):
    def run(*sheets, **saving):
        paths = [tmp_path / f"{n}.csv" for n in range(len(sheets))]
        for sheet, path in zip(sheets, paths, strict=True):
            sheet.to_csv(path, index=False, **saving)
        return tally_sheets(paths, study[1])

    return run


def test_alpha_on_the_published_example():
    """Krippendorff, "Computing Krippendorff's Alpha-Reliability" (2011): 4 observers, 12 units."""
    observers = "123321412...", "1233224125.3", ".3332342251.", "12332441251."
    units = [[int(v) for v in unit if v != "."] for unit in zip(*observers, strict=True)]
    assert krippendorff_alpha(units) == pytest.approx(0.743, abs=5e-4)
    assert krippendorff_alpha(units, interval=True) == pytest.approx(0.849, abs=5e-4)


@given(st.lists(st.lists(st.integers(1, 3), max_size=4)), st.booleans())
def test_alpha_ignores_order_direction_and_lone_values(units, interval):
    alpha = krippendorff_alpha(units, interval=interval)
    turned = [[4 - value for value in unit[::-1]] for unit in [*units, [1]][::-1]]
    assert krippendorff_alpha(turned, interval=interval) == pytest.approx(alpha)
    assert alpha is None or -1 <= alpha <= 1


def test_a_sheet_is_blind_balanced_and_holds_only_text(study):
    one, other = map(read, study[0])
    assert one["headlines A"].str.contains("good").sum() == N / 2
    assert set(one["article"]) == {body.replace("\x1b", "") for body in CORPUS.bodies}
    assert list(one["article"]) != list(other["article"])
    with zipfile.ZipFile(study[0][0]) as archive:
        stored = b"".join(archive.read(n) for n in archive.namelist() if "theme" not in n)
    assert not [word for word in (b"ours", b"theirs", b"extra", b"<f>") if word in stored]
    assert openpyxl.load_workbook(study[0][0]).sheetnames == ["Judgements", "Instructions"]


def test_the_seed_fixes_the_sheets_and_another_key_is_refused(study, tmp_path):
    for seed in (0, 1):
        key = tmp_path / f"key{seed}"
        (path,) = write_sheets(SYSTEMS, CORPUS, tmp_path / str(seed), key, judges=1, seed=seed)
        assert read(path).equals(read(study[0][0])) == (seed == 0)
    fill(path).to_excel(path)
    with pytest.raises(HeadselError, match="row 2, column 'item'"):
        tally_sheets([path], study[1])


def test_nothing_is_overwritten(study, tmp_path):
    paths, key = study
    for folder, new_key in (paths[0].parent, tmp_path / "key"), (tmp_path / "new", key):
        with pytest.raises(HeadselError, match="never overwritten"):
            write_sheets(SYSTEMS, CORPUS, folder, new_key)
    with pytest.raises(HeadselError, match="key outside"):
        write_sheets(SYSTEMS, CORPUS, tmp_path, tmp_path / "key")
    assert not list(tmp_path.iterdir())


def test_the_tally(study, tally):
    one, other = map(fill, study[0])
    other.loc[0, "relatedness"] = ""
    result = tally(one, other)
    fluency, relatedness, correctness, ours, theirs = result.rows
    assert fluency[:8] == ("fluency", "ours", "theirs", 2 * N, 1, 0, 0, 1)
    assert (relatedness.judgements, relatedness.tie, relatedness.p_value) == (2 * N - 1, 1, 1)
    assert (correctness.lose, ours.mean, theirs.mean, result.blank) == (1, 5, 2, 1)
    alone = tally(one)
    assert fluency.p_value == alone.rows[0].p_value < 0.01  # judges add no articles
    assert "one judge" in alone.render()
    for output_format in ("table", "json", "csv", "markdown", "latex"):
        assert "diversity" in result.render(output_format)


def test_agreement_is_on_systems_not_sides(study, tally):
    sheets = list(map(fill, study[0]))
    for sheet in sheets:
        sheet.loc[sheet["article"].str.contains("1"), "fluency"] = "tie"
    assert tally(*sheets).rows[0].agreement == 1


def test_untidy_sheets_give_the_same_tally(study, tally, tmp_path):
    sheet = fill(study[0][0])
    wanted = tally(sheet).rows
    untidy = sheet.replace({"A": " a", "B": "b ", "tie": "Tie", "5": "5,0", "2": "౨"})
    untidy = untidy.sort_values("headlines B").rename(columns=str.upper).iloc[:, ::-1]
    assert tally(untidy, sep=";", encoding="utf-8-sig").rows == wanted
    book = openpyxl.load_workbook(study[0][0])
    for cells, row in zip(list(book.active)[1:], sheet.to_numpy(), strict=True):
        for cell, value in zip(cells[4:9], row[4:9], strict=True):
            cell.value = int(value) if value.isdigit() else value
    book.save(tmp_path / "filled.xlsx")
    assert tally_sheets([tmp_path / "filled.xlsx"], study[1]).rows == wanted


@pytest.mark.parametrize(
    ("column", "value"),
    [("fluency", "AB"), ("diversity B", "6"), ("diversity A", "3.5"), ("item", "")],
)
def test_a_wrong_cell_is_named(study, tally, column, value):
    sheet = fill(study[0][0]).drop(columns=["article", "headlines A", "headlines B"])
    sheet.loc[1, column] = value
    with pytest.raises(HeadselError, match=f"line 3, column '{column}'"):
        tally(sheet)


def test_broken_sheets_are_refused(study, tally):
    sheet = fill(study[0][0])
    broken = {
        "whole rows": sheet.assign(item=list(sheet["item"][::-1])),
        "another answer": pd.concat([sheet, sheet.assign(fluency="tie")]),
        "no column 'fluency'": sheet.drop(columns="fluency"),
        "named 'fluency'": sheet.rename(columns={"comment": "fluency"}),
        "no judgements": read(study[0][0]),
    }
    for message, each in broken.items():
        with pytest.raises(HeadselError, match=message):
            tally(each)


def test_three_systems_by_the_commands(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"headline": CORPUS.headlines, "body": "Rain."}).to_csv("news.csv")
    command = [
        "human",
        "sheets",
        "--corpus",
        "news.csv",
        "-o",
        "out",
        "--key",
        "key",
        "--judges",
        1,
    ]
    for name, headlines in {"a": ["good", "x"], "b": ["poor", "y"], "c": []}.items():
        pd.DataFrame({"id": [2, 3, 5], "headlines": [headlines] * 3}).to_json(
            f"{name}.jsonl", orient="records", lines=True
        )
        command += ["--predictions", f"{name}={name}.jsonl"]
    sheet = cli(*command).stdout.strip()
    assert list(read(sheet)["diversity A"]).count("n/a") == 6
    fill(sheet).to_excel(sheet, index=False)
    result = json.loads(cli("human", "tally", "--key", "key", sheet, "--format", "json").stdout)
    assert [row["judgements"] for row in result["rows"]] == [3] * 11
    assert "given twice" in cli("human", "tally", "--key", "key", sheet, sheet).stderr
    assert "not a key" in cli("human", "tally", "--key", "a.jsonl", sheet).stderr

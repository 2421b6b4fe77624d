"""No command replaces a file that it did not write, or leaves part of one."""

import subprocess
import sys

import pytest

from headsel import HeadselError, compare, load_corpus

pytestmark = pytest.mark.slow
COMPARE = "compare", "--corpus", "telugu-sample", "--scorers", "lead"


@pytest.mark.parametrize(
    ("option", "name", "text"),
    [
        ("--per-article", "june.csv", "id,headline,body\n1,Rain,It rained.\n"),
        ("--per-article", "june.jsonl", '{"id": 1, "headline": "Rain", "body": "It rained."}\n'),
        *(("--plot", f"photo.{kind}", "a picture") for kind in ("png", "svg", "pdf")),
    ],
)
def test_only_our_own_output_is_replaced(cli, tmp_path, option, name, text):
    path = tmp_path / name
    path.write_text(text)
    refused = cli(*COMPARE, option, path)
    assert (refused.exit_code, refused.stdout, path.read_text()) == (1, "", text)
    assert "would be lost" in refused.stderr
    path.unlink()
    assert [cli(*COMPARE, option, path).exit_code for _ in range(2)] == [0, 0]
    assert list(tmp_path.iterdir()) == [path]


def test_scores_that_a_user_added_a_column_to_are_theirs(tmp_path):
    result, path = compare("telugu-sample", scorers=["lead"]), tmp_path / "scores.csv"
    result.save_per_article(path)
    path.write_text(path.read_text().replace("\n", ",note\n"))
    with pytest.raises(HeadselError, match="would be lost"):
        result.save_per_article(path)


@pytest.mark.parametrize("name", ["scores.csv", "scores.jsonl"])
def test_evaluate_replaces_its_own_scores(cli, tmp_path, name):
    command = "evaluate", "--corpus", "telugu-sample", "--generator", "opening", "--per-article"
    assert [cli(*command, tmp_path / name).exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("fault", ["full disk", "no folder for the key"])
def test_sheets_that_fail_leave_nothing(tmp_path, fault):
    resource = pytest.importorskip("resource")
    (tmp_path / "a.txt").write_text("\n".join(load_corpus("telugu-sample").headlines), "utf-8")
    systems = "--predictions", "a=a.txt", "--predictions", "b=a.txt"
    key, room = ("key.json", 2000) if fault == "full disk" else ("none/key.json", 2**30)
    command = "human", "sheets", "--corpus", "telugu-sample", "-o", "new/sheets", "--key", key
    done = subprocess.run(
        [sys.executable, "-B", "-m", "headsel", *command, *systems],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (done.returncode, "cannot write" in done.stderr) == (1, True)
    assert "Traceback" not in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]

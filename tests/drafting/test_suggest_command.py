import json

import pytest

from headsel import HeadlineSelector


@pytest.fixture(scope="module")
def model(telugu, tmp_path_factory):
    path = tmp_path_factory.mktemp("suggest") / "model.headsel"
    telugu.save(path)
    return path


def test_jsonl_has_the_librarys_drafts_in_input_order(cli, model, telugu, sample):
    bodies = [sample[1].bodies[0], "!!!", sample[1].bodies[1]]
    feed = "".join(json.dumps({"id": f"a{i}", "body": b}) + "\n" for i, b in enumerate(bodies))
    options = "-n", 2, "--format", "jsonl", "--input-format", "jsonl"
    result = cli("suggest", "--model", model, *options, input=feed)
    assert list(map(json.loads, result.stdout.splitlines())) == [
        {"id": f"a{i}", "headlines": drafts} for i, drafts in enumerate(telugu.suggest(bodies, 2))
    ]


def test_the_table_numbers_three_drafts(cli, model, telugu, sample, tmp_path):
    body = sample[1].bodies[0]
    (tmp_path / "story.txt").write_text(body, "utf-8")
    name, *rows = (
        cli("suggest", "--model", model, tmp_path / "story.txt").stdout.strip().split("\n")
    )
    assert "story" in name
    assert rows == [f"  {i}  {draft}" for i, draft in enumerate(telugu.suggest([body])[0], 1)]


def test_an_article_cannot_drive_the_terminal(cli, model):
    feed = json.dumps({"id": "a\x1b[2Jb", "body": "భారీ \x1b\x9b వర్షం"})
    result = cli("suggest", "--model", model, "--input-format", "jsonl", input=feed)
    assert "వర్షం" in result.stdout
    assert not {"\x1b", "\x9b"} & set(result.stdout)


def test_an_article_without_words_says_so(cli, model):
    assert "no words to draft from" in cli("suggest", "--model", model, input="!!!").stdout


@pytest.mark.parametrize(("arguments", "cause"), [(["-n", 0], "-n"), (["nowhere.txt"], "nowhere")])
def test_a_mistake_is_one_line(cli, model, arguments, cause):
    result = cli("suggest", "--model", model, *arguments, input="వర్షం")
    assert result.exit_code in (1, 2)
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_the_bundled_model_serves_when_none_is_named(cli, sample):
    body = sample[1].bodies[0]
    drafts = json.loads(cli("suggest", "--format", "jsonl", input=body).stdout)["headlines"]
    assert len(drafts) == 3
    assert drafts == HeadlineSelector.pretrained("te").suggest([body])[0]

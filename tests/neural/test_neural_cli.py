import json
from importlib.metadata import version

import pytest

from headsel import HeadlineSelector
from headsel.neural import Settings


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def read_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def rows(tmp_path, english):
    """A corpus file with one row for each reference."""
    articles = zip(english.ids, english.bodies, english.references, strict=True)
    records = [
        {"id": f"a{number}", "body": body, "headline": headline}
        for number, body, own in articles
        for headline in own
    ]
    return write_lines(tmp_path / "news.jsonl", records)


@pytest.fixture
def evaluate(cli, rows):
    def run(*arguments):
        return cli("evaluate", "--corpus", rows, "--split", "test", *arguments)

    return run


def test_keywords_as_json_lines(cli, tiny_t5, english, tmp_path):
    feed = write_lines(
        tmp_path / "feed.jsonl", [{"id": "x", "body": english.bodies[0]}, {"id": "y", "body": ""}]
    )
    result = cli("neural", "keywords", "--encoder", tiny_t5, "--format", "jsonl", feed)
    first, empty = read_lines(result.stdout)
    assert list(first) == ["id", "theme", "general"]
    assert [len(first["theme"]), *map(len, first["general"])] == [2, 1, 1, 1]
    assert empty == {"id": "y", "theme": [], "general": [[], [], []]}
    assert result.stderr == f"Notice: {feed}: 1 of 2 records has no body (id 'y')\n"


def test_keywords_take_c_m_n_and_r_and_standard_input(cli, tiny_t5, english):
    arguments = ["neural", "keywords", "--encoder", tiny_t5, "-c", 2, "-m", 12, "-n", 3, "-r", 1]
    [found] = read_lines(cli(*arguments, "--format", "jsonl", input=english.bodies[0]).stdout)
    assert [len(found["theme"]), *map(len, found["general"])] == [1, 2, 2]
    table = cli(*arguments, input=english.bodies[0]).stdout
    assert all(text in table for text in ("cluster 2", *found["theme"], *found["general"][1]))


@pytest.mark.slow
def test_train_takes_a_recipe_and_options_overrule_it(cli, tiny_t5, rows, tmp_path):
    recipe, folder = tmp_path / "recipe.toml", tmp_path / "model"
    lines = {"corpus": str(rows), "checkpoint": tiny_t5, "steps": 1, "batch_size": 2, "limit": 2}
    lines |= {"wmd_weight": 0.25, "keywords": 4, "target_tokens": 24}
    recipe.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in lines.items()))
    arguments = ["neural", "train", "--recipe", recipe, "-o", folder, "--wmd-weight", 0, "-r", 1]
    result = cli(*arguments)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "step 1/1: validation loss" in result.stderr
    settings = Settings.load(folder)
    assert (settings.wmd_weight, settings.keywords, settings.theme) == (0, 4, 1)

    assert "is in use" in cli(*arguments).stderr
    resumed = cli(*arguments, "--resume", "--steps", 2).stderr
    assert "step 2/2" in resumed
    assert "step 1/2" not in resumed


def test_generate_prints_three_headlines_with_keywords_repeatably(cli, trained, english):
    def generate(*arguments):
        return cli("neural", "generate", "--model", trained, *arguments, input=english.bodies[0])

    first = generate("--seed", 5, "--format", "jsonl").stdout
    assert generate("--seed", 5, "--format", "jsonl").stdout == first
    assert generate("--seed", 6, "--format", "jsonl").stdout != first
    [record] = read_lines(first)
    assert list(record) == ["id", "headlines", "keywords", "findings", "checks"]
    assert [len(record["headlines"]), *map(len, record["keywords"])] == [3, 3, 3, 3]
    table = generate("--seed", 5).stdout
    assert all(word in table for words in record["keywords"] for word in words)


def test_generate_and_suggest_find_what_check_does(cli, trained, english, tmp_path):
    body, options = english.bodies[0], ["--format", "jsonl"]
    record = json.loads(cli("neural", "generate", "--model", trained, *options, input=body).stdout)
    feed = [{"headline": text, "body": body} for text in record["headlines"]]
    checked = read_lines(cli("check", write_lines(tmp_path / "a.jsonl", feed), *options).stdout)
    assert record["findings"] == [own["findings"] for own in checked]
    assert any(record["findings"])

    [drafts] = HeadlineSelector.pretrained("en").draft([body], generator=f"neural(model={trained})")
    expected = dict(zip(record["headlines"], record["findings"], strict=True))
    assert drafts
    for draft in drafts:
        assert [each.kind for each in draft.findings] == [f["kind"] for f in expected[draft.text]]


def test_a_model_and_its_saved_output_score_alike(
    cli, evaluate, trained, tiny_bert, rows, tmp_path
):
    articles = {record["id"]: record for record in read_lines(rows.read_text())}
    feed = write_lines(tmp_path / "feed.jsonl", articles.values())
    saved = tmp_path / "out.jsonl"
    generated = cli("neural", "generate", "--model", trained, "--format", "jsonl", feed)
    saved.write_text(generated.stdout, encoding="utf-8")
    judges = ["--bertscore-model", tiny_bert, "--bartscore-model", trained]
    result = evaluate("--model", trained, "--predictions", saved, *judges, "--format", "json")
    assert result.exit_code == 0, result.stderr
    model, file = json.loads(result.stdout)["rows"]
    assert (model["articles"], len(model["positions"])) == (4, 3)
    assert model["positions"] == file["positions"]
    assert 0 < model["mean"]["bertscore"] < 1
    assert model["mean"]["bartscore"] < 0


def test_evaluates_signature_has_the_decoding_and_the_libraries(evaluate, trained):
    result = json.loads(evaluate("--model", trained, "--limit", 1, "--format", "json").stdout)
    assert "systems:Neural(top_k=50,top_p=0.95,temperature=1.0,seed=0," in result["signature"]
    assert f" transformers:{version('transformers')}" in result["signature"]


def test_generate_and_evaluate_search_beams(cli, evaluate, trained, english):
    command = ["neural", "generate", "--model", trained, "--format", "jsonl", "--beams", 4]
    first, second = (cli(*command, "--seed", n, input=english.bodies[0]).stdout for n in (1, 2))
    assert first == second
    assert len(set(json.loads(first)["headlines"])) == 3
    generator = f"neural(model={trained},beams=4)"
    result = json.loads(evaluate("--generator", generator, "--limit", 1, "--format", "json").stdout)
    assert "beams=4" in result["signature"]


def test_a_file_may_cover_articles_that_the_corpus_lacks(evaluate, english, tmp_path):
    named = [*zip(english.ids, english.references, strict=True), ("99", ["Rain"])]
    path = write_lines(tmp_path / "a.jsonl", [{"id": f"a{i}", "headlines": h} for i, h in named])
    [row] = json.loads(evaluate("--predictions", path, "--format", "json").stdout)["rows"]
    assert (row["articles"], row["positions"][0]["bleu"]) == (4, pytest.approx(100))


def test_references_as_predictions_score_full_marks(evaluate, english, tmp_path):
    path = write_lines(tmp_path / "a|b.jsonl", [{"Headlines": own} for own in english.references])
    table = evaluate("--predictions", path, "--split", "all", "--format", "markdown").stdout
    assert r"a\|b.jsonl | 100.00 |" in table
    assert "articles:12" in table
    assert "HMean (paper)" in evaluate("--predictions", path, "--split", "all").stdout


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([{"headlines": ["Rain"]}] * 3, "3 predictions for 12 articles"),
        ([{"id": "a1", "headlines": ["Rain"]}], "1 predictions for 12 articles, and none for"),
        ([{"id": "a1", "headlines": ["Rain"]}] * 2, "repeats the id 'a1'"),
        ([{"id": "a1", "headlines": [{"text": "Rain"}]}], "line 1: expected a text"),
    ],
)
def test_bad_predictions_get_one_line(records, message, evaluate, tmp_path):
    path = write_lines(tmp_path / "bad.jsonl", records)
    result = evaluate("--predictions", path, "--split", "all")
    assert result.exit_code == 1
    assert message in result.stderr
    assert sum(not line.startswith("Notice:") for line in result.stderr.splitlines()) == 1

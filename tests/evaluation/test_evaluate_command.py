import json

import pandas
import pytest

from headsel import HeadlineSelector, compare, load_corpus

CORPUS = "id,headline,body\n007,వరద,వరద వచ్చింది\nb,భారీ వర్షం,వర్షం పడింది\nc,రైతు,రైతులకు ఊరట\n"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def evaluate(cli, tmp_path):
    def run(name, content, *options, corpus=CORPUS):
        (tmp_path / "corpus.csv").write_text(corpus, "utf-8")
        if content is not None:
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        files = "--corpus", tmp_path / "corpus.csv", "--predictions", tmp_path / name
        return cli("evaluate", *files, "--format", "json", "--per-article", *options)

    return run


def f1s(result, key="exact_f1"):
    assert result.exit_code == 0, result.stderr
    return [article[key] for article in json.loads(result.stdout)["articles"]]


SAME = {
    "plain.txt": "\nభారీ వర్షం\nరైతులకు\n",
    "notepad.txt": "\r\nభారీ వర్షం\r\nరైతులకు\r\n\r\n\r\n".encode("utf-16"),
    "system.hyp": "\nభారీ, వర్షం!\nరైతులకు",
    "excel.txt": "id\tprediction\nc\tరైతులకు\nb\tభారీ వర్షం\n007\t\n".encode("utf-16"),
    "titled.csv": "Run 3;\n\nID;Predicted Headline\n007;\n;\nb;భారీ వర్షం\nc;రైతులకు\n",
    "one-column.csv": 'Prediction\nకాదు\nభారీ, వర్షం\n"రైతులకు"\n',
    "both.csv": "headline,prediction\nవరద,\nభారీ వర్షం,భారీ వర్షం\nరైతు,రైతులకు\n",
    "select.jsonl": lines(
        {"id": "c", "words": [{"word": "రైతులకు", "score": 1.5, "spans": [[0, 7]]}]},
        {"id": "007", "words": []},
        {"id": "b", "words": [{"word": "వర్షం"}, {"word": "భారీ"}]},
    ),
    "suggest.txt": lines(
        {"id": "007", "headlines": []},
        {"id": "b", "headlines": ["భారీ వర్షం", "వేరే మాట"]},
        {"id": "c", "headlines": ["రైతులకు"], "keywords": [["రైతు"]]},
    ),
    "pairs.json": json.dumps(
        [{"keywords": k} for k in (None, [["భారీ", 0.9], ["వర్షం", 0.1]], ["రైతులకు"])]
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_every_layout_gives_the_same_scores(evaluate, name):
    result = evaluate(name, SAME[name])
    assert (f1s(result), f1s(result, "f1"), result.stderr) == ([0, 1, 0], [0, 1, 1], "")
    assert json.loads(result.stdout)["exact_f1"] == pytest.approx(1 / 3)


@pytest.mark.parametrize("kind", ["xlsx", "parquet"])
def test_binary_tables(evaluate, tmp_path, kind):
    frame = pandas.DataFrame({"id": ["b", "007", "c"], "words": ["భారీ వర్షం", None, "ఊరట"]})
    (frame.to_excel if kind == "xlsx" else frame.to_parquet)(tmp_path / f"p.{kind}", index=False)
    assert f1s(evaluate(f"p.{kind}", None)) == [0, 1, 0]


def test_rouge_is_for_headlines_and_k_cuts_them(evaluate):
    assert f1s(evaluate("p.txt", "వరద వరద కాదు\nవర్షం భారీ\n\n"), "rouge_l") == [0.5, 0.5, 0]
    assert f1s(evaluate("p.txt", None, "-k", "1")) == [1, pytest.approx(2 / 3), 0]
    assert "rouge_l" not in evaluate("p.jsonl", SAME["select.jsonl"]).stdout


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.txt", "a\nb\n", "2 predictions for 3 articles"),
        ("p.txt", "a\nb\nc\nd\n", "4 predictions for 3 articles"),
        ("p.csv", "id,words\n7,a\nb,b\nc,c\n", "none for the id '007'"),
        ("p.csv", "id,words\n007,a\nb,b\nb,c\nc,c\n", "repeats the id 'b'"),
        ("p.csv", "id,mine\n007,a\n", "--prediction-column"),
        ("p.csv", "id,words,output\n007,a,b\n", "any of 'words', 'output'"),
        ("p.jsonl", '{"words": []}\n{"words": [{"w": 1}]}\n', "line 2"),
        ("p.jsonl", "", "no predictions"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(evaluate, name, content, message):
    result = evaluate(name, content)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_ids_that_the_corpus_lacks_get_a_notice(evaluate):
    result = evaluate("p.csv", "id,words\n007,వరద\nb,b\nc,c\nd,d\n")
    assert f1s(result) == [1, 0, 0]
    assert "the corpus lacks are not scored: 'd'" in result.stderr


@pytest.mark.parametrize("own", ["id,headline,body", "id,Title,text", "id,headline,ours"])
@pytest.mark.parametrize("column", ["hyp", "Hypothesis", "mine"])
def test_the_corpus_is_never_scored_as_its_own_prediction(evaluate, own, column):
    rows = [
        f"{row},{text}"
        for row, text in zip(CORPUS.splitlines()[1:], ["x", "y", "రైతు"], strict=True)
    ]
    result = evaluate("p.csv", "\n".join([f"{own},{column}", *rows]))
    if column == "mine":
        assert (result.exit_code, result.stdout) == (1, "")
        assert "'mine'" in result.stderr.splitlines()[-1]
        result = evaluate("p.csv", None, "--prediction-column", "Mine")
    assert f1s(result) == [0, 0, 1]


@pytest.mark.parametrize("content", ["one\nnone\nthree\n", "id,words\n1,one\n2,none\n3,three\n"])
def test_rows_with_no_headline_may_have_predictions(evaluate, content):
    corpus = "headline,body\none,a\n,b\nthree,c\n"
    assert f1s(evaluate("p.txt", content, corpus=corpus)) == [1, 1]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    train, _ = load_corpus("telugu-sample").split()
    path = tmp_path_factory.mktemp("model") / "lm.headsel"
    HeadlineSelector("lm").fit(train.bodies, train.headlines).save(path)
    return path


def test_a_model_and_its_piped_output_score_as_in_compare(cli, model):
    row = compare("telugu-sample", scorers=["lm"]).rows[1]
    command = "evaluate", "--corpus", "telugu-sample", "--split", "test", "--format", "json"
    sample = load_corpus("telugu-sample")
    feed = lines(
        *({"id": i, "body": body} for i, body in zip(sample.ids, sample.bodies, strict=True))
    )
    picks = cli(
        "select", "--model", model, "--format", "jsonl", "--input-format", "jsonl", input=feed
    )
    for result in (
        cli(*command, "--model", model),
        cli(*command, "--predictions", "-", input=picks.stdout),
    ):
        assert result.stderr == ""
        scores = json.loads(result.stdout)
        assert [scores[key] for key in row._fields[2:8]] == pytest.approx(row[2:8])
        assert "the test split" in scores["title"]


def test_scoring_the_training_articles_gets_a_notice(cli, model):
    sample = load_corpus("telugu-sample")
    result = cli("evaluate", "--corpus", "telugu-sample", "--model", model, "--per-article")
    assert f"trained on {len(sample.split()[0])} of these {len(sample)}" in result.stderr
    printed = " ".join(result.stdout.split())  # the title wraps, by the length of the model's path
    assert f"telugu-sample (model-written): all {len(sample)} articles" in printed
    assert all(name in result.stdout for name in sample.ids)


def test_a_system_is_needed(cli):
    result = cli("evaluate", "--corpus", "telugu-sample")
    assert result.exit_code == 2
    assert "--model, --generator or --predictions" in result.stderr


def test_words_and_headlines_share_one_run_and_score_as_they_do_alone(cli, model):
    def rows(*systems):
        command = "evaluate", "--corpus", "telugu-sample", "--limit", 9, "--format", "json"
        return json.loads(cli(*command, *systems).stdout)["rows"]

    words, headlines = ("--model", f"lm={model}"), ("--generator", "short=opening(words=4)")
    both = rows(*words, *headlines)
    assert both == rows(*words) + rows(*headlines)
    assert [(row["system"], "bleu" in row) for row in both] == [("lm", False), ("short", True)]


@pytest.mark.parametrize("name", ["title", "output"])
def test_references_are_known_however_they_were_tokenised(evaluate, name):
    corpus = 'headline,body\n"Rain, at last",a\nHeat rises,b\n'
    result = evaluate("p.csv", f'{name},mine\n"rain , at last .",x\nheat rises,y\n', corpus=corpus)
    assert (result.exit_code, "'mine'" in result.stderr.splitlines()[-1]) == (1, True)


@pytest.mark.parametrize(
    ("items", "positions"),
    [(["rain shuts the schools", "heat and dust again"], 2), (["heavy rain", "heat"], 0)],
)
def test_a_list_holds_headlines_or_phrases_by_their_length(evaluate, items, positions):
    (row,) = json.loads(evaluate("p.jsonl", lines(*[{"hyps": items}] * 3)).stdout)["rows"]
    assert len(row.get("positions", [])) == positions

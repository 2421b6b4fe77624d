"""What is particular to MixD, MixCS, MoKGE and DivHSK's variants. All texts are model-written."""

import gzip
import json

import pytest
import torch
from safetensors.torch import load_file

from headsel import HeadselError
from headsel.corpora import Corpus
from headsel.neural import HeadlineGenerator
from headsel.neural.divhsk.keywords.graph import Graph
from headsel.neural.divhsk.keywords.triples import read_triples
from headsel.neural.divhsk.systems.experts import hard_em

LINKS = [("rain", "isa", "weather"), ("rain", "causes", "flood")]
CONCEPTNET = "".join(
    f'/a/[/r/{r}/,{a}/,{b}/]\t/r/{r}\t{a}\t{b}\t{{"dataset": "/d/x", "weight": 1.0}}\n'
    for a, r, b in [
        ("/c/fr/pluie", "IsA", "/c/fr/temps"),
        ("/c/en/rain/n/wn/phenomenon", "IsA", "/c/en/weather"),
        ("/c/en/rain", "Synonym", "/c/fr/pluie"),
        ("/c/en/acid_rain", "IsA", "/c/en/rain"),
        ("/c/en/rain", "ExternalURL", "http://example.com/rain"),
        ("/c/en/rain", "Causes", "/c/en/flood/n"),
    ]
)
STORY = Corpus(
    bodies=["floods warns farmers mayor trains relief"],
    headlines=["floods"],
    references=[("floods", "mayor", "relief")],
)


def written(folder):
    return HeadlineGenerator.load(folder, top_k=1).generate(STORY.bodies)[0]


@pytest.mark.slow
def test_each_of_mixds_decoders_writes_its_own_reference(memorise, tmp_path):
    memorise(tmp_path, STORY, system="mixd")
    assert tuple(headline.text for headline in written(tmp_path)) == STORY.references[0]


@pytest.mark.parametrize("system", ["mixcs", "mokge"])
@pytest.mark.slow
def test_experts_learn_to_choose_the_references_words(system, memorise, graph, tmp_path):
    memorise(tmp_path, STORY, system=system, expert_words=1, graph=str(graph))
    chosen = {word for headline in written(tmp_path) for word in headline.keywords}
    assert len(chosen) >= 2
    assert chosen <= set(STORY.references[0])


def test_hard_em_trains_only_the_best_expert():
    log_odds = torch.tensor([[[1.0, -1, 9], [-1, 1, 0]]], requires_grad=True)
    hard_em(log_odds, torch.tensor([[[1.0, 0, 0]]]), torch.tensor([[1, 1, 0]])).backward()
    assert log_odds.grad.sign().tolist() == [[[-1, 1, 0], [0, 0, 0]]]


@pytest.mark.slow
def test_a_separate_keyselect_leaves_the_generator_as_a_frozen_one_does(fit, tiny_t5, tmp_path):
    """For one step, in which both pick the same keywords. Its own encoder learns in that step."""
    options = {"steps": 1, "clip": 0, "dropout": "off"}
    fit(tmp_path / "frozen", STORY, **options)
    fit(tmp_path / "separate", STORY, keyselect="separate", **options)
    start, frozen, separate = (
        load_file(f"{folder}/model.safetensors")
        for folder in (tiny_t5, tmp_path / "frozen", tmp_path / "separate")
    )
    torch.testing.assert_close({name: separate[name] for name in frozen}, frozen)
    query = "block.0.layer.0.SelfAttention.q.weight"
    assert not torch.equal(separate[f"headsel.{query}"], start[f"encoder.{query}"])
    assert not torch.equal(separate[f"headsel.{query}"], separate[f"encoder.{query}"])


@pytest.mark.parametrize("keyselect", ["learned", "separate"])
@pytest.mark.slow
def test_learned_heads_give_each_cluster_its_own_references_word(keyselect, memorise, tmp_path):
    memorise(tmp_path, STORY, keyselect=keyselect, theme=0, keywords=1)
    assert tuple(headline.keywords[0] for headline in written(tmp_path)) == STORY.references[0]


@pytest.mark.slow
def test_the_ablation_adds_a_related_word_for_each_keyword(fit, graph, tmp_path):
    fit(tmp_path, related=1, graph=str(graph), theme=2, keywords=2)
    [[headline, *_]] = HeadlineGenerator.load(tmp_path).generate(["Mayors and the relief"])
    assert sorted(headline.keywords) == ["Mayors", "aid", "leader", "relief"]


def test_a_graph_is_widened_by_two_hops_and_no_more():
    chain = [("rain", "r", "flood"), ("damage", "r", "flood"), ("damage", "r", "cost")]
    near = Graph(chain, "en").around(["Sunday", "Rains"], hops=2)
    assert near[:3] == (["Rains", "flood", "damage"], [1], [0, 1, 2])
    assert sorted((a, b) for a, _, b in near.edges) == [(0, 1), (1, 0), (1, 2), (2, 1)]


@pytest.mark.parametrize(
    "text",
    [
        CONCEPTNET,
        "rain\tIsA\tweather\nrain\tCauses\tflood",
        '\ufeffMine\r\n\r\nHead,Rel,Tail\r\n"Rain", IsA ,weather\r\n,,\r\nrain,Causes,flood\r\n',
        "The desk links\nsubject;predicate;object\nrain;isa;weather;1\nrain;causes;flood;2\n",
        ",tail,head,relation\n,weather,rain,isa\n,flood,rain,causes\n",
        "# a remark\nrain isa weather\nrain causes flood\n",
    ],
)
def test_a_graph_reads_the_same_in_any_layout(text, tmp_path):
    (tmp_path / "graph.csv.gz").write_bytes(gzip.compress(text.encode()))
    assert list(read_triples(tmp_path / "graph.csv.gz", "en")) == LINKS


@pytest.mark.parametrize(
    ("text", "message"),
    [(None, "needs a knowledge graph"), ("", "links no two"), ("a,r,b\nb,c\n", "line 2")],
)
@pytest.mark.slow
def test_a_missing_or_broken_graph_is_named(text, message, fit, tmp_path):
    (tmp_path / "graph.csv").write_text(text or "")
    with pytest.raises(HeadselError, match=message):
        fit(tmp_path / "out", system="mokge", graph=f"{tmp_path}/graph.csv" * (text is not None))


@pytest.mark.slow
def test_an_experiment_trains_each_run_once(cli, tiny_t5, english, tmp_path):
    rows = list(zip(english.headlines, english.bodies, strict=True))
    (tmp_path / "news.json").write_text(json.dumps([{"headline": h, "body": b} for h, b in rows]))
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(
        'steps = 1\ntarget_tokens = 4\nkeyselect = "learned"\nbertscore_model = "none"\n'
        'bartscore_model = "none"\n[runs]\nours = {}\nplain = {system = "t5-dsa"}\n'
    )
    command = ["neural", "experiment", "--recipe", recipe, "--corpus", tmp_path / "news.json"]
    command += ["--checkpoint", tiny_t5, "-o", tmp_path / "runs"]
    assert "trained in" in cli(*command, "--run", "plain").stderr
    first, again = cli(*command, "--baseline", "ours"), cli(*command, "--baseline", "ours")
    assert [run.stderr.count("trained in") for run in (first, again)] == [1, 0]
    assert first.stdout == again.stdout
    assert all(name in first.stdout for name in ("opening", "ours", "plain", "paired tests"))
    assert "trained with another steps" in cli(*command, "--steps", 2).stderr
    assert not list(tmp_path.glob("runs/*/checkpoints"))

    greedy = cli(*command, "--baseline", "ours", "--top-k", 1)
    assert "trained in" not in greedy.stderr
    assert "top_k=1," in greedy.stdout
    assert len({path.read_text() for path in tmp_path.glob("runs/plain/headlines-*")}) == 2
    other = [{"headline": h, "body": f"Late: {b}"} for h, b in rows]
    (tmp_path / "news.json").write_text(json.dumps(other))
    assert "trained with another corpus" in cli(*command).stderr

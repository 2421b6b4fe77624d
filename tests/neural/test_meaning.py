"""The meaning check, on a tiny DeBERTa with random weights, and twice on the real model."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from math import inf

import pytest
import torch
from transformers import DebertaV2ForSequenceClassification

from headsel import HeadlineSelector
from headsel.checking import Pair, Verdict
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.entailment import Calibration, MeaningCheck, load_check
from headsel.neural.entailment.network import Network, Shape
from headsel.neural.entailment.premise import best_sentences

BODY = "It rained all week. The old bridge in Velpur fell on Monday. Nobody was hurt."
HEADLINE = "Old Velpur bridge falls"


@pytest.fixture(scope="module")
def fresh(tiny_deberta):
    return Adapter(Shape(tiny_deberta, 1, 2), {})


@pytest.fixture(scope="module")
def wary(fresh):
    """It warns of everything."""
    return MeaningCheck(fresh, Calibration(1, 0, {"other": -inf}), "cpu")


def random_pairs(*lengths):
    chance = torch.Generator().manual_seed(0)
    return [torch.randint(1, 50, [length], generator=chance).tolist() for length in lengths]


def test_its_own_pass_equals_that_of_transformers(tiny_deberta, fresh):
    theirs = DebertaV2ForSequenceClassification.from_pretrained(tiny_deberta, dtype=torch.float32)
    pairs = random_pairs(3, 40, 217)  # the longest, whose far distances share buckets
    logits = torch.cat([theirs(torch.tensor([pieces])).logits for pieces in pairs])
    expected = (logits[:, 2] - logits[:, 0]).tolist()
    ours = Network(fresh, "cpu", exact=True)
    assert ours.log_odds(pairs) == pytest.approx(expected, abs=1e-4)
    assert ours(pairs).tolist() == pytest.approx(expected, abs=1e-4)  # padded, as on a GPU


def test_a_saved_adapter_answers_as_the_network_that_learned_it(fresh):
    network, pairs = Network(fresh, "cpu", exact=True), random_pairs(9, 20)
    before = network.log_odds(pairs)
    network.fit([[0, 1]] * 3, lambda rows: network(pairs).sum(), 0.02)
    learned = network.log_odds(pairs)
    assert sum(learned) < sum(before) - 1
    saved = Adapter.from_bytes(network.adapter().to_bytes())
    assert Network(saved, "cpu", exact=True).log_odds(pairs) == pytest.approx(learned, abs=0.02)


@pytest.mark.parametrize(
    "body",
    [
        BODY,
        f"{HEADLINE}\n\n{BODY}",
        f"{BODY}\nThe post {HEADLINE} appeared first on Velpur Post.",
        BODY.replace("bridge in ", "bridge in\r\n"),
    ],
)
def test_the_warning_quotes_the_story_and_points_into_the_body(wary, body):
    sentence = "The old bridge in Velpur fell on Monday."
    (findings,) = HeadlineSelector.pretrained("en").check([body], [HEADLINE], meaning=wary)
    (found,) = (each for each in findings if each.kind == "meaning")
    ((start, end),) = found.spans
    assert found.level == "warning"
    assert f"“{sentence}”" in found.message
    assert " ".join(body[start:end].split()) == sentence
    assert (
        wary.check([Pair(body, HEADLINE)])[0].doubt == wary.check([Pair(BODY, HEADLINE)])[0].doubt
    )


def test_of_a_text_with_no_stops_only_a_stretch_is_quoted():
    body = "then more rain came " * 60 + "and the old Velpur bridge fell " + "so it went " * 60
    text, start, end = best_sentences(body, HEADLINE)[0]
    assert body[start:end] == text
    assert "bridge" in text
    assert len(text.split()) <= 48


def test_a_verdict_depends_on_neither_its_batch_nor_its_thread(wary):
    pairs = [Pair(BODY * (n + 1), HEADLINE[: 5 + 2 * n]) for n in range(8)]
    together = wary.check(pairs)
    assert len({verdict.doubt for verdict in together}) > 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pair: wary.check([pair])[0], pairs)) == together


def test_it_does_not_claim_to_have_read_nothing(wary):
    assert wary.check([]) == []
    assert (
        wary.check([Pair("", HEADLINE), Pair("!!!", HEADLINE), Pair(BODY, " ")]) == [Verdict()] * 3
    )


@pytest.mark.parametrize("text", ["bridge \ud83d fell", "[SEP] bridge [CLS]", "bridge" * 150])
def test_odd_text_is_read_as_text(wary, text):
    assert wary.check([Pair(f"The {text}.", text)])[0].checks == ("meaning",)
    pieces = wary.network.pieces(best_sentences(f"The {text}.", text), text)
    assert pieces.count(wary.network.tokenizer.sep_token_id) == 2


def test_the_threshold_is_that_of_the_articles_script(fresh):
    check = MeaningCheck(fresh, Calibration(0, 0, {"TELUGU": -inf, "other": inf}), "cpu")
    english, telugu = check.check([Pair(BODY, HEADLINE), Pair("వంతెన కూలింది.", "Bridge")])
    assert (len(english.findings), len(telugu.findings)) == (0, 1)
    assert english.doubt == telugu.doubt == 0.5


@pytest.mark.parametrize(("odds", "level"), [(-4, "hint"), (-1, "warning")])
def test_a_sure_model_makes_a_negation_a_hint_but_never_a_figure(fresh, odds, level):
    check = MeaningCheck(fresh, Calibration(0, odds, {"other": inf}), "cpu")
    bodies = ["The city council did not approve the new bridge.", "Floods killed 96 people."]
    headlines = ["City council approves new bridge", "Floods kill 69 people"]
    negated, figure = HeadlineSelector.pretrained("en").check(bodies, headlines, meaning=check)
    assert [each.level for each in negated if each.kind == "negation"] == [level]
    assert (figure[0].kind, figure[0].level) == ("number", "warning")


def check_offline(folder, *options, **environment):
    """`headsel check` with a hub, of our own, that refuses every connection."""
    path = folder / "posts.jsonl"
    path.write_text(json.dumps({"headline": "Nobody hurt as old bridge falls", "body": BODY}))
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        environment["HF_ENDPOINT"] = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        return subprocess.run(
            [sys.executable, "-m", "headsel", "check", path, "--format", "jsonl", *options],
            env=os.environ | {"HEADSEL_MEANING": "", "NO_PROXY": "127.0.0.1"} | environment,
            capture_output=True,
            text=True,
        )


@pytest.mark.slow
def test_offline_with_no_copy(tmp_path):
    unasked = check_offline(tmp_path, HF_HUB_CACHE=str(tmp_path))
    assert json.loads(unasked.stdout)["checks"] == ["words"]
    assert "meaning was not checked" in unasked.stderr
    assert "downloading" not in unasked.stderr
    asked = check_offline(tmp_path, "--meaning", HF_HUB_CACHE=str(tmp_path))
    assert asked.returncode
    assert not asked.stdout
    assert "can't be downloaded" in asked.stderr


@pytest.mark.slow
def test_the_real_model_tells_swapped_roles_from_the_right_ones():
    body = "ఆదివారం జరిగిన ఫైనల్లో వేల్పూరు జట్టు రామాపురం జట్టును ఓడించింది. అభిమానులు సంబరాలు చేసుకున్నారు."
    headlines = ["రామాపురంపై వేల్పూరు విజయం", "వేల్పూరుపై రామాపురం విజయం"]
    right, wrong = load_check().check([Pair(body, headline) for headline in headlines])
    assert not right.findings
    assert [found.kind for found in wrong.findings] == ["meaning"]
    assert right.doubt < 0.5 < wrong.doubt
    assert load_check() is load_check()
    spelled = Pair("बस पलटने से पच्चीस यात्री घायल हो गए।", "बस पलटी, 25 यात्री घायल")
    assert not load_check().check([spelled])[0].findings


@pytest.mark.slow
def test_the_real_model_is_on_by_default_and_its_copy_needs_no_hub(tmp_path):
    load_check()
    done = check_offline(tmp_path)
    assert json.loads(done.stdout)["checks"] == ["words", "meaning"]
    assert "download" not in done.stderr

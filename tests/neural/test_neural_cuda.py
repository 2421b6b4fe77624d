"""Training, resuming and generation on a GPU."""

import shutil
import warnings

import numpy as np
import pytest
import torch
from torch.optim.optimizer import register_optimizer_step_post_hook
from transformers import AutoConfig

from headsel import HeadselError
from headsel.neural import HeadlineGenerator, KeySelect
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.divhsk.systems import SYSTEMS
from headsel.neural.entailment import network as entailment
from headsel.neural.tagger import pieces
from headsel.neural.tagger.network import Network

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU"),
]
DEVICE = "cuda"


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-3), ("auto", 3e-2)])
def test_the_loss_agrees_with_the_cpus(precision, tolerance, fit, tiny_t5, english, tmp_path):
    steady = shutil.copytree(tiny_t5, tmp_path / "steady")  # each device has its own dropout
    AutoConfig.from_pretrained(steady, dropout_rate=0.0).save_pretrained(steady)

    def losses(folder, device, precision):
        log, options = [], {"checkpoint": str(steady), "dev": english.take([0, 1])}
        # One batch holds every article, so their order doesn't matter, nor does a count of GPUs.
        fit(
            folder,
            device=device,
            precision=precision,
            batch_size=12,
            progress=log.append,
            **options,
        )
        return [record[key] for record in log for key in ("loss", "eval_loss") if key in record]

    expected = losses(tmp_path / "cpu", "cpu", "float32")
    assert len(expected) == 3
    assert losses(tmp_path / "gpu", DEVICE, precision) == pytest.approx(expected, rel=tolerance)


@pytest.mark.parametrize("keyselect", ["frozen", "learned", "separate"])
def test_a_resumed_run_matches_a_straight_one(keyselect, fit, tmp_path, weight_gap):
    options = {"device": DEVICE, "precision": "float32", "keyselect": keyselect}
    fit(tmp_path / "straight", steps=4, **options)
    fit(tmp_path / "resumed", steps=2, **options)
    assert weight_gap(tmp_path / "straight", tmp_path / "resumed") > 1e-3
    fit(tmp_path / "resumed", steps=4, resume=True, **options)
    assert weight_gap(tmp_path / "straight", tmp_path / "resumed") < 1e-4  # sums vary in order


@pytest.mark.parametrize("system", SYSTEMS)
def test_auto_takes_the_gpu_and_generation_repeats(system, fit, english, graph, tmp_path):
    assert fit(tmp_path, device="auto", system=system, graph=str(graph)).model.device.type == DEVICE
    generator = HeadlineGenerator.load(tmp_path)
    assert generator.model.device.type == DEVICE
    headlines = generator.generate(english.bodies)
    assert [len(own) for own in headlines] == [3] * len(english)
    assert generator.generate(english.bodies) == headlines
    assert len(HeadlineGenerator.load(tmp_path, device="cpu").generate(english.bodies)[0]) == 3


@pytest.mark.parametrize("system", ["t5-dsa", "divhsk"])
def test_beams_differ_and_in_float32_are_the_cpus(system, fit, english, tmp_path):
    fit(tmp_path, system=system, steps=12, target_tokens=12)

    def written(**place):
        return HeadlineGenerator.load(tmp_path, beams=4, **place).generate(english.bodies[:3])

    assert written(device=DEVICE, precision="float32") == written(device="cpu")
    assert [len({each.text for each in own}) for own in written(device=DEVICE)] == [3, 3, 3]


def test_keywords_agree_with_the_cpus(tiny_t5, english):
    on_gpu, on_cpu = (KeySelect(tiny_t5, device=name) for name in (DEVICE, "cpu"))
    assert on_gpu.select(english.bodies) == on_cpu.select(english.bodies)


def test_a_nan_names_its_step_and_saves_no_model(fit, on_embedding, tmp_path):
    factors = iter([1, 1, 1, torch.nan, 1, 1])  # the encoder's and the decoder's at each step
    on_embedding(lambda _, vectors: vectors * next(factors))
    with pytest.raises(HeadselError, match="The loss became nan at step 2"):
        fit(tmp_path, steps=3, device=DEVICE)
    assert not list(tmp_path.rglob("*.safetensors"))


@pytest.mark.parametrize("system", ["t5-dsa", "mixd", "mixcs", "mokge", "divhsk"])
def test_our_code_waits_for_the_gpu_only_to_solve_wmd(system, fit, graph, on_embedding, tmp_path):
    """From a step's first token to its update."""
    on_embedding(lambda *_: torch.cuda.set_sync_debug_mode("warn"))
    with (
        register_optimizer_step_post_hook(lambda *_: torch.cuda.set_sync_debug_mode("default")),
        warnings.catch_warnings(record=True) as found,
    ):
        warnings.simplefilter("always")
        fit(tmp_path, system=system, graph=str(graph), device=DEVICE)
    waits = {w.filename for w in found if "synchronizing" in str(w.message)}
    ours = {name.rpartition("/")[2] for name in waits if "/headsel/neural/" in name}
    assert ours == ({"losses.py"} if system == "divhsk" else set())


def test_the_tagger_learns_and_scores_as_on_the_cpu(tiny_adapter, english):
    network = Network(tiny_adapter)
    articles = pieces.labelled(english.bodies, english.headlines, network.tokenizer)
    before = np.concatenate(network.log_odds(articles))
    network.learn(articles, 1e-2, epochs=10)
    after = np.concatenate(network.log_odds(articles))
    assert network.device.type == DEVICE
    assert np.abs(after - before).max() > 1
    on_cpu = Network(network.adapter(), "cpu").log_odds(articles)
    assert np.abs(np.concatenate(on_cpu) - after).mean() < 0.1


def test_the_meaning_check_learns_and_scores_as_on_the_cpu(tiny_deberta):
    chance = np.random.default_rng(0)
    pairs = [chance.integers(1, 50, length).tolist() for length in (3, 40, 217)]
    network = entailment.Network(Adapter(entailment.Shape(tiny_deberta, 1, 2), {}))
    before = network.log_odds(pairs)
    network.fit([[0, 1, 2]] * 3, lambda rows: network(pairs).sum(), 0.02)
    assert network.device.type == DEVICE
    assert sum(network.log_odds(pairs)) < sum(before) - 1
    on_gpu, on_cpu = (
        entailment.Network(network.adapter(), name, exact=True).log_odds(pairs)
        for name in (DEVICE, "cpu")
    )
    assert on_gpu == pytest.approx(on_cpu, abs=1e-3)

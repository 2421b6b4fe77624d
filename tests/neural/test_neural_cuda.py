"""Training, resuming and generation on a GPU."""

import shutil

import pytest
import torch
from transformers import AutoConfig

from headsel.neural import HeadlineGenerator, KeySelect

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
DEVICE = "cuda"


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-3), ("auto", 3e-2)])
def test_the_loss_agrees_with_the_cpus(precision, tolerance, fit, tiny_t5, english, tmp_path):
    steady = shutil.copytree(tiny_t5, tmp_path / "steady")  # each device has its own dropout
    AutoConfig.from_pretrained(steady, dropout_rate=0.0).save_pretrained(steady)

    def losses(folder, device):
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

    expected = losses(tmp_path / "cpu", "cpu")
    assert len(expected) == 3
    assert losses(tmp_path / "gpu", DEVICE) == pytest.approx(expected, rel=tolerance)


@pytest.mark.parametrize("keyselect", ["frozen", "shared"])
def test_a_resumed_run_matches_a_straight_one(keyselect, fit, tmp_path, weight_gap):
    options = {"device": DEVICE, "precision": "float32", "keyselect": keyselect}
    fit(tmp_path / "straight", steps=4, **options)
    fit(tmp_path / "resumed", steps=2, **options)
    assert weight_gap(tmp_path / "straight", tmp_path / "resumed") > 1e-3
    fit(tmp_path / "resumed", steps=4, resume=True, **options)
    assert weight_gap(tmp_path / "straight", tmp_path / "resumed") < 1e-4  # sums vary in order


def test_auto_takes_the_gpu_and_generation_repeats(fit, english, tmp_path):
    assert fit(tmp_path, device="auto").model.device.type == DEVICE
    generator = HeadlineGenerator.load(tmp_path)
    assert generator.model.device.type == DEVICE
    headlines = generator.generate(english.bodies)
    assert [len(own) for own in headlines] == [3] * len(english)
    assert generator.generate(english.bodies) == headlines
    assert len(HeadlineGenerator.load(tmp_path, device="cpu").generate(english.bodies)[0]) == 3


def test_keywords_agree_with_the_cpus(tiny_t5, english):
    on_gpu, on_cpu = (KeySelect(tiny_t5, device=name) for name in (DEVICE, "cpu"))
    assert on_gpu.select(english.bodies) == on_cpu.select(english.bodies)

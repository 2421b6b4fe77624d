"""What WMD costs: articles per second for divhsk at T5-base size, with and without it, on a GPU."""

import time
from dataclasses import replace

import pytest

from headsel.corpora import CorpusUnavailable, load_corpus

REASON = 'needs the neural extra: pip install ".[neural]"'
torch = pytest.importorskip("torch", reason=REASON)
pytest.importorskip("transformers", reason=REASON)
pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")

MOST_ADDED = 0.25


def articles_per_second(corpus, settings, folder):
    """Time steps 20 to 50, when the kernels are warm and the frozen keywords are picked."""
    from headsel.neural import train

    times = {}

    def note(record):
        if "loss" in record:  # reading a loss has waited for the device
            times[record["step"]] = time.perf_counter()

    ten_batches = corpus.take(range(10 * settings.batch_size))
    train(ten_batches, folder, replace(settings, steps=50, save_steps=50), progress=note)
    return 30 * settings.batch_size / (times[50] - times[20])


def test_wmd_adds_at_most_a_quarter(tmp_path, capsys):
    from headsel.neural import Settings

    if torch.cuda.device_count() > 1:
        pytest.skip("measures one GPU: set CUDA_VISIBLE_DEVICES=0")
    try:
        corpus, _ = load_corpus("mrhead").split()
    except CorpusUnavailable as error:
        pytest.skip(str(error))
    paper = Settings(checkpoint="google-t5/t5-base")
    without = articles_per_second(corpus, replace(paper, wmd_weight=0.0), tmp_path / "without")
    with_wmd = articles_per_second(corpus, paper, tmp_path / "with")
    added = without / with_wmd - 1
    with capsys.disabled():
        print(
            f"\n{torch.cuda.get_device_name()}: {without:.1f} articles/s without WMD, "
            f"{with_wmd:.1f} with it, which adds {added:.0%}"
        )
    assert added <= MOST_ADDED

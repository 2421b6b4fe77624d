"""Training on a GPU at T5-base and mT5-small size: articles per second, and peak memory.

Speed does not depend on what the weights are, so these are random and nothing is downloaded.
"""

import gc
import random
import time
from dataclasses import replace

import pytest

from headsel.corpora import Corpus

REASON = 'needs the neural extra: pip install ".[neural]"'
torch = pytest.importorskip("torch", reason=REASON)
transformers = pytest.importorskip("transformers", reason=REASON)
pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")

MOST_ADDED = 0.25
T5_BASE = {"d_model": 768, "d_ff": 3072, "num_layers": 12, "num_heads": 12, "vocab_size": 32_128}
# The shape, the tokens read, and the least and most tokens of a headline
SIZES = {
    "t5-base": (transformers.T5Config(**T5_BASE), 128, 12, 31),
    "mt5-small": (transformers.MT5Config(), 512, 16, 63),
}


def made_up(folder, size):
    """Save a checkpoint in which a word is a token. Gives articles that fill its input."""
    config, read, least, most = SIZES[size]
    words, chance = [f"w{number}x" for number in range(30_000)], random.Random(0)
    pieces = ["<pad>", "</s>", "<unk>", "▁", *(f"▁{word}" for word in words)]
    transformers.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces]).save_pretrained(folder)
    config.decoder_start_token_id = 0
    with torch.device("cuda"):
        transformers.AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder)
    bodies = [chance.choices(words, k=read) for _ in range(30 * 32)]
    references = [
        tuple(" ".join(chance.sample(body, chance.randint(least, most))) for _ in range(3))
        for body in bodies
    ]
    headlines = [own[0] for own in references]
    return Corpus(bodies=list(map(" ".join, bodies)), headlines=headlines, references=references)


def measure(corpus, settings, folder):
    """Time steps 10 to 30, when the kernels are warm and the keywords are picked."""
    from headsel.neural import train

    times = {}

    class Timed(Exception):
        pass

    def note(record):
        times[record["step"]] = time.perf_counter()  # reading a loss has waited for the device
        if record["step"] == 30:
            raise Timed  # no need to save it

    torch.cuda.reset_peak_memory_stats()
    with pytest.raises(Timed):
        train(corpus, folder, settings, progress=note)
    gc.collect()
    speed = 20 * settings.batch_size / (times[30] - times[10])
    return speed, torch.cuda.max_memory_allocated() / 2**30


@pytest.mark.parametrize("size", SIZES)
def test_wmd_adds_at_most_a_quarter(size, tmp_path, capsys):
    from headsel.neural import Settings

    if torch.cuda.device_count() > 1:
        pytest.skip("measures one GPU: set CUDA_VISIBLE_DEVICES=0")
    corpus, (_, read, _, most) = made_up(tmp_path / size, size), SIZES[size]
    full = Settings(checkpoint=str(tmp_path / size), source_tokens=read, target_tokens=most + 1)
    runs = {
        "without WMD": replace(full, wmd_weight=0.0),
        "with WMD": full,
        "with WMD and learned keywords": replace(full, keyselect="learned"),
    }
    speeds = {}
    for name, settings in runs.items():
        speeds[name], gib = measure(corpus, settings, tmp_path / name)
        with capsys.disabled():
            device = torch.cuda.get_device_name()
            print(f"\n{device}, {size} {name}: {speeds[name]:.0f} articles/s, {gib:.1f} GiB")
    assert speeds["without WMD"] / speeds["with WMD"] - 1 <= MOST_ADDED

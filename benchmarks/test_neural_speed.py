"""Training on a GPU at T5-base and mT5-small size: time and peak memory. And WMD's solvers.

Speed does not depend on what the weights are, so these are random and nothing is downloaded.
"""

import gc
import random
import time
from dataclasses import replace
from statistics import median

import pytest

from headsel.corpora import Corpus

REASON = 'needs the neural extra: pip install ".[neural]"'
torch = pytest.importorskip("torch", reason=REASON)
transformers = pytest.importorskip("transformers", reason=REASON)
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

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
    return (times[30] - times[10]) / 20, torch.cuda.max_memory_allocated() / 2**30


@pytest.mark.skipif(DEVICE == "cpu", reason="needs a CUDA GPU")
@pytest.mark.parametrize("size", SIZES)
def test_wmd_adds_at_most_a_quarter(size, tmp_path, capsys):
    from headsel.neural import Settings

    if torch.cuda.device_count() > 1:
        pytest.skip("measures one GPU: set CUDA_VISIBLE_DEVICES=0")
    corpus, (_, read, _, most) = made_up(tmp_path / size, size), SIZES[size]
    full = Settings(checkpoint=str(tmp_path / size), source_tokens=read, target_tokens=most + 1)
    runs = {
        "t5-dsa": replace(full, system="t5-dsa"),
        "without WMD": replace(full, wmd_weight=0.0),
        "with WMD": full,
        "as in the paper": replace(full, keyselect="separate", cross_entropy="sum", clip=0),
    }
    seconds = {}
    for name, settings in runs.items():
        seconds[name], gib = measure(corpus, settings, tmp_path / name)
        with capsys.disabled():
            device = torch.cuda.get_device_name()
            print(f"\n{device}, {size} {name}: {seconds[name]:.3f} s a step, {gib:.1f} GiB")
    assert seconds["with WMD"] / seconds["without WMD"] - 1 <= MOST_ADDED


@pytest.mark.parametrize("tokens", [31, 63])
def test_no_batched_solver_is_both_quicker_and_nearly_exact(tokens, capsys):
    """A step's 96 headlines, unpadded, which favours a batch. Half of the predictions are close."""
    import ot

    from headsel.neural.divhsk.training.losses import transport_costs

    torch.manual_seed(0)
    wanted, other = torch.nn.functional.normalize(torch.randn(2, 96, tokens, 64).to(DEVICE), dim=3)
    close = torch.rand_like(wanted[..., :1]) < 0.5
    costs = torch.cdist(0.6 * wanted * close + 0.4 * other, wanted).requires_grad_()

    def batched(**options):
        return lambda: ot.solve_batch(costs, **options).value_linear

    def solved(solver):
        """The median time, and the plans, which are the gradient."""
        times = []
        for _ in range(3):
            start = time.perf_counter()
            plans = torch.autograd.grad(solver().sum(), costs)[0].cpu()
            times.append(time.perf_counter() - start)
        return median(times), plans

    limit, exact = solved(lambda: transport_costs(costs, torch.ones(96, tokens) > 0))
    lines, better = [f"\n{DEVICE}, {tokens} tokens, exact: {1000 * limit:.0f} ms"], []
    for options in {}, {"reg": 0.1}, {"reg": 0.03}, {"reg": 0.01}, {"reg": 0.01, "max_iter": 50}:
        seconds, plans = solved(batched(**options))
        gap = ((plans - exact) * costs.cpu()).sum() / (exact * costs.cpu()).sum()
        misplaced = (plans - exact).abs().sum() / 2 / len(costs)
        lines.append(f"{options}: {1000 * seconds:.0f} ms, {gap:+.1%}, {misplaced:.0%} misplaced")
        better += [options] if seconds < limit and misplaced < 0.05 else []
    with capsys.disabled():
        print(*lines, sep="\n")
    assert not better

"""The tagger's articles per second on one CPU core, beside KeyBERT on the same encoder.

    HEADSEL_DATA=FOLDER OMP_NUM_THREADS=1 python benchmarks/tagger_speed.py

It also tries other ways to run the encoder. The articles are the first 100 of `tamil`'s dev part.
"""

import os
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import torch
from keybert import KeyBERT
from peers import whole_words
from sklearn.feature_extraction.text import CountVectorizer

from headsel import HeadlineSelector, load_corpus
from headsel.common.batches import by_length
from headsel.evaluation import score_words
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.tagger import network, reader, scorer
from headsel.neural.tagger.bundled import Shape, bundled_adapter

K = 7


def tagger(bodies, bfloat16=True, int8=False, pieces_at_once=0):
    """The work to time; loading is left out."""
    network._frozen.cache_clear()
    with patch.object(network, "has_bfloat16", lambda _: bfloat16):
        encoder = network.Network(Adapter.from_bytes(bundled_adapter()), "cpu")
    if int8:
        torch.ao.quantization.quantize_dynamic(encoder.encoder, {torch.nn.Linear}, inplace=True)
    selector = HeadlineSelector.pretrained("ta", scorer="tagger")

    def work():
        with (
            patch.object(scorer, "open_reader", lambda *_: reader.Reader(encoder)),
            patch.object(
                network,
                "by_length",
                lambda lengths, budget: by_length(lengths, budget=pieces_at_once),
            ),
        ):
            return [[item.word for item in words] for words in selector.select(bodies, K)]

    return work


def keybert(bodies):
    model, words = KeyBERT(Shape().encoder), CountVectorizer(analyzer=whole_words)
    extract = partial(model.extract_keywords, bodies, top_n=K, vectorizer=words)
    return lambda: [[word for word, _ in found] for found in extract()]


if __name__ == "__main__":
    dev = load_corpus(Path(os.environ["HEADSEL_DATA"], "tamil", "dev.jsonl.gz")).take(range(100))
    systems = {
        "`tagger`, bfloat16": tagger,
        "… in batches by length": partial(tagger, pieces_at_once=2048),
        "`tagger`, float32": partial(tagger, bfloat16=False),
        "`tagger`, int8": partial(tagger, bfloat16=False, int8=True),
        "KeyBERT, whole words": keybert,
    }
    print("| | articles/s | exact F1 |\n| --- | ---: | ---: |")
    for name, prepare in systems.items():
        work, start = prepare(dev.bodies), time.process_time()
        picks = work()
        speed = len(dev) / (time.process_time() - start)
        print(f"| {name} | {speed:.1f} | {score_words(picks, dev.headlines).f1:.3f} |", flush=True)

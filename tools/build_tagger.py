"""Train the tagger's bundled adapter on the corpora in HEADSEL_DATA. No test part is read.

    python tools/build_tagger.py FOLDER

It takes about 90 minutes of one core that has bfloat16. FOLDER keeps its progress, so a stopped run
goes on where it was. docs/methods.md gives the method. Run list_seen.py afterwards.
"""

import json
import sys
from pathlib import Path

import numpy as np
from build_bundled import TARGET, bundled_model, matched_pairs, read, training_parts, written_pairs

from headsel import Corpus, HeadlineSelector, load_corpus
from headsel.counting import Batch
from headsel.model import Model
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.tagger import blend
from headsel.neural.tagger.bundled import ADAPTER_FILE, BLENDS_FILE, Shape
from headsel.neural.tagger.network import Network
from headsel.neural.tagger.pieces import MOST, Article, labelled
from headsel.neural.tagger.reader import Reader
from headsel.neural.tagger.scorer import Tagger
from headsel.text.tokens import Tokens
from headsel.text.words import folded_words

DEV = {"ta": "tamil", "ml": "malayalam", "bn": "bengali", "hi": "hindi"}
DEV_ARTICLES = 200


def other_languages() -> list[tuple[Corpus, int]]:
    """Each corpus, with the pieces that are read of most of its articles."""
    return [
        (read("tamil", "train", "extra"), 176),
        (read("malayalam", "train", "extra"), 128),
        (read("bengali", "train"), 192),
        (read("hindi", "train"), 256),
        (read("telugu-translated", "train", "extra"), 160),
        (load_corpus("mrhead").split_with_dev()[0], 96),
    ]


def dev_parts() -> dict[str, Corpus]:
    parts = {code: read(name, "dev") for code, name in DEV.items()}
    parts["en"] = load_corpus("mrhead").split_with_dev()[1]
    return {code: part.take(range(len(part))[:DEV_ARTICLES]) for code, part in parts.items()}


def examples(network: Network, corpus: Corpus, pieces: int = MOST) -> list[Article]:
    return labelled(corpus.bodies, corpus.headlines, network.tokenizer, pieces)


def first_stage(folder: Path) -> tuple[Adapter, list[Article]]:
    """Headline words come early, so only one article in ten is read as far as it will be in use."""
    network, articles = Network(Adapter(Shape(), {})), []
    for corpus, pieces in other_languages():
        in_full = np.arange(len(corpus)) % 10 == 0
        articles += examples(network, corpus.take(np.flatnonzero(~in_full).tolist()), pieces)
        articles += examples(network, corpus.take(np.flatnonzero(in_full).tolist()))
    network.learn(articles, rate=6e-4, checkpoint=folder / "first-stage.pt")
    return network.adapter(), articles


def second_stage(
    start: Adapter, telugu: Corpus, others: list[Article], checkpoint: Path
) -> Network:
    """Native Telugu, with as many of the other articles again, so that they are not forgotten."""
    network = Network(start)
    articles = examples(network, telugu) + others[:: len(others) // len(telugu)]
    network.learn(articles, Tagger.rate, checkpoint=checkpoint)
    return Network(network.adapter())  # as it will be saved, in float16


def last_stage(start: Adapter, telugu: Corpus, checkpoint: Path) -> Adapter:
    """Telugu from three sources, and one in nine of the others so that they are not forgotten."""
    network = Network(start)
    articles = examples(network, telugu)
    for corpus in written_pairs(), matched_pairs():
        articles += examples(network, corpus, 288)
    for corpus, pieces in other_languages():
        articles += examples(network, corpus.take(range(0, len(corpus), 9)), pieces)
    network.learn(articles, rate=3e-4, checkpoint=checkpoint)
    return network.adapter()


def evidence(network: Network, ranker: Model, corpus: Corpus) -> np.ndarray:
    """A row for each candidate word: what the blend reads, and last whether the headline has it."""
    batch = Batch(Tokens(corpus.bodies), ranker.lexicon)
    rows = blend.evidence(
        ranker.scorer.set_params(shortlist=0).score_forms(batch), Reader(network).log_odds(batch)
    )
    tokens, first = batch.tokens, batch.forms.first
    wanted = [set(folded_words(headline)) for headline in corpus.headlines]
    places = zip(tokens.articles[first], tokens.ids[first], strict=True)
    labels = [tokens.words[word] in wanted[article] for article, word in places]
    return np.column_stack([rows, labels])[batch.is_candidate]


def fit_blends(tables: dict[str, np.ndarray]) -> dict[str, list[float]]:
    """Each language's weights are drawn towards those of them all."""
    every = np.vstack(list(tables.values()))
    shared = blend.fit_weights(every[:, :-1], every[:, -1], blend.EVEN)
    own = {code: blend.fit_weights(t[:, :-1], t[:, -1], shared) for code, t in tables.items()}
    return {code: weights.round(3).tolist() for code, weights in (own | {"other": shared}).items()}


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    start, others = first_stage(folder)
    telugu, held_out = load_corpus("telugu").split()[0], []
    for fold, (rest, held) in enumerate(telugu.folds(2)):  # Telugu has no dev part
        network = second_stage(start, rest, others, folder / f"fold-{fold}.pt")
        held_out.append(
            evidence(network, HeadlineSelector().fit(rest.bodies, rest.headlines).model_, held)
        )
    network = second_stage(start, telugu, others, folder / "second-stage.pt")
    tables, training = {"te": np.vstack(held_out)}, training_parts()
    for code, dev in dev_parts().items():
        tables[code] = evidence(network, bundled_model(code, training[code]), dev)
    (TARGET / BLENDS_FILE).write_text(json.dumps(fit_blends(tables)) + "\n")
    adapter = last_stage(network.adapter(), telugu, folder / "last-stage.pt")
    (TARGET / ADAPTER_FILE).write_bytes(adapter.to_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))

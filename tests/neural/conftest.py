"""Tiny models with random weights, and vocabularies trained here on model-written text."""

import io
import os
import string
from contextlib import ExitStack
from functools import partial
from itertools import product

import pytest

from headsel.corpora import Corpus, load_corpus
from headsel.neural.extra import missing_modules

PLACES = ["Guntur", "Nellore", "Warangal", "Kurnool"]
EVENTS = ["floods", "storms", "protests"]


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    """Without the extra, skip the modules that need it before anything imports them."""
    collectors = yield
    needs_extra = file_path.match("test_*.py") and file_path.name != "test_neural_extra.py"
    if needs_extra and missing_modules():
        return [_NeedsExtra.from_parent(parent, path=file_path)]
    return collectors


class _NeedsExtra(pytest.Module):
    def collect(self):
        stop = pytest.fail if os.environ.get("HEADSEL_REQUIRE_ALL") else pytest.skip
        stop('needs the neural extra: pip install ".[neural]"')


@pytest.fixture(scope="session")
def english():
    stories = list(product(PLACES, EVENTS))
    references = [
        (f"{event} close {place} schools", f"{place} trains late", f"mayor warns of {event}")
        for place, event in stories
    ]
    bodies = [
        f"Schools in {place} were closed on Monday as {event} spread. "
        + "The mayor warns that trains will be late. " * (1 + i % 2)
        + "Farmers want relief."
        for i, (place, event) in enumerate(stories)
    ]
    return Corpus(bodies=bodies, headlines=[own[0] for own in references], references=references)


@pytest.fixture(scope="session")
def telugu():
    return load_corpus("telugu-sample").take(range(12))


def _save_tiny_t5(folder, texts, pieces, family):
    import sentencepiece
    import torch
    import transformers

    proto = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(texts),
        model_writer=proto,
        vocab_size=pieces,
        hard_vocab_limit=False,
        character_coverage=1.0,
        max_sentence_length=20_000,
        pad_id=0,
        eos_id=1,
        unk_id=2,
        bos_id=-1,
        num_threads=1,
        minloglevel=2,
    )
    trained = sentencepiece.SentencePieceProcessor(model_proto=proto.getvalue())
    vocabulary = [(trained.id_to_piece(i), trained.get_score(i)) for i in range(len(trained))]
    tokenizer = transformers.T5Tokenizer(vocab=vocabulary, extra_ids=2)
    config = getattr(transformers, f"{family}Config")(
        vocab_size=len(tokenizer),
        d_model=32,
        d_kv=8,
        d_ff=64,
        num_layers=1,
        num_decoder_layers=1,
        num_heads=4,
        decoder_start_token_id=0,
    )
    torch.manual_seed(0)
    getattr(transformers, f"{family}ForConditionalGeneration")(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tiny_t5(tmp_path_factory, english):
    texts = [*english.bodies, *(text for own in english.references for text in own)]
    alphabet = "abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789 <_>/'.,:!"
    return _save_tiny_t5(tmp_path_factory.mktemp("t5"), [*texts, alphabet], 150, "T5")


@pytest.fixture(scope="session")
def tiny_mt5(tmp_path_factory, telugu):
    texts = [*telugu.bodies, *telugu.headlines]
    return _save_tiny_t5(tmp_path_factory.mktemp("mt5"), texts, 400, "MT5")


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory, english):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = "abcdefghijklmnopqrstuvwxyz."
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "mayor", "schools", "train"]
    tokens += [*letters, *(f"##{letter}" for letter in letters)]
    folder = tmp_path_factory.mktemp("bert")
    BertTokenizer(vocab={token: i for i, token in enumerate(tokens)}).save_pretrained(folder)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=24,
        num_hidden_layers=2,
        num_attention_heads=6,
        intermediate_size=32,
        max_position_embeddings=160,
        initializer_range=0.3,
    )
    torch.manual_seed(0)
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tiny_deberta(tmp_path_factory):
    import torch
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification, DebertaV2Tokenizer

    folder = tmp_path_factory.mktemp("deberta")
    pieces = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]", "▁", ".", *string.ascii_letters]
    DebertaV2Tokenizer(vocab=[(piece, -1.0) for piece in pieces]).save_pretrained(folder)
    config = DebertaV2Config(
        vocab_size=len(pieces),
        hidden_size=24,
        pooler_hidden_size=24,
        num_hidden_layers=3,
        num_attention_heads=3,
        intermediate_size=32,
        initializer_range=0.3,
        relative_attention=True,
        position_buckets=256,
        position_biased_input=False,
        pos_att_type=["p2c", "c2p"],
        share_att_key=True,
        norm_rel_ebd="layer_norm",
        id2label=dict(enumerate(["entailment", "neutral", "contradiction"])),
        label2id={"entailment": 0, "neutral": 1, "contradiction": 2},
    )
    torch.manual_seed(0)
    DebertaV2ForSequenceClassification(config).half().save_pretrained(folder)
    return str(folder)


@pytest.fixture
def graph(tmp_path_factory):
    links = "floods is_a disaster,storms is_a disaster,disaster causes damage,mayor synonym leader"
    links += ",school synonym academy,train is_a vehicle,farmer is_a worker,relief synonym aid"
    path = tmp_path_factory.mktemp("graph") / "graph.tsv"
    path.write_text(links.replace(" ", "\t").replace(",", "\n"))
    return path


@pytest.fixture(scope="session")
def tiny_adapter(tiny_bert):
    """An untrained tagger's, for the tiny BERT."""
    from headsel.neural.backbone.adapter import Adapter
    from headsel.neural.tagger.bundled import Shape
    from headsel.neural.tagger.network import Network

    return Network(Adapter(Shape(tiny_bert, 2, 0, 4), {}), "cpu").adapter()


@pytest.fixture
def on_embedding():
    """on_embedding(hook) has hook(ids, vectors) called as a learning model looks up its tokens."""
    import torch

    def register(hook):
        def call(module, given, vectors):
            is_tokens = isinstance(module, torch.nn.Embedding) and module.num_embeddings > 100
            return hook(given[0], vectors) if is_tokens and vectors.requires_grad else None

        stack.enter_context(torch.nn.modules.module.register_module_forward_hook(call))

    with ExitStack() as stack:
        yield register


@pytest.fixture(scope="session")
def fit(tiny_t5, english):
    """fit(folder, **options) trains the tiny T5. Options are settings, or arguments of `train`."""
    from headsel.neural import Settings, train

    def run(folder, corpus=english, dev=None, resume=False, progress=None, **options):
        place = {name: options.pop(name) for name in ("device", "precision") if name in options}
        defaults = {"checkpoint": tiny_t5, "steps": 2, "batch_size": 4, "learning_rate": 3e-3}
        settings = Settings(**defaults | options)
        place = {"device": "cpu", "precision": "float32"} | place
        return train(corpus, folder, settings, dev=dev, resume=resume, progress=progress, **place)

    return run


@pytest.fixture(scope="session")
def memorise(fit):
    """`fit`, long enough to learn one article. The rate falls, so no lucky last step decides."""
    steps = {"steps": 50, "save_steps": 50, "dropout": "off"}
    return partial(fit, learning_rate=0.02, schedule="linear", **steps)


@pytest.fixture(scope="session")
def trained(tmp_path_factory, fit):
    """The folder of a briefly trained divhsk model."""
    folder = tmp_path_factory.mktemp("divhsk")
    fit(folder, steps=12, target_tokens=24)
    return folder


@pytest.fixture(scope="session")
def weight_gap():
    """The largest difference between the weights that two folders hold."""
    from safetensors.torch import load_file

    def gap(one, other):
        one, other = (load_file(folder / "model.safetensors") for folder in (one, other))
        assert one.keys() == other.keys()
        return max((one[name] - other[name]).abs().max().item() for name in one)

    return gap

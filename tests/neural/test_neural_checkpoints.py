"""What real checkpoints and tokenizers do to a headline, on tiny copies of them."""

import os

import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from headsel import HeadselError, load_corpus
from headsel.corpora import Corpus
from headsel.neural import HeadlineGenerator
from headsel.neural.backbone.pretrained import load_seq2seq
from headsel.neural.divhsk.tokenizer import check_round_trip, decode, fit_tokenizer, with_markers

JOINED = "బస్\u200cలో మిర్చి"


@pytest.fixture(scope="module")
def marking(tiny_mt5):
    model, tokenizer = load_seq2seq(tiny_mt5)
    fit_tokenizer(model, tokenizer, "te", [JOINED, "ర\u200dర"], separator=True)
    return tokenizer


@given(st.lists(st.from_regex("(ధర|లో|స్)+([\u200c\u200d](లో)?)?", fullmatch=True), max_size=4))
def test_joiners_come_back_where_they_were(marking, words):
    text = " ".join(words)
    assert decode(marking, marking(with_markers(marking, [text]))["input_ids"]) == [text]


@pytest.mark.slow
def test_a_model_writes_a_joiner(memorise, tiny_mt5, telugu, tmp_path):
    one = Corpus(bodies=[telugu.bodies[0][:80]], headlines=[JOINED])
    memorise(tmp_path, one, checkpoint=tiny_mt5, system="t5-dsa")
    assert HeadlineGenerator.load(tmp_path, top_k=1).generate(one.bodies)[0][0].text == JOINED


@pytest.mark.slow
def test_real_headlines_survive_a_real_sentencepiece_vocabulary(data, tiny_mt5, caplog):
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-base")
    except OSError as error:
        (pytest.fail if os.environ.get("HEADSEL_REQUIRE_ALL") else pytest.skip)(str(error))
    headlines = load_corpus("telugu").headlines
    with pytest.raises(HeadselError, match=r"changes the words of \d\d of 456 headlines"):
        check_round_trip(tokenizer, headlines, "another")
    fit_tokenizer(load_seq2seq(tiny_mt5)[0], tokenizer, "te", headlines, separator=False)
    check_round_trip(tokenizer, headlines, "another")
    assert "changes the words" not in caplog.text


@pytest.mark.slow
def test_a_tokenizer_that_damages_headlines_is_refused_before_step_one(
    fit, tiny_mt5, telugu, tmp_path
):
    corpus = Corpus(
        bodies=telugu.bodies[:2], headlines=[f"{own} ఋ" for own in telugu.headlines[:2]]
    )
    with pytest.raises(HeadselError, match="changes the words of 2 of 2 headlines"):
        fit(tmp_path / "out", corpus, checkpoint=tiny_mt5)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_new_token_leaves_an_untied_output_layer_as_it_was(fit, tiny_t5, tmp_path):
    model, tokenizer = load_seq2seq(tiny_t5)
    model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.lm_head.weight))
    model.save_pretrained(tmp_path / "untied")
    tokenizer.save_pretrained(tmp_path / "untied")
    fit(tmp_path / "out", checkpoint=str(tmp_path / "untied"), learning_rate=0)
    grown = HeadlineGenerator.load(tmp_path / "out", device="cpu").model
    assert torch.equal(grown.lm_head.weight[:-1], model.lm_head.weight)
    assert torch.equal(grown.shared.weight[:-1], model.shared.weight)


def tiny_mbart(folder, tokenizer):
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 32}
    config = transformers.MBartConfig(
        vocab_size=len(tokenizer),
        d_model=32,
        max_position_embeddings=512,
        decoder_start_token_id=2,
        **{f"{half}_{name}": n for half in ("encoder", "decoder") for name, n in sizes.items()},
    )
    torch.manual_seed(0)
    transformers.MBartForConditionalGeneration(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("kind", ["MBartTokenizer", "MBart50Tokenizer"])
@pytest.mark.slow
def test_mbart_gets_its_languages_tag_and_starts_as_it_was_trained(kind, memorise, tmp_path):
    corpus = Corpus(bodies=["बारिश से शहर बंद"], headlines=["शहर बंद"])
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *sorted(set(corpus.bodies[0]) - {" "})]
    tokenizer = getattr(transformers, kind)(vocab=[(piece, -1.0) for piece in pieces])
    checkpoint = tiny_mbart(tmp_path / "mbart", tokenizer)
    memorise(tmp_path / "out", corpus, checkpoint=checkpoint, system="t5-dsa")
    generator = HeadlineGenerator.load(tmp_path / "out", top_k=1)
    assert "hi_IN" in generator.tokenizer(text_target="शहर").tokens()
    assert generator.generate(corpus.bodies)[0][0].text == "शहर बंद"
    with pytest.raises(HeadselError, match=r"no tag for this language \(kn\)"):
        memorise(tmp_path / "kn", corpus, checkpoint=checkpoint, language="kn")


@pytest.mark.slow
def test_a_checkpoint_like_indicbart_is_refused(fit, telugu, tmp_path):
    pieces = ["<pad>", "<unk>", "[CLS]", "[SEP]", "[MASK]", "▁", *set("".join(telugu.bodies))]
    tokenizer = transformers.AlbertTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    with pytest.raises(HeadselError, match="expects language tags"):
        fit(tmp_path / "out", telugu, checkpoint=tiny_mbart(tmp_path / "indic", tokenizer))

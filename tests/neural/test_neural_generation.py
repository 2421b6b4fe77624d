import pytest
import torch
import transformers

from headsel import HeadselError
from headsel.corpora import Corpus
from headsel.neural import HeadlineGenerator, Settings
from headsel.neural.divhsk.decoding import Sampler


def texts(folder, bodies, **changes):
    found = HeadlineGenerator.load(folder, device="cpu", **changes).generate(bodies)
    return [[headline.text for headline in own] for own in found]


def script(generator, tokens):
    """Make the model want to write exactly these tokens, each time that it writes."""
    ids = generator.tokenizer.convert_tokens_to_ids([*tokens, "</s>"])

    def insist(module, arguments, output):
        step = output.past_key_values.get_seq_length() - 1
        output.logits[..., ids[min(step, len(tokens))]] += 1000

    generator.model.register_forward_hook(insist)


def test_a_seed_repeats_in_any_batch_and_another_differs(trained, english):
    bodies = english.bodies[:3]
    together = texts(trained, bodies, seed=1)
    assert [len(set(own)) for own in together] == [3, 3, 3]
    assert texts(trained, bodies[::-1], seed=1) == together[::-1]
    assert texts(trained, bodies[1:2], seed=1) == together[1:2]
    assert texts(trained, bodies, seed=2) != together


def test_headlines_share_a_theme_and_differ_in_a_general_keyword(trained, english):
    [headlines] = HeadlineGenerator.load(trained).generate(english.bodies[:1])
    assert len({headline.keywords[:2] for headline in headlines}) == 1
    assert len({headline.keywords[2] for headline in headlines}) == 3


def test_articles_without_words_get_no_headlines(trained, english):
    found = texts(trained, ["", english.bodies[0], "!!!", english.bodies[0]])
    assert [len(own) for own in found] == [0, 3, 0, 3]
    assert texts(trained, []) == []


@pytest.mark.slow
def test_a_thirty_token_headline_comes_back_whole(memorise, tiny_t5, tmp_path):
    headline = "ABCDEFGHIJKLMNOPQRSTUVWXYZ123"  # a token each, after one for the opening space
    assert len(transformers.AutoTokenizer.from_pretrained(tiny_t5).tokenize(headline)) == 30
    corpus = Corpus(bodies=["Schools were closed."], headlines=[headline])
    memorise(tmp_path, corpus, system="t5-dsa")
    assert texts(tmp_path, corpus.bodies, top_k=1) == [[headline] * 3]


def test_articles_over_the_source_limit_are_counted(trained, english, caplog):
    texts(trained, [english.bodies[0] * 9, *english.bodies[:2]])
    assert "1 of 3 articles were cut to fit 128 tokens" in caplog.text


@pytest.mark.parametrize(
    "wanted", [["<extra_id_0>"], list("<extra_id_0>"), ["<unk>"], ["[SEP]"], ["<pad>"]]
)
@pytest.mark.parametrize("beams", [0, 3])
def test_reserved_tokens_are_never_shown(wanted, beams, trained):
    generator = HeadlineGenerator.load(trained, device="cpu", beams=beams)
    script(generator, ["Q", *wanted, "Z"])
    [headlines] = generator.generate(["Schools were closed."])
    assert all(own.text.startswith("Q") for own in headlines[: 1 if beams else 3])
    for headline in headlines:
        assert "".join(wanted) not in headline.text
        assert "<extra_id_0>" not in headline.text


@pytest.mark.parametrize(
    "wanted", [[], ["▁"] * 30, ["▁", "."], list("<extra_id_0>"), list("<unk>")]
)
@pytest.mark.parametrize("decoding", [{}, {"top_k": 1}, {"beams": 1}, {"beams": 5}])
def test_no_headline_is_empty_whatever_the_model_wants(wanted, decoding, tiny_t5):
    generator = HeadlineGenerator.load(tiny_t5, device="cpu", target_tokens=14, **decoding)
    script(generator, wanted)
    [headlines] = generator.generate(["Schools were closed."])
    assert [any(map(str.isalnum, own.text)) for own in headlines] == [True] * 3
    assert "beams" not in decoding or len(set(headlines)) == 3


def test_beams_that_read_alike_give_way_to_different_headlines(tiny_t5):
    generator = HeadlineGenerator.load(tiny_t5, device="cpu", target_tokens=6, beams=3)
    liked = generator.tokenizer.convert_tokens_to_ids(["▁", "</s>"])

    def only_spaces(module, arguments, logits):
        logits[..., liked] = 1000

    generator.model.lm_head.register_forward_hook(only_spaces)
    assert len({own.text for own in generator.generate(["Schools closed."])[0]} - {""}) == 3


@pytest.mark.parametrize("system", ["divhsk", "t5-dsa", "mixd"])
@pytest.mark.slow
def test_beams_differ_and_are_the_same_in_any_batch(system, fit, english, tmp_path):
    fit(tmp_path, system=system, steps=12, target_tokens=12)
    bodies = [*english.bodies[:2], "Trains"]
    together = texts(tmp_path, bodies, beams=4)
    assert [len(set(own)) for own in together] == [3, 3, 3]
    assert [texts(tmp_path, [body], beams=4, seed=1)[0] for body in bodies] == together
    assert texts(tmp_path, bodies, beams=4, generate_batch_size=1) == together


@pytest.mark.slow
def test_without_keywords_the_headlines_are_transformers_best_beams(memorise, english, tmp_path):
    generator = memorise(tmp_path, english.take([0]), system="t5-avg")
    source = generator.tokenizer(english.bodies[0], return_tensors="pt")
    ids = generator.model.generate(**source, num_beams=5, num_return_sequences=3, max_new_tokens=32)
    expected = generator.tokenizer.batch_decode(ids, skip_special_tokens=True)
    assert texts(tmp_path, english.bodies[:1], beams=5) == [expected]


def test_the_sampler_draws_what_transformers_top_k_and_top_p_allow():
    scores = torch.randn(1, 30, generator=torch.Generator().manual_seed(0)) * 2
    expected = scores
    for warper in (
        transformers.TemperatureLogitsWarper(0.8),
        transformers.TopKLogitsWarper(8),
        transformers.TopPLogitsWarper(0.9),
    ):
        expected = warper(None, expected)
    settings = Settings(top_k=8, top_p=0.9, temperature=0.8)
    sampler, rows = Sampler(range(2000), settings), scores.expand(2000, -1)
    drawn = torch.cat([sampler(None, rows).argmax(dim=1) for _ in range(50)])
    shares, chances = drawn.bincount(minlength=30) / len(drawn), expected.softmax(dim=1)[0]
    torch.testing.assert_close(shares, chances, atol=5e-3, rtol=0)  # three standard errors
    assert torch.equal(shares > 0, chances > 0)
    assert 1 < shares.count_nonzero() < 8


def test_an_untrained_checkpoint_writes_without_keywords(tiny_t5, caplog):
    [headlines] = HeadlineGenerator.load(tiny_t5, target_tokens=4).generate(["Schools closed."])
    assert [headline.keywords for headline in headlines] == [(), (), ()]
    assert "not trained by headsel" in caplog.text


def test_unreadable_articles_are_refused(trained, telugu):
    with pytest.raises(HeadselError, match="cannot read these articles"):
        texts(trained, telugu.bodies)


@pytest.mark.slow
def test_bart_trains_and_its_own_decoding_settings_are_overruled(memorise, tmp_path):
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", *"abcdefghijklmnopqrstuvwxyz"]
    vocabulary = {piece: i for i, piece in enumerate(pieces)}
    transformers.BartTokenizer(vocab=vocabulary, merges=[]).save_pretrained(tmp_path / "bart")
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 32}
    config = transformers.BartConfig(
        vocab_size=len(pieces),
        d_model=32,
        max_position_embeddings=128,
        **{f"{half}_{name}": n for half in ("encoder", "decoder") for name, n in sizes.items()},
    )
    torch.manual_seed(0)
    model = transformers.BartForConditionalGeneration(config)
    model.generation_config.update(num_beams=4, min_length=20, max_length=60, forced_bos_token_id=0)
    model.save_pretrained(tmp_path / "bart")
    corpus = Corpus(bodies=["heavy rain shut city schools"], headlines=["wet day"])
    memorise(tmp_path / "out", corpus, checkpoint=str(tmp_path / "bart"))
    assert texts(tmp_path / "out", corpus.bodies, top_k=1) == [["wet day"] * 3]
    assert texts(tmp_path / "out", corpus.bodies, beams=3)[0][0] == "wet day"
    silent = HeadlineGenerator.load(tmp_path / "out", target_tokens=3)
    script(silent, [])
    assert all(own.text for own in silent.generate(corpus.bodies)[0])

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from headsel import HeadlineSelector, HeadselError
from headsel.neural import KeySelect, Keywords, Settings
from headsel.neural.divhsk.keywords.attention import AttentionReader, received_attention
from headsel.neural.divhsk.keywords.guide import guided
from headsel.neural.divhsk.keywords.picking import from_attention
from headsel.scorers import Attention
from headsel.text import Analyzer
from headsel.text.words import find_words


def every_word(keywords):
    return [*keywords.theme, *(word for words in keywords.general for word in words)]


def by_piece(reader, bodies):
    """Articles × heads × pieces, as if each piece were a word."""
    _, batch = reader.splitter.words(bodies)
    batch["shares"] = torch.eye(batch["pieces"].shape[1])
    return received_attention(reader.encoder, batch).detach().numpy()


def test_the_theme_is_common_to_all_clusters_and_general_words_belong_to_one():
    attention = np.array(
        [
            # a  b  c   d  e  f  g
            [5, 6, 30, 4, 0, 0, 0],
            [5, 6, 30, 0, 4, 0, 0],
            [5, 6, 0, 0, 0, 3, 4],
        ]
    )
    assert from_attention("abcdefg", attention, Settings(per_head=4)) == Keywords(
        theme=("b", "a"), general=(("d",), ("e",), ("g",))
    )


def test_too_few_common_or_exclusive_words_are_filled_from_the_clusters():
    disjoint = np.array([[9, 1, 0, 0, 0, 0], [0, 0, 8, 2, 0, 0], [0, 0, 0, 0, 7, 3]])
    assert from_attention("abcdef", disjoint, Settings(per_head=2)) == Keywords(
        (), (("a", "b"), ("c", "d"), ("e", "f"))
    )
    assert from_attention("abcdef", disjoint, Settings(per_head=2, short_theme="same")) == Keywords(
        ("a", "c"), (("b",), ("d",), ("e",))
    )
    one_common = np.array([[5, 9, 1, 0, 0], [5, 0, 0, 8, 2]])
    assert from_attention("abcde", one_common, Settings(clusters=2, per_head=3)) == Keywords(
        ("a",), (("b", "c"), ("d", "e"))
    )
    alike = np.ones((3, 6))
    assert from_attention("abcdef", alike, Settings()) == Keywords(
        ("a", "b"), (("c",), ("d",), ("e",))
    )


def test_a_guides_best_words_are_the_theme_and_the_next_are_dealt_in_turn(english):
    lead = HeadlineSelector("lead", Analyzer(preprocess=False)).fit(
        english.bodies, english.headlines
    )
    body = "rain and floods hit city trains schools mayor farmers roads"
    assert guided(lead, [body], Settings(language="en", clusters=2, keywords=4)) == [
        Keywords(("rain", "floods"), (("hit", "trains"), ("city", "schools")))
    ]


def test_eight_heads_make_clusters_of_three_three_and_two():
    found = from_attention("abcdefgh", np.eye(8), Settings(per_head=1, keywords=8, theme=0))
    assert ["".join(words) for words in found.general] == ["abc", "def", "gh"]


@given(st.integers(0, 15), st.integers(1, 6), st.integers(1, 8), st.integers(0, 3), st.integers(0))
def test_no_keyword_is_given_twice(words, clusters, per_head, theme, seed):
    attention = np.random.default_rng(seed).integers(0, 4, (6, words))
    settings = Settings(clusters=clusters, per_head=per_head, keywords=3, theme=theme)
    found = from_attention([f"w{i}" for i in range(words)], attention, settings)
    assert len(set(every_word(found))) == len(every_word(found))
    assert len(found.general) == clusters
    assert len(found.theme) <= theme
    assert all(len(own) <= 3 - len(found.theme) for own in found.general)


@pytest.mark.parametrize("model", ["tiny_t5", "tiny_bert"])
def test_a_padded_batch_has_real_attention_none_for_padding_and_the_same_keywords(
    model, request, english
):
    name = request.getfixturevalue(model)
    bodies = ["Storms closed the schools.", *english.bodies[:3]]
    reader = AttentionReader.load(name, "cpu")
    rows, received = reader.tokenizer(bodies)["input_ids"], by_piece(reader, bodies)
    assert len(rows[0]) < received.shape[2]
    for body, row, values in zip(bodies, rows, received, strict=True):
        assert values[:, : len(row)].sum(axis=1) == pytest.approx(1, abs=1e-5)
        assert values[:, : len(row)].std() > 1e-3
        assert not values[:, len(row) :].any()
        assert values[:, : len(row)] == pytest.approx(by_piece(reader, [body])[0], abs=1e-6)
    keyselect = KeySelect(name, device="cpu")
    assert keyselect.select(bodies) == [keyselect.select([body])[0] for body in bodies]


def test_a_words_attention_is_the_sum_over_its_pieces_in_the_last_layer(tiny_bert):
    text = "Trains. mayor trains trains"
    model = transformers.AutoModel.from_pretrained(tiny_bert, attn_implementation="eager")
    batch = transformers.AutoTokenizer.from_pretrained(tiny_bert)(text, return_tensors="pt")
    assert " ".join(batch.tokens()) == "[CLS] train ##s . mayor train ##s train ##s [SEP]"
    with torch.no_grad():
        received = model(**batch, output_attentions=True).attentions[-1][0].mean(dim=1).numpy()
    [found] = AttentionReader.load(tiny_bert, "cpu").read([text])
    assert found.words == ["trains", "mayor"]
    assert found.values[:, 0] == pytest.approx(received[:, [1, 2, 5, 6, 7, 8]].sum(1), abs=1e-6)
    assert found.values[:, 1] == pytest.approx(received[:, 4], abs=1e-6)


def test_telugu_keywords_are_whole_words_as_spelled_and_no_stop_words(tiny_mt5, telugu):
    found = KeySelect(tiny_mt5, keywords=5, theme=3, clusters=2).select(telugu.bodies)
    for body, keywords in zip(telugu.bodies, found, strict=True):
        content = {token.word for token in Analyzer().analyze(body) if not token.stop}
        assert set(every_word(keywords)) <= content
        assert [len(keywords.theme + own) for own in keywords.general] == [5, 5]


def test_a_tokenizer_without_offsets_works(tmp_path, telugu):
    config = transformers.T5Config(vocab_size=384, d_model=16, d_ff=16, num_layers=1, num_heads=4)
    transformers.T5ForConditionalGeneration(config).save_pretrained(tmp_path)
    transformers.ByT5Tokenizer().save_pretrained(tmp_path)
    reader, text = AttentionReader.load(str(tmp_path), "cpu"), "రైతులకు భారీ ఊరట"
    [found] = reader.read([text])
    received = by_piece(reader, [text])[0]
    assert found.words == text.split()
    assert found.values[:, 0] == pytest.approx(received[:, : len("రైతులకు".encode())].sum(axis=1))
    assert found.values.sum(axis=1) == pytest.approx(received[:, :-1].sum(axis=1))


def test_articles_without_content_words_get_no_keywords(tiny_t5):
    bodies = ["", "!!!", "🙂 \ud83d", "the of and", "</s> <extra_id_0>"]
    assert KeySelect(tiny_t5).select(bodies) == [Keywords((), ((), (), ()))] * 5


def test_an_article_longer_than_the_models_positions_is_cut_and_counted(tiny_bert, caplog):
    [long, _] = KeySelect(tiny_bert).select(["mayor " * 200 + "floods", "schools"])
    assert every_word(long) == ["mayor"]
    assert "1 of 2 articles were cut to fit 160 tokens" in caplog.text


def test_loading_an_encoder_writes_nothing_off_a_terminal(tiny_bert, capsys):
    transformers.logging.enable_progress_bar()
    AttentionReader.load(tiny_bert, "cpu")
    assert capsys.readouterr() == ("", "")
    assert transformers.logging.is_progress_bar_enabled()


def test_mistakes_are_named(tiny_t5, telugu, tmp_path):
    with pytest.raises(HeadselError, match=r"\d\d% of their tokens .* FacebookAI/xlm-roberta-base"):
        KeySelect(tiny_t5).select(telugu.bodies)
    with pytest.raises(HeadselError, match="4 attention heads, too few for 5 clusters"):
        KeySelect(tiny_t5, clusters=5).select(["Rain"])
    with pytest.raises(HeadselError, match="list of texts"):
        KeySelect(tiny_t5).select("Rain")
    with pytest.raises(HeadselError, match="Cannot load"):
        KeySelect(str(tmp_path)).select(["Rain"])


def test_one_unreadable_article_among_many_gets_a_notice(tiny_t5, english, caplog):
    KeySelect(tiny_t5).select([*english.bodies, "రైతులకు భారీ ఊరట"])
    assert "vocabulary of 1 of 13 articles" in caplog.text


def test_the_scorer_ranks_words_by_mean_attention_in_any_batch(tiny_mt5, telugu):
    selector = HeadlineSelector(Attention(tiny_mt5, device="cpu"), Analyzer(preprocess=False))
    selector.fit(telugu.bodies[:4], telugu.headlines[:4])
    body = telugu.bodies[5]
    [attention] = AttentionReader.load(tiny_mt5, "cpu").read([body])
    expected = sorted(zip(attention.values.mean(axis=0), attention.words, strict=True))[:-6:-1]
    [alone] = selector.select([body], k=5)
    assert [item.word for item in alone] == [word for _, word in expected]
    assert [item.score for item in alone] == pytest.approx([score for score, _ in expected])
    assert selector.select(["", body, "!!!"], k=5) == [[], alone, []]
    assert selector.select([""]) == [[]]
    assert {item.word for item in alone} <= {word for word, _, _ in find_words(body)}


def test_the_scorer_adds_up_the_forms_of_a_stem(tiny_t5, english):
    selector = HeadlineSelector(Attention(tiny_t5)).fit(english.bodies, english.headlines)
    [attention] = AttentionReader.load(tiny_t5).read(["the floods flood"])
    [[item]] = selector.select(["the floods flood"], k=3)
    assert item.score == pytest.approx(attention.values[:, 1:].mean(axis=0).sum())

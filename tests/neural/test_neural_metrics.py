import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer, T5EncoderModel

from headsel import HeadselError
from headsel.evaluation import score_headlines
from headsel.neural import BartScore, BertScore

RAIN, TRAINS = "heavy rain shuts schools across the city", "trains run late after a wet night"


def test_bertscore_matches_a_plain_version_and_takes_the_best_reference(tiny_bert):
    model, tokenizer = (
        AutoModel.from_pretrained(tiny_bert),
        AutoTokenizer.from_pretrained(tiny_bert),
    )
    one, other = (
        model(**tokenizer(text, return_tensors="pt"), output_hidden_states=True).hidden_states[1][0]
        for text in ("the mayor", RAIN)
    )
    precision, recall = (
        sum(max(torch.cosine_similarity(a, b, 0) for b in theirs) for a in own[1:-1]).item()
        / (len(own) - 2)
        for own, theirs in ((one, other), (other, one))
    )
    scorer = BertScore(tiny_bert, layer=1)
    assert scorer(["the mayor", RAIN, ""], [RAIN] * 3) == pytest.approx(
        [2 * precision * recall / (precision + recall), 1, 0], abs=1e-5
    )
    scores = score_headlines(
        [[RAIN, "the mayor"], [TRAINS]], [[RAIN, RAIN], [RAIN, TRAINS]], bertscore=scorer
    )
    by_position = [1, 2 * precision * recall / (precision + recall)]
    assert [row["bertscore"] for row in scores["positions"]] == pytest.approx(by_position, abs=1e-5)
    with pytest.raises(HeadselError, match="no layer 3"):
        BertScore(tiny_bert, layer=3)


@pytest.mark.parametrize(
    ("name", "layer"), [("roberta-base", 10), ("t5-base", 11), ("mt5-small", 8), ("mine", 9)]
)
def test_bertscore_reads_the_layer_that_its_authors_chose(tiny_bert, tmp_path, name, layer):
    config = AutoConfig.from_pretrained(tiny_bert, num_hidden_layers=12)
    AutoModel.from_config(config).save_pretrained(tmp_path / name)
    AutoTokenizer.from_pretrained(tiny_bert).save_pretrained(tmp_path / name)
    usual, same, other = (
        BertScore(str(tmp_path / name), layer=n)([TRAINS], [RAIN]) for n in (None, layer, layer - 1)
    )
    assert usual == same != other


def test_bertscore_reads_t5_as_its_authors_do(tiny_t5):
    """They drop the later layers but keep the final norm, and count the closing </s>."""
    model, tokenizer = (
        T5EncoderModel.from_pretrained(tiny_t5),
        AutoTokenizer.from_pretrained(tiny_t5),
    )
    del model.encoder.block[1:]
    one, other = (model(**tokenizer(text, return_tensors="pt"))[0][0] for text in (TRAINS, RAIN))
    cosines = torch.cosine_similarity(one[:, None], other[None], dim=2)
    precision, recall = (cosines.amax(dim=side).mean().item() for side in (1, 0))
    assert BertScore(tiny_t5, layer=1)([f" {TRAINS} ", " "], [RAIN] * 2) == pytest.approx(
        [2 * precision * recall / (precision + recall), 0], abs=1e-5
    )


def test_a_pair_scores_alike_in_any_company_and_nearly_so_in_bfloat16(tiny_bert, tiny_t5):
    pairs = [(RAIN, TRAINS), ("floods", RAIN), (RAIN, TRAINS), (TRAINS, "the mayor"), ("", RAIN)]
    for kind, model in ((BertScore, tiny_bert), (BartScore, tiny_t5)):
        judge, rough = kind(model, batch_size=3), kind(model, precision="bfloat16")
        alone = [judge([text], [reference])[0] for text, reference in pairs]
        assert judge(*zip(*pairs, strict=True)) == pytest.approx(alone, abs=1e-4)
        assert rough(*zip(*pairs, strict=True)) == pytest.approx(alone, rel=0.05)


def test_bartscore_is_the_mean_log_probability_of_the_headline(tiny_t5):
    model = AutoModelForSeq2SeqLM.from_pretrained(tiny_t5)
    tokenizer = AutoTokenizer.from_pretrained(tiny_t5)
    pairs = [(RAIN, "floods"), ("trains late", TRAINS), ("", RAIN)]
    expected = [
        -model(**tokenizer(reference, text_target=text, return_tensors="pt")).loss.item()
        for text, reference in pairs
    ]
    assert BartScore(tiny_t5)(*zip(*pairs, strict=True)) == pytest.approx(expected, abs=1e-4)


def test_a_judge_that_cannot_read_the_references_is_refused(tiny_bert, tiny_t5):
    for scorer in (BertScore(tiny_bert), BartScore(tiny_t5)):
        with pytest.raises(HeadselError, match="cannot read these references"):
            scorer(["భారీ వర్షం"], ["నేడు ఎన్నికలు"])


def test_the_judges_ignore_zero_width_characters(tiny_bert, tiny_t5):
    joined = RAIN.replace("schools", "scho\u200col\u200bs")
    for scorer in (BertScore(tiny_bert), BartScore(tiny_t5)):
        assert scorer([joined], [joined]) == scorer([RAIN], [RAIN])

"""A test with real weights: google-t5/t5-small, 240 MB from the Hugging Face hub."""

import os

import pytest
from transformers import AutoConfig, AutoTokenizer

from headsel import HeadselError
from headsel.evaluation import score_headlines
from headsel.neural import HeadlineGenerator, KeySelect
from headsel.neural.divhsk.tokenizer import check_round_trip

NAME = "google-t5/t5-small"


@pytest.mark.slow
def test_t5_small_picks_keywords_trains_writes_and_refuses_telugu(fit, english, telugu, tmp_path):
    try:
        AutoConfig.from_pretrained(NAME)
    except OSError as error:
        stop = pytest.fail if os.environ.get("HEADSEL_REQUIRE_ALL") else pytest.skip
        stop(f"needs {NAME} from the Hugging Face hub: {error}")
    bodies = english.bodies[:2]
    keyselect = KeySelect(NAME, device="cpu")  # eight heads in three clusters
    keywords = keyselect.select(bodies)
    assert keywords == [keyselect.select([body])[0] for body in bodies]
    assert [len(keywords[0].theme), *map(len, keywords[0].general)] == [2, 1, 1, 1]

    options = {"steps": 1, "batch_size": 1, "learning_rate": 1e-4, "prefix": "summarize:"}
    fit(tmp_path / "english", checkpoint=NAME, **options)
    [headlines] = HeadlineGenerator.load(tmp_path / "english", top_k=1).generate(bodies[:1])
    assert headlines[0].keywords == keywords[0].theme + keywords[0].general[0]
    copied = score_headlines([[headline.text for headline in headlines]], [bodies[:1]])
    check_round_trip(AutoTokenizer.from_pretrained(NAME), ["Probe for 'systemic' bias"], "another")
    assert copied["mean"]["rouge_l"] > 0.3  # real weights write about the article

    with pytest.raises(HeadselError, match=r"\d\d% of their tokens are unknown.*google/mt5-small"):
        fit(tmp_path / "telugu", telugu, checkpoint=NAME, **options)

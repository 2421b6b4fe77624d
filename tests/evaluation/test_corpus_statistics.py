import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel.corpora import Corpus
from headsel.experiment import corpus_statistics


def test_a_worked_example():
    corpus = Corpus(
        bodies=["భారీ వర్షం పడింది. రైళ్లు ఆగాయి.", "Heat rises"],
        headlines=["భారీ వర్షం", "HEAT"],
        references=[("భారీ వర్షం", "రైళ్లు రద్దు"), ("HEAT",)],
        parts=["train", "test"],
    )
    assert corpus_statistics(corpus).rows == [
        ("train", 1, 2, 5, 2, 2, 5, 4, 1 / 4, 1 / 2),
        ("test", 1, 1, 2, 1, 1, 2, 1, 0, None),
        ("all", 2, 1.5, 3.5, 1.5, 5 / 3, 7, 5, 1 / 5, 1 / 2),
    ]


@given(st.lists(st.sampled_from(["వర్షం", "ఎండ", "rain"]), min_size=2))
def test_a_slice_of_the_body_is_never_novel(words):
    rows = [{"headline": " ".join(words[-2:]), "body": " ".join(words)}]
    (part,) = corpus_statistics(rows).rows
    assert (part.novel_words, part.novel_bigrams, part.body_words) == (0, 0, len(words))


@pytest.mark.parametrize("output_format", ["table", "json", "csv", "markdown", "latex"])
def test_the_command(cli, tmp_path, output_format):
    (tmp_path / "a.json").write_text(json.dumps([{"hed": "Rain", "body": "Rain fell."}]))
    options = "--format", output_format, "--headline-column", "hed"
    assert "novel" in cli("corpora", "--stats", tmp_path / "a.json", *options).stdout
    assert "need --stats" in cli("corpora", *options).stderr

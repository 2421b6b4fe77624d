"""Agreement on real news with a separate, rough build of the same formulas."""

import pytest

from headsel import compare

NAMES = ["lead", "tfidf", "bwm", "nb", "nn", "rir", "lm-literal", "lm"]
# Each scorer's exact F1 with no preprocessing, then the ceiling.
REFERENCE = {
    ("telugu", None, 7): [0.092, 0.165, 0.121, 0.075, 0.068, 0.060, 0.149, 0.166, 0.687],
    ("telugu", 5, 7): [0.096, 0.153, 0.120, 0.079, 0.064, 0.056, 0.141, 0.160, 0.665],
    ("tamil", None, 7): [0.188, 0.211, 0.149, 0.082, 0.060, 0.052, 0.202, 0.215, 0.719],
    ("telugu-translated", None, 9): [0.180, 0.139, 0.172, 0.110, 0.082, 0.069, 0.134, 0.197, 0.564],
}


@pytest.mark.parametrize(("name", "folds", "k"), REFERENCE)
def test_before_is_close_to_the_reference(data, name, folds, k):
    files = [data / name / f"{part}.jsonl.gz" for part in ("train", "test")]
    result = compare(*([name] if name == "telugu" else files), scorers=NAMES, folds=folds, k=k)
    found = [*(row.f1 for row in result.rows[::2]), result.ceiling["before"].f1]
    assert found == pytest.approx(REFERENCE[name, folds, k], abs=0.015)
    if name == "telugu-translated":
        assert len(result.near_copies) == 15


@pytest.mark.parametrize("scorer", ["tfidf", "lm"])
def test_preprocessing_raises_f1_and_keeps_exact_f1(data, scorer):
    before, after = compare("telugu", scorers=[scorer], folds=5).rows
    assert after.f1 > before.f1
    assert after.exact_f1 >= before.exact_f1

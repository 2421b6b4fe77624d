"""Our figures on real news, and their agreement with a separate build of the same formulas."""

import pytest

from headsel import compare
from headsel.scorers import LanguageModel, LiteralLanguageModel

NAMES = ["lead", "tfidf", "bwm", "nb", "nn", "rir", "lm-literal", "lm"]
# The separate build has fixed settings.
SCORERS = [*NAMES[:-2], LiteralLanguageModel(iterations=4), LanguageModel(alpha=8)]
# Each scorer's exact F1 with no preprocessing, then the ceiling.
REFERENCE = {
    ("telugu", None, 7): [0.092, 0.165, 0.121, 0.075, 0.068, 0.060, 0.149, 0.166, 0.687],
    ("telugu", 5, 7): [0.096, 0.153, 0.120, 0.079, 0.064, 0.056, 0.141, 0.160, 0.665],
    ("tamil", None, 7): [0.188, 0.211, 0.149, 0.082, 0.060, 0.052, 0.202, 0.215, 0.719],
    ("telugu-translated", None, 9): [0.180, 0.139, 0.172, 0.110, 0.082, 0.069, 0.134, 0.197, 0.564],
}
OURS = [
    [0.0925, 0.1678, 0.1232, 0.0749, 0.0770, 0.0632, 0.1505, 0.1666, 0.6875],
    [0.0955, 0.1537, 0.1201, 0.0826, 0.0722, 0.0601, 0.1409, 0.1608, 0.6655],
    [0.1874, 0.2122, 0.1496, 0.0830, 0.0694, 0.0517, 0.2005, 0.2154, 0.7187],
    [0.1796, 0.1399, 0.1710, 0.1112, 0.0906, 0.0703, 0.1328, 0.1951, 0.5632],
]


@pytest.mark.slow
@pytest.mark.parametrize(("setup", "ours"), list(zip(REFERENCE, OURS, strict=True)))
def test_before_is_as_published_and_close_to_the_reference(data, setup, ours):
    name, folds, k = setup
    files = [data / name / f"{part}.jsonl.gz" for part in ("train", "test")]
    result = compare(*([name] if name == "telugu" else files), scorers=SCORERS, folds=folds, k=k)
    found = [*(row.f1 for row in result.rows[::2]), result.ceiling["before"].f1]
    assert found == pytest.approx(ours, abs=0.0001)
    for row, figure, reference in zip([*NAMES, "ceiling"], found, REFERENCE[setup], strict=True):
        if row == "nn":  # the one method on which the builds differ, and always one way
            assert 0.007 < figure - reference < 0.010
        else:
            assert figure == pytest.approx(reference, abs=0.0045), row
    if name == "telugu-translated":
        assert len(result.near_copies) == 15


@pytest.mark.slow
@pytest.mark.parametrize("scorer", ["tfidf", "lm"])
def test_preprocessing_raises_f1_and_keeps_exact_f1(data, scorer):
    before, after = compare("telugu", scorers=[scorer], folds=5).rows
    assert after.f1 > before.f1
    assert after.exact_f1 >= before.exact_f1

"""A headline and its article that disagree, though no one sentence shows it. Model-written."""

import pytest

from headsel import HeadlineSelector


@pytest.fixture(scope="module")
def kinds():
    selector = HeadlineSelector.pretrained()
    return lambda body, headline: {f.kind for f in selector.check([body], [headline])[0]}


def test_a_no_about_something_else_excuses_no_added_one(kinds):
    body = "దాడిని మంత్రి ఖండించారు, బాధితుడిని పరామర్శించారు."
    assert "negation" in kinds(body, "బాధితుడిని పరామర్శించని మంత్రి")


def test_a_figure_in_an_address_supports_nothing(kinds):
    assert "number" in kinds("ధర రూ.20 వేలు పెరిగింది. https://example.com/35000", "ధర రూ.35000")

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from headsel.text.amounts import find_amounts


@pytest.mark.parametrize(
    ("written", "values", "unit"),
    [
        ("రూ.20 వేల", (20_000,), "rupee"),
        ("2.5 లక్షలు", (250_000,), ""),
        ("₹3,200 కోట్లు", (3.2e10,), "rupee"),
        ("రూ.లక్ష కోట్లు", (1e12,), "rupee"),
        ("2 లక్షల 50 వేలు", (250_000,), ""),
        ("10-15 లక్షలు", (1e6, 1.5e6), ""),
        ("౪౨ శాతం", (42,), "percent"),
        ("ఇరవై ఐదు", (25,), ""),
        ("மூன்று கோடி ரூபாய்", (3e7,), "rupee"),
        ("-2.5%", (-2.5,), "percent"),
        ("$5m", (5e6,), "dollar"),
        ("two hundred", (200,), ""),
    ],
)
def test_an_amount_is_whole(written, values, unit):
    text = f"ఇది {written} అని"
    [found] = find_amounts(text)
    assert (text[found.start : found.end], found.values, found.unit) == (written, values, unit)


def test_words_that_only_start_like_numbers():
    assert find_amounts("ఆరోగ్యం పదవి లక్ష్యం వేలం T20 tension") == []


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["రూ", "5", "౦", "వేల", "కోటి", "ten", *" .,-%₹²"])).map("".join))
def test_amounts_are_in_order_and_apart(text):
    bounds = [bound for amount in find_amounts(text) for bound in amount[:2]]
    assert bounds == sorted(bounds)

import pytest

from headsel.text.sounds import sounds_alike


@pytest.mark.parametrize(
    "pair",
    ["కవిత Kavitha", "బీఆర్ఎస్ BRS", "టీడీపీ TDP", "మోదీ Modi", "హైదరాబాద్ Hyderabad", "ரணில் Ranil"],
)
def test_a_name_sounds_like_its_latin_spelling(pair):
    assert sounds_alike(*pair.split())


@pytest.mark.parametrize("pair", ["కవిత Revanth", "బీజేపీ BRS", "మాట Modi", "中 文"])
def test_other_names_do_not(pair):
    assert not sounds_alike(*pair.split())

import pytest

from headsel.text.lists import cues
from headsel.text.words import folded_words

NEGATIONS = {"negation", "local_negation"}


@pytest.mark.parametrize(
    ("words", "negate"),
    [
        ("లేదు కాదు వద్దు రాదు లేవు లేరు కాదని లేదన్నారు ఉండదు చేయొద్దు కూడదు ఇవ్వబోమని లేని అందవు", True),
        ("இல்லை அல்ல முடியாது வேண்டாம் மாட்டோம் இல்லாத வரவில்லை இன்றி isn't cannot", True),
        ("నమోదు రద్దు ఐదు ముందు ఫిర్యాదు సరిహద్దు హైదరాబాద్ ఉందని లేదా అంతేకాదు వద్ద పెద్దది", False),
        ("எல்லை முல்லைத்தீவு நல்ல செல்ல note know", False),
    ],
)
def test_which_words_negate(words, negate):
    assert [word for word in folded_words(words) if bool(cues(word) & NEGATIONS) != negate] == []

"""ROUGE-L on headsel's words. The usual implementation drops every letter outside a to z."""

from headsel.text.words import folded_words


def rouge_l(prediction: str, reference: str) -> float:
    """F1 of the longest common subsequence of two texts' words; 0 if either has none.

    >>> rouge_l("2024 వర్షం", "2024 ఎన్నికలు")
    0.5
    """
    predicted, wanted = folded_words(prediction), folded_words(reference)
    longest = [0] * (len(wanted) + 1)  # for each prefix of the reference
    for word in predicted:
        diagonal = 0
        for end, other in enumerate(wanted, 1):
            length = diagonal + 1 if word == other else max(longest[end], longest[end - 1])
            diagonal, longest[end] = longest[end], length
    return 2 * longest[-1] / max(1, len(predicted) + len(wanted))

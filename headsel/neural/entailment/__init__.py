"""Whether an article bears out a headline, by an adapted natural-language-inference model."""

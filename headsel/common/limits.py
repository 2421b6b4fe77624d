"""How large an input may be. Each limit is far above real use, and anything past it is refused."""

MAX_ARTICLE_CHARACTERS = 2_000_000
MAX_HEADLINE_CHARACTERS = 1000
MAX_LINES = 250_000  # of one table row; and of a Word document's paragraphs and runs
# Of one line or table row. JSON may spend twelve characters on one, and a row has other columns.
MAX_ROW_CHARACTERS = 16 * MAX_ARTICLE_CHARACTERS
MAX_JSON_CHARACTERS = 1_000_000_000  # of a JSON document, which can only be parsed whole
MAX_EXPANDED_BYTES = 64 * 2**30  # of a compressed corpus file
MAX_MODEL_BYTES = 16 * 2**30  # of a model's arrays
# Real text and counts shrink about tenfold, so the ratio catches a bomb long before the sizes do.
MAX_EXPANSION_RATIO = 200
EXPANSION_ALLOWANCE_BYTES = 64 * 2**20  # below this size any ratio passes


def expansion_limit(stored: int, most: int) -> int:
    """How many bytes a compressed file of `stored` bytes may expand to, and never over `most`."""
    return min(most, max(EXPANSION_ALLOWANCE_BYTES, stored * MAX_EXPANSION_RATIO))

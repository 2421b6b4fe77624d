"""What a tokenizer does to users' text: reserved tokens, unknown tokens and cut texts."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from headsel.errors import HeadselError

IGNORED = -100  # the label of padding, throughout transformers
SEPARATOR = "[SEP]"
MAX_UNKNOWN_SHARE = 0.2
# mT5 does not list its sentinels as special, so they are known by their shape.
SENTINEL = r"<extra_id_\d+>"
_SURROGATE = r"[\ud800-\udfff]"  # half an emoji, from a cut JSON string: tokenizers reject it

logger = logging.getLogger(__name__)


def encode(tokenizer: Any, texts: list[str] | None, limit: int, **options: Any) -> Any:
    """Padded tensors of each text's first `limit` tokens."""
    return tokenizer(
        texts, truncation=True, max_length=limit, padding=True, return_tensors="pt", **options
    )


def labels_of(tokenizer: Any, texts: list[str], limit: int) -> Any:
    """The same for texts that a decoder is to write."""
    batch = encode(tokenizer, None, limit, text_target=texts)
    return batch["input_ids"].masked_fill(batch["attention_mask"] == 0, IGNORED)


def blank_reserved(tokenizer: Any, texts: Iterable[str]) -> list[str]:
    """Overwrite strings such as `</s>` with spaces, which keeps every offset.

    In an article they would otherwise act as control tokens, and in a headline they are noise.
    """
    reserved = (token for token in tokenizer.all_special_tokens if "<extra_id_" not in token)
    pattern = re.compile("|".join([SENTINEL, _SURROGATE, *map(re.escape, reserved)]))
    return [pattern.sub(lambda match: " " * len(match[0]), text) for text in texts]


def check_readable(tokenizer: Any, rows: Sequence[Sequence[int]], what: str, instead: str) -> None:
    """Refuse texts that the vocabulary mostly lacks, and give notice of a few among many."""
    counts = Counter(chain.from_iterable(rows))
    unknown = tokenizer.unk_token_id
    if not counts[unknown]:
        return
    # Bare spaces and end marks are known to any vocabulary, and would halve the share.
    hollow = {i for i in counts if i != unknown and not _spelling(tokenizer, i)}

    def share(ids: Counter[int]) -> float:
        return ids[unknown] / max(1, sum(n for i, n in ids.items() if i not in hollow))

    name = tokenizer.name_or_path
    if share(counts) > MAX_UNKNOWN_SHARE:
        raise HeadselError(
            f"{name} cannot read these {what}: {share(counts):.0%} of their tokens are unknown "
            f"to its vocabulary. Use a multilingual model, such as {instead}"
        )
    if unreadable := sum(share(Counter(row)) > MAX_UNKNOWN_SHARE for row in rows):
        logger.warning(f"{name} lacks much of the vocabulary of {unreadable} of {len(rows)} {what}")


def report_cut(cut: int, total: int, what: str, limit: int, option: str) -> None:
    if cut:
        logger.warning(f"{cut} of {total} {what} were cut to fit {limit} tokens ({option})")


def _spelling(tokenizer: Any, token: int) -> str:
    return tokenizer.decode([token], skip_special_tokens=True).strip()

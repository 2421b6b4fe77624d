"""Making a checkpoint's tokenizer fit a language, so that its headlines come back as written."""

import logging
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import torch

from headsel.errors import HeadselError
from headsel.neural.backbone.vocabulary import SEPARATOR
from headsel.text.words import WORD

MAX_DAMAGED_SHARE = 0.05
# SentencePiece makes a space of a joiner, and puts one after any added token. So a joiner travels
# as a marker, which says whether its word goes on.
_MARKERS = {"\u200c": ("<zwnj>", "<zwnj/>"), "\u200d": ("<zwj>", "<zwj/>")}
_ANY_MARKER = re.compile("<zwn?j/?>")

logger = logging.getLogger(__name__)


def fit_tokenizer(
    model: Any, tokenizer: Any, language: str, headlines: Sequence[str], separator: bool
) -> None:
    """Set its language, and add the tokens that this run needs and it lacks."""
    _set_language(model, tokenizer, language)
    known = len(tokenizer)
    if separator and SEPARATOR not in tokenizer.get_vocab():
        tokenizer.add_special_tokens({"sep_token": SEPARATOR})
    for joiner, markers in _MARKERS.items():
        example = next((headline for headline in headlines if joiner in headline), None)
        if example and joiner not in _round_trip(tokenizer, [example])[0]:
            tokenizer.add_tokens(list(markers))
    if len(tokenizer) > known:
        _add_rows(model, known, len(tokenizer))


def with_markers(tokenizer: Any, texts: Sequence[str]) -> list[str]:
    """Texts for the tokenizer, with a marker for each joiner for which it has them."""
    added, marked = tokenizer.get_added_vocab(), list(texts)
    if used := {joiner: pair for joiner, pair in _MARKERS.items() if pair[0] in added}:
        marked = [_ANY_MARKER.sub(" ", text) for text in marked]
    for joiner, (inner, last) in used.items():
        within, after = re.compile(rf"(?<=\S){joiner}(?=\S)"), re.compile(rf"(?<=\S){joiner}")
        marked = [after.sub(last, within.sub(inner, text)) for text in marked]
    return marked


def decode(tokenizer: Any, rows: Any) -> list[str]:
    # Its clean-up would join a quotation to the word before it: "for'systemic' bias".
    texts = tokenizer.batch_decode(
        rows, skip_special_tokens=True, clean_up_tokenization_spaces=False
    )
    for joiner, (inner, last) in _MARKERS.items():
        texts = [re.sub(f" *{inner} *| *{last}", joiner, text) for text in texts]
    return texts


def check_round_trip(tokenizer: Any, headlines: Sequence[str], instead: str) -> None:
    """A model can't learn to write words that its tokenizer changes."""
    damaged = [
        (headline, back)
        for headline, back in zip(headlines, _round_trip(tokenizer, headlines), strict=True)
        if _words(headline) != _words(back)
    ]
    if not damaged:
        return
    (before, after), name = damaged[0], tokenizer.name_or_path
    finding = (
        f"{name}'s tokenizer changes the words of {len(damaged):,} of {len(headlines):,} "
        f"headlines: {before!r:.80} comes back as {after!r:.80}"
    )
    if len(damaged) > MAX_DAMAGED_SHARE * len(headlines):
        raise HeadselError(f"{finding}. Use a model that keeps them, such as {instead}")
    logger.warning(finding)


def _round_trip(tokenizer: Any, texts: Sequence[str]) -> list[str]:
    return decode(tokenizer, tokenizer(text_target=with_markers(tokenizer, texts))["input_ids"])


def _words(text: str) -> list[str]:
    """But for what no reader would miss: the kind of apostrophe, a soft hyphen, a ligature."""
    plain = re.sub("[\u00ad\u2060\ufeff]", "", text).replace("’", "'").replace("\u200b", " ")
    return WORD.findall(unicodedata.normalize("NFKC", plain))


def _set_language(model: Any, tokenizer: Any, language: str) -> None:
    """A translation model marks each text with its language, and left alone says English."""
    if not hasattr(tokenizer, "src_lang"):
        if model.config.model_type == "mbart":  # such as IndicBART
            raise HeadselError(
                f"{tokenizer.name_or_path} expects language tags, and perhaps a script, that its "
                "tokenizer doesn't supply. Use another model, such as google/mt5-small"
            )
        return
    codes = getattr(tokenizer, "lang_code_to_id", None) or tokenizer.all_special_tokens
    if not (code := next((c for c in codes if c.partition("_")[0] == language), None)):
        raise HeadselError(
            f"{tokenizer.name_or_path} has no tag for this language ({language}). "
            "Use another model, such as google/mt5-small"
        )
    tokenizer.src_lang = tokenizer.tgt_lang = code
    tokenizer.init_kwargs.update(src_lang=code, tgt_lang=code)  # which is what it saves


def _add_rows(model: Any, known: int, size: int) -> None:
    """Each new token starts as the mean of the others, in the input and the output layer."""
    inputs, outputs = model.get_input_embeddings(), model.get_output_embeddings()
    if size > inputs.num_embeddings:  # T5's table has spare rows, which resizing would cut
        own = None if outputs.weight is inputs.weight else outputs.weight.detach().clone()
        model.resize_token_embeddings(size, mean_resizing=False)
        if own is not None:  # resizing ties the output layer to the input, even if it was not
            grown = torch.cat([own, own.new_zeros(size - len(own), own.shape[1])])
            model.get_output_embeddings().weight = torch.nn.Parameter(grown)
    with torch.no_grad():
        for layer in model.get_input_embeddings(), model.get_output_embeddings():
            layer.weight[known:size] = layer.weight[:known].mean(dim=0)

"""Loading Hugging Face models."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    GenerationConfig,
    PreTrainedConfig,
)
from transformers.modeling_outputs import BaseModelOutput
from transformers.utils import logging

from headsel.errors import HeadselError
from headsel.neural.backbone.hub import sources

_BEYOND_ENCODER = "pooler.", "decoder."
_NO_PICKLE = (
    ". Only safetensors are loaded, as a pickle such as pytorch_model.bin can run code. If you "
    "trust one, convert it: open it with transformers, and call save_pretrained"
)


def load_encoder(name: str, **options: Any) -> tuple[Any, Any]:
    """An encoder, or the encoding half of an encoder-decoder, and its tokenizer."""
    tokenizer = load_tokenizer(name)
    model = load(AutoModel, name, _BEYOND_ENCODER, **options)
    return (model.get_encoder() if model.config.is_encoder_decoder else model), tokenizer


def load_seq2seq(name: str, **options: Any) -> tuple[Any, Any]:
    """A sequence-to-sequence model and its tokenizer."""
    check_seq2seq(name)
    tokenizer = load_tokenizer(name)
    model = load(AutoModelForSeq2SeqLM, name, **options)
    # A T5 that lacks an output layer of its own is given its embeddings, and nothing is reported.
    is_tied = model.get_output_embeddings().weight is model.get_input_embeddings().weight
    written, _ = _read(PreTrainedConfig.get_config_dict, name)
    if is_tied and written.get("tie_word_embeddings") is False:
        raise HeadselError(f"{name} is not whole: it lacks its output layer or its embeddings")
    return model, tokenizer


def check_seq2seq(name: str) -> None:
    """Refuse a wrong name or kind of model, without loading any weights."""
    config = load_config(name)
    if not config.is_encoder_decoder:
        raise HeadselError(
            f"{name} is a {config.model_type} model, which is not sequence-to-sequence: "
            "give one like google-t5/t5-base"
        )


def encode_once(model: Any, sources: Mapping[str, torch.Tensor]) -> dict[str, Any]:
    """Arguments for the model's decoder, from one encoder pass over each distinct input."""
    ids, mask = sources["input_ids"].to(model.device), sources["attention_mask"].to(model.device)
    distinct, places = torch.stack([ids, mask], dim=1).unique(dim=0, return_inverse=True)
    distinct_ids, distinct_mask = distinct.transpose(0, 1).contiguous()
    with torch.no_grad():
        states = model.get_encoder()(input_ids=distinct_ids, attention_mask=distinct_mask)[0]
    return {"encoder_outputs": BaseModelOutput(states[places]), "attention_mask": mask}


def copy_model(name: str, folder: Path) -> None:
    load(AutoModel, name, _BEYOND_ENCODER, "auto").save_pretrained(folder)
    load_tokenizer(name).save_pretrained(folder)


def longest_input(model: Any, tokenizer: Any) -> int:
    """How many tokens the model has positions for. T5's are relative, and never run out."""
    positions = getattr(model.config, "max_position_embeddings", None)
    if positions is None:
        return 2**31
    # RoBERTa counts two positions that it never uses; its tokenizer knows the true limit.
    return min(positions, tokenizer.model_max_length)


@contextmanager
def evaluating(model: Any, gradient: bool = False) -> Iterator[None]:
    """No dropout, and no gradient unless asked, even in the middle of training."""
    was_training = model.training
    model.eval()
    try:
        with torch.set_grad_enabled(gradient):
            yield
    finally:
        model.train(was_training)


def decoder_inputs(model: Any, labels: torch.Tensor) -> torch.Tensor:
    """The labels, shifted as this kind of model expects: mBART starts from their last token."""
    if hasattr(model, "prepare_decoder_input_ids_from_labels"):
        return model.prepare_decoder_input_ids_from_labels(labels)
    start = torch.full_like(labels[:, :1], model.config.decoder_start_token_id)
    shifted = torch.cat([start, labels[:, :-1]], dim=1)
    return shifted.masked_fill(shifted < 0, model.config.pad_token_id)


@contextmanager
def _quiet() -> Iterator[None]:
    """No report of the weights that a model leaves unused, and no bar off a terminal."""
    verbosity = logging.get_verbosity()
    hide_bars = logging.is_progress_bar_enabled() and not sys.stderr.isatty()
    logging.set_verbosity_error()
    if hide_bars:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if hide_bars:
            logging.enable_progress_bar()


def load_tokenizer(name: str) -> Any:
    tokenizer = _read(AutoTokenizer.from_pretrained, name)
    if tokenizer.pad_token_id is None:
        raise HeadselError(f"{name} cannot pad a batch: give an encoder or an encoder-decoder")
    tokenizer.padding_side = tokenizer.truncation_side = "right"
    tokenizer.name_or_path = name
    return tokenizer


def load_config(name: str, **changes: Any) -> Any:
    return _read(AutoConfig.from_pretrained, name, **changes)


def load(
    loader: Any, name: str, unused: tuple[str, ...] = (), dtype: Any = torch.float32, **changes: Any
) -> Any:
    """A model from safetensors, with all its weights but those whose names open with `unused`."""
    config = load_config(name, **changes)
    vars(config).pop("transformers_weights", None)  # which could name a pickle
    checks = {"use_safetensors": True, "output_loading_info": True, "ignore_mismatched_sizes": True}
    if len(set(sources(name))) > 1:  # the weights lie alone, where it would look for this
        checks["generation_config"] = GenerationConfig.from_model_config(config)
    model, report = _read(loader.from_pretrained, name, config=config, dtype=dtype, **checks)
    keys = {*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])}
    if absent := sorted(key for key in keys if not key.startswith(unused)):
        raise HeadselError(
            f"{name} is not a whole {type(model).__name__}: {len(absent)} of its weights are "
            f"missing or of the wrong shape, such as {absent[0]}, and would be random"
        )
    return model


def _read(read: Callable[..., Any], name: str, **options: Any) -> Any:
    """From the cache if it can be: quietly, without remote code, and with a readable error."""
    is_model = "use_safetensors" in options
    source = sources(name)[is_model]
    try:
        with _quiet():
            return read(source, trust_remote_code=False, **options)
    except Exception as error:  # the hub, safetensors and tokenizers share no narrower base class
        cause = next(iter(str(error).strip().splitlines()), type(error).__name__).rstrip(".")
        advice = _NO_PICKLE if is_model and not any(Path(source).glob("*.safetensors")) else ""
        raise HeadselError(
            f"Cannot load {name!r} as a Hugging Face model name or folder: {cause}{advice}"
        ) from error

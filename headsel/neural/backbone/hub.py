"""The pretrained models that the bundled adapters fit, each at the revision that they were made on.

Finding or fetching one needs no torch.
"""

import logging
from pathlib import Path
from typing import NamedTuple

from headsel.errors import HeadselError

_WEIGHTS = "model.safetensors"  # which, unlike a pickle, can hold no code
_PATIENCE = 5  # seconds for the hub's first answer


class Pin(NamedTuple):
    revision: str
    size: str
    files: tuple[str, ...] = ("config.json", "tokenizer.json", "tokenizer_config.json", _WEIGHTS)


PINNED = {
    "FacebookAI/xlm-roberta-base": Pin("e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", "1.1 GB"),
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli": Pin(
        "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c", "575 MB"
    ),
}


def local_copy(name: str) -> str:
    """A pinned model's folder in the Hugging Face cache, fetched if need be. Other names pass."""
    if name not in PINNED:
        return name
    import huggingface_hub as hub

    revision, size, files = PINNED[name]
    paths = [hub.try_to_load_from_cache(name, file, revision=revision) for file in files]
    if not all(isinstance(path, str) for path in paths):
        try:
            # A download would retry for most of a minute, where this fails at once.
            address = hub.hf_hub_url(name, files[0], revision=revision)
            hub.get_hf_file_metadata(address, timeout=_PATIENCE)
            logging.getLogger(__name__).warning(
                f"downloading {name} ({size}) to {hub.constants.HF_HUB_CACHE}; this happens once"
            )
            paths = [hub.hf_hub_download(name, file, revision=revision) for file in files]
        except Exception as error:  # the hub and its HTTP library share no narrower base class
            cause = next(iter(str(error).strip().splitlines()), type(error).__name__)
            raise HeadselError(
                f"there is no copy of {name} ({size}) here, and it can't be downloaded: {cause}"
            ) from error
    return str(Path(str(paths[0])).parent)

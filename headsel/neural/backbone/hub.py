"""Finding a pretrained model on this machine, before the hub is asked. That needs no torch.

Those that the bundled adapters fit are pinned to the revision that they were made on.
"""

import json
import logging
from pathlib import Path

from headsel.errors import HeadselError

_WEIGHTS = "model.safetensors"  # which, unlike a pickle, can hold no code
_TOKENIZER = "tokenizer.json", "tokenizer_config.json"
_PATIENCE = 5  # seconds for the hub's first answer
PINNED = {  # each one's revision and size
    "FacebookAI/xlm-roberta-base": ("e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", "1.1 GB"),
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli": (
        "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
        "575 MB",
    ),
}


def sources(name: str) -> tuple[str, str]:
    """Where to read a model's configuration and tokenizer, and where its weights.

    They are folders if the cache has the whole model. Given a name, transformers waits for the hub
    even then, and told to stay offline, it makes up a tokenizer that the cache lacks.
    """
    from huggingface_hub.constants import HF_HUB_CACHE

    repository = Path(HF_HUB_CACHE, "models--" + name.replace("/", "--"))
    main = repository / "refs" / "main"
    if name not in PINNED and not Path(name).exists() and main.is_file():
        own = repository / "snapshots" / main.read_text()
        snapshots = [own]
        if (repository / ".no_exist" / own.name / _WEIGHTS).exists():
            # Of a pickle, such as mT5's, transformers fetches the hub's conversion: a pull request.
            snapshots += [own.with_name(r.read_text()) for r in repository.glob("refs/refs/pr/*")]
        weights = next(filter(_has_weights, snapshots), None)
        if weights and any((own / file).is_file() for file in _TOKENIZER):
            return str(own), str(weights)
    return local_copy(name), local_copy(name)


def _has_weights(folder: Path) -> bool:
    index = folder / f"{_WEIGHTS}.index.json"
    files = json.loads(index.read_bytes())["weight_map"].values() if index.is_file() else [_WEIGHTS]
    return all((folder / file).is_file() for file in set(files))


def local_copy(name: str) -> str:
    """A pinned model's folder in the Hugging Face cache, fetched if need be. Other names pass."""
    if name not in PINNED:
        return name
    import huggingface_hub as hub

    (revision, size), files = PINNED[name], ["config.json", *_TOKENIZER, _WEIGHTS]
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

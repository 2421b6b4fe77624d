"""Where a model runs, and in which precision."""

import torch

from headsel.errors import HeadselError


def pick_device(name: str) -> torch.device:
    """Resolve "auto", "cuda", "mps" or "cpu"."""
    found = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    usable = [device for device, present in found.items() if present]
    if name not in ("auto", *usable):
        raise HeadselError(f"torch finds no device {name!r} here: use auto or {', '.join(usable)}")
    return torch.device(usable[0] if name == "auto" else name)


def has_bfloat16(device: torch.device) -> bool:
    """Whether its hardware multiplies in bfloat16. Emulated, that is far slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()

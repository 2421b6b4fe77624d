"""The loss of writing one batch's headlines, for any system."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from transformers.modeling_outputs import BaseModelOutput

from headsel.neural.backbone.pretrained import decoder_inputs
from headsel.neural.divhsk.systems.base import Batch, System
from headsel.neural.divhsk.training.losses import OutputLayer, headline_losses


def writing_loss(run: Any, system: System, batch: Batch) -> torch.Tensor:
    """`run` is the system's model, as it is wrapped for several devices."""
    model, settings, count = system.model, system.settings, system.decoders
    labels, mask = batch["labels"], batch["attention_mask"]
    encoded = model.get_encoder()(batch["input_ids"], attention_mask=mask)[0]
    shifted = decoder_inputs(model, labels)
    with _without_logits(model) as states:
        for number in range(count):
            sources = batch["sources"][number::count]
            with system.decoder(number):
                run(
                    encoder_outputs=BaseModelOutput(encoded.index_select(0, sources)),
                    attention_mask=mask[sources],
                    decoder_input_ids=shifted[number::count].contiguous(),
                    use_cache=False,
                )
    output = model.get_output_embeddings()
    bias = getattr(model, "final_logits_bias", [output.bias])[0]  # where BART keeps its own
    losses = headline_losses(
        torch.stack(states, dim=1).flatten(0, 1),
        labels,
        OutputLayer(output.weight, bias),
        settings.wmd_weight if settings.system in ("divhsk", "t5-wmd") else 0.0,
        batch["is_text"],
        summed=settings.cross_entropy == "sum",
    )
    return (losses * batch["weights"]).sum()


@contextmanager
def _without_logits(model: Any) -> Iterator[list[torch.Tensor]]:
    """Collect what reaches the output layer, scaled as the model scales it, and pass on nothing."""
    states: list[torch.Tensor] = []

    def take(_: Any, given: tuple[torch.Tensor]) -> torch.Tensor:
        states.append(given[0])
        return given[0][:, :0]

    with model.get_output_embeddings().register_forward_pre_hook(take):
        yield states

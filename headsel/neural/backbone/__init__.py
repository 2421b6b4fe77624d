"""What every neural part stands on: pretrained models, devices, and low-rank adapters."""

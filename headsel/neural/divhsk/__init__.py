"""DivHSK and its six baselines: keywords from self-attention, and headlines that they guide."""

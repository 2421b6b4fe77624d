"""Fine-tuning a sequence-to-sequence checkpoint as one of the systems."""

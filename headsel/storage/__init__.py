"""Models on disk: arrays and JSON in one zip file, with no code. docs/code.md has the format."""

"""Models on disk: arrays and JSON in one zip file, with no code. docs/models.md has the format."""

"""The HTTP API and the editor's page, which `headsel serve` runs. It needs the `serve` extra."""

"""From raw text to words, stems and sentences."""

import lazy_loader

# Imported on first use, so that reading a file waits for no numerical library.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

"""From raw text to words, stems and sentences."""

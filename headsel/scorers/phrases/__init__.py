"""Names and amounts of several words, offered whole beside the picked words."""

"""The word tagger: a pretrained encoder, adapted to find headline words, beside the ranker."""

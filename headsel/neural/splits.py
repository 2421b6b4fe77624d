"""How a corpus is divided, so that training and evaluation agree on its parts."""

from headsel.corpora import Corpus
from headsel.experiment.design import merge_references


def divide(corpus: Corpus) -> dict[str, Corpus]:
    """The parts "train", "dev" and "test". No seed moves an article from one to another."""
    parts = merge_references(corpus).deduplicated().split_with_dev()
    return dict(zip(("train", "dev", "test"), parts, strict=True))

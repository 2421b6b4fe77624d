"""How a corpus is divided, so that training and evaluation agree on its parts."""

from dataclasses import replace

from headsel.corpora import Corpus
from headsel.experiment.design import as_stories, merge_references


def divide(corpus: Corpus) -> tuple[Corpus, Corpus, Corpus]:
    """(train, dev, test), as `evaluate` finds them. No seed moves an article between them."""
    return merge_references(as_stories(corpus)).deduplicated().split_with_dev()


def with_parts(corpus: Corpus, **given: Corpus) -> Corpus:
    """With these as its `dev` or `test` part. A corpus that has no split is all train."""
    if not given:
        return corpus
    whole = replace(corpus, parts=corpus.parts or ["train"] * len(corpus))
    pieces = [whole.take(row for row, part in enumerate(whole.parts) if part not in given)]
    pieces += [replace(own, parts=[part] * len(own)) for part, own in given.items()]
    columns = {
        name: [value for piece in pieces for value in getattr(piece, name)]
        for name in ("ids", "headlines", "bodies", "references", "parts")
    }
    name = " + ".join(piece.name for piece in pieces)
    return Corpus(name=name, note=corpus.note, **columns).without_leaks()

"""How a corpus is divided, so that training and evaluation agree on its parts."""

from dataclasses import replace

from headsel.corpora import Corpus


def divide(corpus: Corpus) -> dict[str, Corpus]:
    """The parts "train", "dev" and "test". No seed moves an article from one to another."""
    parts = merge_references(corpus).split_with_dev()
    return dict(zip(("train", "dev", "test"), parts, strict=True))


def merge_references(corpus: Corpus) -> Corpus:
    """Make rows with the same body one article with several references, in their order.

    >>> rows = Corpus(bodies=["Wet.", "Hot.", "Wet."], headlines=["Rain", "Heat", "Showers"])
    >>> merge_references(rows).references
    [('Rain', 'Showers'), ('Heat',)]
    """
    if corpus.has_fixed_split:  # a published corpus is used as it stands
        return corpus
    groups: dict[str, list[int]] = {}
    for row, body in enumerate(corpus.bodies):
        groups.setdefault(" ".join(body.split()), []).append(row)
    references = [
        tuple(dict.fromkeys(headline for row in rows for headline in corpus.references[row]))
        for rows in groups.values()
    ]
    return replace(corpus.take(rows[0] for rows in groups.values()), references=references)

"""Draft headlines for a batch of articles."""

from headsel.counting import Batch
from headsel.counting.style import HeadlineStyle
from headsel.drafting.fluency import fluency_of
from headsel.drafting.layout import lay_out
from headsel.drafting.phrases import PhraseFinder
from headsel.drafting.search import best_drafts
from headsel.drafting.worth import weigh_words
from headsel.drafting.writing import write
from headsel.scorers import Scorer


def draft_headlines(batch: Batch, scorer: Scorer, style: HeadlineStyle, n: int) -> list[list[str]]:
    """For each article up to `n` distinct drafts, best first, built on its `batch.k` best words.

    A draft is one to three of the article's own phrases. It keeps a number with its unit, a name
    with its initials, and a negated phrase with its negation. An article with no words gets none.
    """
    if not len(batch.tokens):
        return [[] for _ in batch.texts]
    layout, fluency = lay_out(batch), fluency_of(style, batch.lexicon.words)
    worth = weigh_words(batch, scorer, batch.k or style.usual_length)
    finder = PhraseFinder(batch, layout, worth, fluency)
    language = batch.lexicon.preprocessing.language
    return [
        [
            write(draft.phrases, batch.tokens, layout, language)
            for draft in best_drafts(finder.phrases(article), layout, fluency.length, n)
        ]
        for article in range(len(batch))
    ]

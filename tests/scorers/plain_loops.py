"""The nine classical methods as slow loops over dictionaries, straight from their formulas.

Nothing here comes from headsel. Each method takes training pairs (body, headline) and an article,
all as lists of words, and returns a score for each candidate.
"""

from collections import Counter, defaultdict
from math import log, sqrt


def document_frequencies(documents):
    return Counter(word for document in documents for word in set(document))


def df_and_af(pairs):
    df = document_frequencies(body for body, _ in pairs)
    af = document_frequencies(set(body) & set(headline) for body, headline in pairs)
    return df, af


def atc(words, df, n):
    vector = {w: log(tf + 1) * log(n / df[w]) for w, tf in Counter(words).items() if df[w]}
    length = sqrt(sum(value**2 for value in vector.values()))
    return {word: value / length for word, value in vector.items()} if length else {}


def dot(one, other):
    return sum(value * other.get(word, 0) for word, value in one.items())


def share(word, words):
    return words.count(word) / len(words)


def lead(pairs, article):
    return {word: 1 / (1 + article.index(word)) for word in article}


def tfidf(pairs, article):
    df, _ = df_and_af(pairs)
    return {word: article.count(word) * log(len(pairs) / (df[word] or 1)) for word in article}


def bwm(pairs, article):
    df, af = df_and_af(pairs)
    return {word: af[word] / df[word] if df[word] else 0 for word in article}


def nb(pairs, article):
    df, _ = df_and_af(pairs)
    scores = defaultdict(float)
    for word in {word for _, headline in pairs for word in headline}:
        for source in set(article) & set(df):
            together = sum(word in headline and source in body for body, headline in pairs)
            scores[word] += together / df[source]
    return scores


def cosines(pairs, article):
    df, _ = df_and_af(pairs)
    return [dot(atc(article, df, len(pairs)), atc(body, df, len(pairs))) for body, _ in pairs]


def nn(pairs, article):
    nearness = cosines(pairs, article)
    _, headline = pairs[nearness.index(max(nearness))]
    return dict.fromkeys(headline, max(nearness))


def rir(pairs, article):
    df, _ = df_and_af(pairs)
    rows = defaultdict(list)
    for body, headline in pairs:
        for word in headline:
            rows[word] += body
    row_df, query = document_frequencies(rows.values()), atc(article, df, len(pairs))
    return {word: dot(atc(row, row_df, len(rows)), query) for word, row in rows.items()}


def importance(local_shares, background, alpha, prior, iterations):
    """One word's λ, from its share of each relevant article."""
    value = 0.5
    for _ in range(iterations):
        m = sum(
            value * local / ((1 - value) * background + value * local) for local in local_shares
        )
        value = (m + alpha * prior) / (len(local_shares) + alpha)
    return value


def lm_importances(pairs, iterations, alpha):
    df, af = df_and_af(pairs)
    prior = af.total() / df.total()
    importances = {}
    for word in df:
        local = [share(word, headline) for body, headline in pairs if word in body]
        importances[word] = importance(local, df[word] / df.total(), alpha, prior, iterations)
    return importances, prior


def lm(pairs, article, iterations=4, alpha=64):
    importances, prior = lm_importances(pairs, iterations, alpha)
    return {word: importances.get(word, prior) * article.count(word) for word in article}


def lm_objective(pairs, iterations, alpha=64):
    df, _ = df_and_af(pairs)
    importances, prior = lm_importances(pairs, iterations, alpha)
    total = 0
    for word, value in importances.items():
        total += alpha * (prior * log(value) + (1 - prior) * log(1 - value))
        for body, headline in pairs:
            if word in body:
                total += log((1 - value) * df[word] / df.total() + value * share(word, headline))
    return total


def lm_literal(pairs, article, iterations=4):
    _, af = df_and_af(pairs)
    scores = {}
    for word in set(article):
        background = af[word] / af.total() if af[word] else 0
        local = [share(word, body) for body, _ in pairs if word in body]
        value = importance(local, background, 0, 0, iterations) if local else 0.5
        scores[word] = (1 - value) * background + value * share(word, article)
    return scores


def translation_table(pairs, iterations):
    """IBM Model 1: P(headline word | body word), where None is the null word."""
    table = defaultdict(lambda: 1.0)  # any constant is a uniform start
    for _ in range(iterations):
        counts, totals = defaultdict(float), defaultdict(float)
        for body, headline in pairs:
            for word in headline:
                explained = sum(table[word, source] for source in [*body, None])
                for source in [*body, None]:
                    counts[word, source] += table[word, source] / explained
                    totals[source] += table[word, source] / explained
        table = {(word, source): n / totals[source] for (word, source), n in counts.items()}
    return table


def lm_translation(pairs, article, iterations=4):
    scores = defaultdict(float)
    for (word, source), probability in translation_table(pairs, iterations).items():
        scores[word] += probability * article.count(source) / len(article)
    return scores


def translation_objective(pairs, iterations):
    table = translation_table(pairs, iterations)
    return sum(
        log(sum(table[word, source] for source in [*body, None]) / (len(body) + 1))
        for body, headline in pairs
        for word in headline
    )


METHODS = {
    "lead": lead,
    "tfidf": tfidf,
    "bwm": bwm,
    "nb": nb,
    "nn": nn,
    "rir": rir,
    "lm": lm,
    "lm-literal": lm_literal,
    "lm-translation": lm_translation,
}

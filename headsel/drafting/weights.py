"""What the search rewards and what it pays for, in expected headline words.

The values were tuned on development data for ROUGE-L, then moved towards longer phrases, which
read better than that measure can tell.
"""

# Words
WORD = 0.145  # the cost of each one
OTHER_FORM = 0.4  # the share of a pick's worth that goes to another form of its stem
LEAD = 0.01  # the worth of any word at the very start of the article
BEST, BEST_MEAN = 7, 0.3  # an article's best few probabilities are scaled to this mean
TOP_RANK = 0.45  # the worth of the best pick, where scores are not probabilities

# Phrases
PHRASE = 0.18  # the cost of each one
LONE_WORD = 0.15  # the further cost of a phrase of one word
LATE = 0.03  # the cost of starting late in the article, per log of the position
COMMA = 0.1  # the cost of running past a comma
CLEAN_START = 0.02  # for starting where the article has punctuation
CLEAN_END = 0.03  # for ending there
UNFINISHED = 0.25  # the cost of ending on a word that leads on to another
SPLIT_PAIR = 0.1  # the cost of parting two words that the article keeps using together

# Whole drafts
BACKWARDS = 0.15  # the cost of a phrase that comes earlier in the article than the one before it
SAME_SENTENCE = 0.08  # for a phrase that comes later in the same sentence
LENGTH = 0.4  # the weight of the length's log probability
BIGRAM = 0.03  # the weight of each word pair's log odds
ENDING = 0.09  # the weight of the log odds that a headline ends as a phrase does

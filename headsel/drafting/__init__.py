"""From chosen words to draft headlines.

An article is cut into units that must stay whole (`layout`), runs of units around the chosen words
become phrases (`phrases`), and a beam search puts up to three of them together (`search`).
"""

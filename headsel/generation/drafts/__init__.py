"""Draft headlines, made by shortening one whole statement of the article.

`items` and `statements` read the opening sentences. `head_final` and `head_first` cut a statement
into parts that know what they need, `candidates` lists the shortenings, and `chooser` picks.
"""

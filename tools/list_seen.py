"""Record which articles the bundled models and settings have seen, so that a leak gets a notice.

python tools/list_seen.py    # after any change to what the other tools read
"""

import numpy as np
from build_bundled import TARGET, WITH_DEV, matched_pairs, read, written_pairs
from build_tagger import DEV, other_languages

from headsel import load_corpus
from headsel.evaluation.seen import fingerprints

if __name__ == "__main__":
    telugu, (_, english_dev, _) = (
        load_corpus("telugu").split()[0],
        load_corpus("mrhead").split_with_dev(),
    )
    base = [corpus for corpus, _ in other_languages()]
    dev = [read(name, "dev") for name in [*DEV.values(), "telugu-translated"]]
    paired = [telugu, written_pairs(), matched_pairs()]
    small = [read("marathi", "train"), *(read(name, "dev") for name in WITH_DEV.values())]
    corpora = {
        "base-trees": base,
        "adapter": [*base, *paired],
        "bundled": [*base, *paired, *small],
        "tuning": [telugu, english_dev, *dev],
    }
    seen = {
        learner: np.unique(fingerprints(body for part in parts for body in part.bodies))
        for learner, parts in corpora.items()
    }
    np.savez(TARGET / "seen.npz", **seen)

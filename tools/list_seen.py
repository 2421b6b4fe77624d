"""Record which articles the bundled models and settings have seen, so that a leak gets a notice.

python tools/list_seen.py    # after any change to what build_bundled or build_chooser reads
"""

import numpy as np
from build_bundled import TARGET, read
from build_chooser import held_out

from headsel import load_corpus
from headsel.evaluation.seen import fingerprints

if __name__ == "__main__":
    telugu, (english, _, _) = (
        load_corpus("telugu").split()[0],
        load_corpus("mrhead").split_with_dev(),
    )
    base = [read("tamil", "train", "extra"), read("telugu-translated", "train", "extra"), english]
    corpora = {
        "base-trees": base,
        "bundled": [*base, telugu],
        "drafts": [learned_from for _, _, learned_from in held_out()],
        "tuning": [telugu, read("tamil", "dev"), read("telugu-translated", "dev")],
    }
    seen = {
        learner: np.unique(fingerprints(body for part in parts for body in part.bodies))
        for learner, parts in corpora.items()
    }
    np.savez(TARGET / "seen.npz", **seen)

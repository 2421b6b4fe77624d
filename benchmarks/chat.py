"""What the keywords and the retry add to a chat model, on `mrhead`.

Usage: HEADSEL_CHAT_URL=URL HEADSEL_CHAT_MODEL=NAME python benchmarks/chat.py [--limit N]

The keywords come from a ranker trained on the training part. A request is sent only once, so a run
with the retry starts from the very headlines of the run without it.
"""

import argparse
import json
import shelve
from threading import Lock

from headsel import HeadlineSelector, load_corpus
from headsel.common.batches import batches
from headsel.experiment import evaluate
from headsel.experiment.design import part_of
from headsel.generation.chat.generator import Chat
from headsel.generation.chat.server import ChatError, Server


class Remembering(Server):
    """Gives an earlier reply, or an earlier cut, again."""

    def __init__(self, replies: dict | shelve.Shelf) -> None:
        super().__init__(None, timeout=1500)
        self._replies, self._lock = replies, Lock()

    def complete(self, messages, settings):
        asked = json.dumps([self.model, messages, settings])
        with self._lock:
            known = self._replies.get(asked)
        if known is None:
            try:
                known = True, super().complete(messages, settings)
            except ChatError as error:
                if error.cause != "cut":
                    raise
                known = False, str(error)
            with self._lock:
                self._replies[asked] = known
        if not known[0]:
            raise ChatError("cut", known[1])
        return known[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--limit", type=int, default=100)
    parser.add_argument("-n", type=int, default=3, help="headlines an article")
    parser.add_argument("--max-tokens", type=int, help="a low cap saves time on a small model")
    parser.add_argument("--parallel", type=int, default=4)
    parser.add_argument("--replies", help="a file that keeps the replies for another run")
    options = parser.parse_args()

    corpus = load_corpus("mrhead")
    dev = set(part_of(corpus, "dev").ids)
    train = part_of(corpus, "train")
    train = train.take([row for row, name in enumerate(train.ids) if name not in dev])
    selector = HeadlineSelector().fit(train.bodies, train.headlines)
    server = Remembering(shelve.open(options.replies) if options.replies else {})  # noqa: SIM115
    shared = {"seed": 0} | {name: vars(options)[name] for name in ("n", "max_tokens", "parallel")}
    systems = {
        "plain": Chat(selector, keywords=False, retry=False, **shared),
        "retry": Chat(selector, keywords=False, **shared),
        "keywords": Chat(selector, retry=False, **shared),
        "keywords+retry": Chat(selector, **shared),
    }
    for chat in systems.values():
        chat.server = server
    bodies = part_of(corpus, options.split, limit=options.limit).bodies
    for group in batches(bodies, options.parallel):  # while the server has these articles cached
        for name in "retry", "keywords+retry":
            systems[name].written(group)
    print(evaluate(systems, corpus, split=options.split, limit=options.limit, all_pairs=True))


if __name__ == "__main__":
    main()

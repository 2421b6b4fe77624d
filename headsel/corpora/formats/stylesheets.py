"""What a page's own `<style>` elements hide, by selectors of tags, classes and ids."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from headsel.text.asides import HIDING_STYLE

_SHOWING = re.compile(r"(?i)display\s*+:\s*+(?!none)|visibility\s*+:\s*+visible")
_PLAIN = re.compile(r"[\w\s.#>-]*[.#][\w-]++")  # and its last step names a class or an id
_MARK = re.compile(r"[.#]?[\w-]++")


def hidden_by_styles(page: Any) -> Callable[[Any], bool]:
    """A test for elements. One that any rule may show, as on a wide screen, is not hidden."""
    sheets = (style.text or "" for style in page.iter("style") if not style.get("media"))
    hidden, shown, depth = defaultdict[str, list[list[set[str]]]](list), set[str](), 0
    for piece in re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", " ".join(sheets)).split("}"):
        *heads, settings = piece.split("{")
        depth = max(depth + len(heads) - 1, 0)  # of blocks such as @media
        for selector in heads[-1].split(",") if heads else ():
            steps = [_MARK.findall(step) for step in selector.split()]
            if steps and _SHOWING.search(settings) and ":" not in selector:
                shown.update(mark for mark in steps[-1] if mark[0] in ".#")
            elif not depth and HIDING_STYLE.search(settings) and _PLAIN.fullmatch(selector.strip()):
                hidden[steps[-1][-1]].append(list(map(set, steps)))

    def is_hidden(element: Any) -> bool:
        own = _marks(element) if hidden else set()
        rules = [rule for mark in own & hidden.keys() for rule in hidden[mark] if rule[-1] <= own]
        if not rules or own & shown:
            return False
        above = list(map(_marks, element.iterancestors()))
        return any(all(any(map(step.issubset, above)) for step in rule[:-1]) for rule in rules)

    return is_hidden


def _marks(element: Any) -> set[str]:
    classes = (f".{name}" for name in element.get("class", "").split())
    return {element.tag, f"#{element.get('id')}", *classes}

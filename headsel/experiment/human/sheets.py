"""Blind sheets for judges, and the key that unblinds them."""

import json
import logging
import os
import random
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path

from headsel.common.files import Output
from headsel.corpora import load_corpus
from headsel.corpora.loading import Source
from headsel.corpora.streams import StrPath
from headsel.errors import HeadselError
from headsel.evaluation import Predictions
from headsel.evaluation.signature import digest, digest_texts, sign
from headsel.evaluation.statistics import check_seed
from headsel.experiment.design import part_of, shuffled
from headsel.experiment.human.workbook import workbook
from headsel.scorers.picking import check_count
from headsel.text.words import folded_words

# Never ours to replace: a judge may have filled it in, and filled sheets need their key.
_SHEET = Output("new", lambda _: False)


def write_sheets(
    systems: Mapping[str, Predictions],
    corpus: Source,
    folder: StrPath,
    key: StrPath,
    *,
    judges: int = 3,
    articles: int = 50,
    split: str = "all",
    seed: int = 0,
) -> list[Path]:
    """Write a workbook for each judge in `folder`, and the `key`. No file is ever replaced.

    Every judge sees each pair of systems on the same sample of the articles that all the systems
    cover, in an order and with sides of their own. `split` is as in `evaluate`.
    """
    if len(systems) < 2:
        raise HeadselError("judges compare systems: give two or more")
    paths = [Path(folder, f"judge-{n + 1}.xlsx") for n in range(check_count(judges, "judges"))]
    if taken := [path for path in [*paths, key] if os.path.lexists(path)]:
        raise HeadselError(f"{taken[0]} exists, and is never overwritten; choose a new name")
    if Path(key).resolve().is_relative_to(Path(folder).resolve()):
        raise HeadselError(f"keep the key outside {folder}, which the judges will see")
    generator, whole = random.Random(check_seed(seed)), load_corpus(corpus)
    part = whole if split == "all" else part_of(whole, split, seed)
    covered = [set(part.ids).intersection(s.ids) for s in systems.values() if s.ids is not None]
    rows = [row for row, name in enumerate(part.ids) if all(name in own for own in covered)]
    part = part.take(rows or range(len(part)))  # with none, `aligned` names the missing ids
    if any(len(own) > len(rows) for own in covered) and rows:
        notice = "the systems cover different articles; drawing from the %d that all have"
        logging.getLogger(__name__).warning(notice, len(rows))
    texts = {}
    for name, system in systems.items():
        if not system.are_headlines:
            raise HeadselError(f"{name} has lists of words; judges need headlines")
        own = system.aligned(part.ids, whole.ids).texts
        texts[name] = [[text for text in each if text.strip()] for each in own]
    sample = shuffled(range(len(part)), generator)[: check_count(articles, "articles")]
    output = digest_texts(json.dumps(own) for own in texts.items())
    signature = sign(corpus=part.name, data=digest(part), output=output, seed=seed)

    items: dict[str, object] = {}
    sheets = []
    for _ in paths:
        shown = [
            (row, pair if place % 2 else pair[::-1])  # each system is A in half of the rows
            for pair in combinations(systems, 2)
            for place, row in enumerate(shuffled(sample, generator), generator.random() < 0.5)
        ]
        sheet = []
        for row, pair in shuffled(shown, generator):
            # No spreadsheet takes this for a number or a date, and no other key has it.
            code = f"x{len(items) + 1}-{digest_texts([signature, f'{len(items)}/{len(sample)}'])}"
            count = max(1, min(len(texts[name][row]) for name in pair))  # or it would tell
            a, b = (texts[name][row][:count] or ["(no headline)"] for name in pair)
            sheet.append((code, part.bodies[row], a, b))
            about = {"row": row, "article": part.ids[row], "A": pair[0], "B": pair[1]}
            items[code] = about | {"headlines": count, "check": text_check(" ".join(a))}
        sheets.append(sheet)
    record = {"corpus": part.name, "note": part.note, "signature": signature}
    text = json.dumps(record | {"systems": list(systems), "items": items}, indent=1)
    books = dict(zip(paths, map(workbook, sheets), strict=True))
    _write_all(books | {Path(key): text.encode()}, Path(folder))
    return paths


def _write_all(files: Mapping[Path, bytes], folder: Path) -> None:
    """Or none of them, nor the folders made for them: a part would block the next try."""
    with ExitStack() as undo:
        for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
            if not missing.exists():  # as "new/.." now does
                missing.mkdir()
                undo.callback(missing.rmdir)
        for path, content in files.items():
            with _SHEET.writing(path) as file:
                file.write(content)
            undo.callback(path.unlink)
        undo.pop_all()


def text_check(text: str) -> str:
    """The same for a text however a spreadsheet spaces or quotes it."""
    return digest_texts(folded_words(text))

"""The neural pages' examples run, with tiny models and a tiny corpus in place of the real ones."""

import json
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(python|sh)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["docs/neural.md", "neural/README.md"])
def test_the_examples_run(page, cli, tiny_t5, tiny_bert, english, graph, tmp_path, monkeypatch):
    def shrunk(path):
        text = (ROOT / path).read_text("utf-8").replace('"mrhead"', '"news.json"')
        text = re.sub(r"google-t5/t5-small|google/flan-t5-small", Path(tiny_t5).as_posix(), text)
        text = text.replace("distilbert/distilbert-base-uncased", Path(tiny_bert).as_posix())
        text = text.replace("wordnet.tsv", graph.as_posix()).replace("paper.toml", "cpu.toml")
        text = re.sub(r"(?m)^python .*\n", "", text)  # which needs WordNet's files
        return re.sub(r"\b(steps|epochs)( ?= ?)\d+", r"\1\g<2>1", text)

    monkeypatch.chdir(tmp_path)
    rows = zip(english.headlines, english.bodies, strict=True)
    Path("news.json").write_text(json.dumps([{"headline": h, "body": b} for h, b in rows]))
    Path("article.txt").write_text(english.bodies[0])
    Path("neural").mkdir()
    Path("neural/cpu.toml").write_text(shrunk("neural/cpu.toml"), "utf-8")

    blocks = BLOCK.findall(shrunk(page))
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(code, {})
            continue
        for line in code.replace("\\\n", "").splitlines():
            if line:
                program, *arguments = shlex.split(line)
                result = cli(*arguments)
                assert (program, result.exit_code) == ("headsel", 0), result.stderr

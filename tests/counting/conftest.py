import json
import logging
from zipfile import ZipFile

import pytest

from headsel import load_corpus
from headsel.corpora import parts
from headsel.counting import shards


@pytest.fixture(scope="session")
def sample():
    return load_corpus("telugu-sample")


@pytest.fixture
def small_shards(monkeypatch):
    """Make the sample big enough to need a dozen shards, parts or batches."""
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 8_000)
    monkeypatch.setattr("headsel.counting.counts.WORDS_AT_ONCE", 1000)
    monkeypatch.setattr(parts, "PART_BYTES", 20_000)
    monkeypatch.setattr("headsel.text.tokens.BATCH_CHARACTERS", 4_000)
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)


@pytest.fixture
def lines(sample):
    """The sample as lines of JSON."""
    pairs = zip(sample.headlines, sample.bodies, strict=True)
    return [json.dumps({"headline": h, "body": b}, ensure_ascii=False) for h, b in pairs]


@pytest.fixture
def archive(tmp_path, lines):
    path = tmp_path / "archive.jsonl"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


@pytest.fixture
def contents(tmp_path):
    """Every array and word list that a selector or a model file holds, for comparing two."""

    def read(model):
        if hasattr(model, "save"):
            model.save(tmp_path / "contents.headsel")
            model = tmp_path / "contents.headsel"
        with ZipFile(model) as file:
            timed = {"manifest.json", "checksum.sha256"}  # these hold the seconds that EM took
            return {name: file.read(name) for name in file.namelist() if name not in timed}

    return read


@pytest.fixture
def notices(caplog):
    return lambda: [
        record.getMessage()
        for record in caplog.records
        if record.name.startswith("headsel") and record.levelno >= logging.WARNING
    ]

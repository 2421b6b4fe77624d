import json
import logging
from zipfile import ZipFile

import pytest

from headsel import Corpus, load_corpus

PADDING = " " * 300_000  # after each of the sample's articles, it fills three shards or two parts


@pytest.fixture(scope="session")
def sample():
    return load_corpus("telugu-sample")


@pytest.fixture(scope="module")
def large(sample):
    """The sample, long enough to be counted in shards and answered in batches."""
    return Corpus(headlines=sample.headlines, bodies=[body + PADDING for body in sample.bodies])


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)


@pytest.fixture
def write_large(tmp_path):
    """Write lines of JSON as a file that is large enough for workers to read in parts."""
    path = tmp_path / "large.jsonl"

    def write(lines):
        path.write_text("".join(f"{line}{PADDING}\n" for line in lines), encoding="utf-8")
        return path

    yield write
    path.unlink(missing_ok=True)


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

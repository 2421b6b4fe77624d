import hashlib
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from headsel.corpora import CorpusUnavailable, download, load_corpus, read_articles
from headsel.corpora.named import NAMED_CORPORA, choose_references
from headsel.errors import HeadselError

CONTENT = b"news " * 5000
PINNED = download.PinnedFile(
    "tiny", "owner/repo", "abc", "data/news.db", hashlib.sha256(CONTENT).hexdigest()
)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        if server.fault == "silent":
            server.finished.wait()
            return
        self.send_response(404 if server.fault == "missing" else 200)
        self.send_header("Content-Length", str(len(server.content)))
        self.end_headers()
        if server.fault == "trickle":
            while not server.finished.wait(0.05):
                self.wfile.write(b"n")
        else:
            self.wfile.write(server.content[: 9000 if server.fault == "cut" else None])

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A server on loopback in place of the real host, and an empty data folder."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.content, server.fault = [], CONTENT, None
        server.finished = threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HEADSEL_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("HEADSEL_DATA", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.finished.set()
        server.shutdown()


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_a_file_is_downloaded_once(mirror, tmp_path):
    notices, path = [], tmp_path / "tiny" / "news.db"
    assert PINNED.fetch(notices.append) == PINNED.fetch(notices.append) == path
    assert notices == [("download", f"downloading the corpus to {path.parent}")]
    assert PINNED.fetch().read_bytes() == CONTENT
    assert mirror.requests == ["/owner/repo/abc/data/news.db"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("missing", "404"),
        ("cut", "Connection broken"),
        pytest.param("silent", "no answer", marks=pytest.mark.slow),
        pytest.param("trickle", "no answer", marks=pytest.mark.slow),
    ],
)
def test_an_unreachable_corpus_says_how_to_get_it(fault, cause, mirror, tmp_path):
    mirror.fault = fault
    with pytest.raises(CorpusUnavailable, match=cause) as error:
        load_corpus("telugu")
    assert "vardhin/botstalk" in str(error.value)
    assert str(tmp_path / "telugu" / "news_store.db") in str(error.value)
    assert not files_in(tmp_path)


def test_a_mirror_that_is_not_an_address(mirror, monkeypatch):
    monkeypatch.setenv("HEADSEL_MIRROR", "127.0.0.1")
    with pytest.raises(CorpusUnavailable, match=r"Invalid URL.*HEADSEL_MIRROR"):
        PINNED.fetch()


@pytest.mark.parametrize("oversized", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_wrong_download_is_an_error_and_is_not_kept(oversized, mirror, tmp_path):
    mirror.content = b"n" * (64 * 2**20 + 1) if oversized else b"<html>Sign in</html>"
    pinned = replace(PINNED, sha256=hashlib.sha256(mirror.content).hexdigest())
    with pytest.raises(HeadselError, match="wrong SHA-256") as error:
        (pinned if oversized else PINNED).fetch()
    assert not isinstance(error.value, CorpusUnavailable)
    assert not files_in(tmp_path)


def test_a_wrong_file_on_disk_is_an_error_and_is_left_alone(mirror):
    (path := PINNED.fetch()).write_bytes(b"edited")
    with pytest.raises(HeadselError, match="wrong SHA-256") as error:
        PINNED.fetch()
    assert not isinstance(error.value, CorpusUnavailable)
    assert path.read_bytes() == b"edited"


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
def test_an_unwritable_data_folder_sends_downloads_to_the_cache(mirror, tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(tmp_path / "unmounted")  # which not even root can write to
    monkeypatch.setenv("HEADSEL_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert PINNED.fetch() == tmp_path / "cache" / "headsel" / "tiny" / "news.db"


def test_the_corpora_command_lists_without_downloading(mirror, tmp_path, cli):
    (tmp_path / "mrhead").mkdir()
    NAMED_CORPORA["mrhead"].file.location.touch()
    lines = {line.split(" ")[0]: line for line in cli("corpora").stdout.splitlines()}
    assert "not downloaded" in lines["telugu"]
    assert "on disk" in lines["mrhead"]
    assert "model-written" in lines["telugu-sample"]
    assert not mirror.requests


def test_telugu_downloads_and_has_its_fixed_split(data, mirror):
    mirror.content = (data / "telugu" / "news_store.db").read_bytes()
    corpus = load_corpus("telugu")
    assert [len(part) for part in corpus.deduplicated().split(seed=5)] == [296, 160]
    untagged = corpus.without_tags().headlines
    assert sum(a != b for a, b in zip(corpus.headlines, untagged, strict=True)) == 161


@pytest.mark.slow
def test_mrhead_has_three_references_and_the_papers_proportions(data):
    corpus = load_corpus("mrhead")
    assert [len(part) for part in corpus.split_with_dev(seed=5)] == [1910, 82, 476]
    assert {len(set(references)) for references in corpus.references} == {3}
    assert [references[0] for references in corpus.references] == corpus.headlines


@pytest.mark.parametrize("name", ["tamil", "telugu-translated"])
def test_other_corpora_load_by_path(data, name):
    assert len(load_corpus(data / name / "dev.jsonl.gz")) == 1000


def test_references_are_the_nearest_that_are_not_copies():
    others = [
        ("City hit by heavy rain", 0.6),
        ("Rain floods the old city", 0.95),
        ("RAIN floods the city!", 0.9),
        ("The Daily News", 0.85),
        ("Floods follow a night of rain", 0.8),
        ("Rain shuts the city's schools", 0.5),
    ]
    assert choose_references("Rain floods the city", others) == (
        "Rain floods the city",
        "Floods follow a night of rain",
        "City hit by heavy rain",
    )
    assert choose_references("Rain", [("Another story about heat", 0.4)]) == ("Rain",)


def test_the_sample_is_bundled_and_labelled():
    corpus = load_corpus("telugu-sample")
    assert corpus.label == "telugu-sample (model-written)"
    assert len(set(corpus.ids)) == len(corpus.deduplicated()) == len(corpus) >= 120
    assert all(60 <= len(body.split()) <= 150 for body in corpus.bodies)
    assert [article.body for article in read_articles("telugu-sample")] == corpus.bodies

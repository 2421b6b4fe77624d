"""The server with a stand-in for the meaning check's model."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from headsel import HeadselError, Rules
from headsel.checking import Check, Verdict
from headsel.checking.findings import finding

pytest.importorskip("fastapi", reason="needs the `serve` extra")

from headsel.service import Meaning

ASKED = {"body": "రైతులకు రూ.20 వేల సాయం ప్రకటించారు.", "headline": "రైతులకు సాయం"}


class Doubter(Check):
    def __init__(self):
        self.entered, self.free = Event(), Event()
        self.free.set()

    def check(self, pairs):
        self.entered.set()
        assert self.free.wait(30)
        doubts = [finding("meaning.unsupported", sentence=pair.body) for pair in pairs]
        return [Verdict((doubt,), doubt=0.9, checks=("meaning",)) for doubt in doubts]


def ask(client, **fields):
    return client.post("/v1/headlines", json=ASKED | fields).json()


def kinds(items):
    return [item["kind"] for item in items]


def test_a_plain_call_gets_the_meaning_check_where_the_server_has_it(connect, client):
    reading = connect(meaning=Meaning(Doubter))
    found = ask(reading)
    assert found["checks"] == ["words", "meaning"] and found["risk"] > 0.9
    assert "meaning" in kinds(found["findings"]) and "meaning" in found["drafts"][0]["checks"]
    batch = reading.post("/v1/headlines/batch", json={"articles": [ASKED]})
    assert batch.json()["results"] == [found]
    words = ask(client)
    assert words == ask(reading, meaning=False)
    assert words["checks"] == ["words"] and words["risk"] < 0.5
    assert [each.get("/v1/settings").json()["meaning"] for each in (reading, client)] == [1, 0]


def test_words_never_wait_for_a_busy_model(connect):
    doubter = Doubter()
    doubter.free.clear()
    with connect(meaning=Meaning(lambda: doubter)) as client, ThreadPoolExecutor(3) as threads:
        waiting = [threads.submit(ask, client) for _ in range(3)]
        assert doubter.entered.wait(30)
        for body in (ASKED["body"], ASKED["body"] * 300):
            assert ask(client, body=body, n=0, meaning=False)["checks"] == ["words"]
        assert not any(each.done() for each in waiting)
        doubter.free.set()
        assert all("meaning" in each.result()["checks"] for each in waiting)


def test_words_are_served_while_the_model_loads(connect):
    arrived = Event()
    meaning = Meaning(lambda: arrived.wait(30) and Doubter(), patience=0)
    client = connect(meaning=meaning)
    found = ask(client)
    assert found["checks"] == ["words"] and "meaning-loading" in kinds(found["notices"])
    arrived.set()
    meaning.loading.join()
    assert ask(client)["checks"] == ["words", "meaning"]


@pytest.mark.parametrize("fault", [HeadselError, MemoryError])
def test_a_model_that_cannot_be_had_is_logged_and_every_reply_says_so(connect, caplog, fault):
    def load():
        raise fault("no copy")

    found = ask(connect(meaning=Meaning(load)))
    assert found["checks"] == ["words"] and "meaning" in kinds(found["notices"])
    assert caplog.text.count("no copy") == 1


def test_length_is_counted_as_the_desk_counts_it(connect):
    client = connect(Rules(count="code points"))
    assert ask(client, headline="రైతులకు")["length"] == 7
    assert client.get("/v1/settings").json()["count"] == "code points"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_a_server_stops_during_a_download():
    program = """if True:
        import time
        from concurrent.futures import ThreadPoolExecutor
        from headsel import HeadlineSelector
        from headsel.service import Desk, Meaning, serve
        meaning = Meaning(ThreadPoolExecutor().submit(time.sleep, 600).result)
        serve(lambda: Desk(HeadlineSelector.pretrained, meaning=meaning), "127.0.0.1", 0, print)
    """
    with subprocess.Popen([sys.executable, "-uc", program], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().startswith(b"http")
            process.send_signal(signal.SIGTERM)
            assert process.wait(30) == 0
        finally:
            process.kill()

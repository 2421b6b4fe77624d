"""The server with a stand-in for a generator that asks a chat model."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from headsel import Notice
from headsel.generation import Guided, Written

pytest.importorskip("fastapi", reason="needs the `serve` extra")

ASKED = {"body": "మిర్చి ధర క్వింటాకు రూ. 3 వేలు పెరిగింది.", "headline": "మిర్చి ధర"}


class Unreachable(Guided):
    remote = True

    def __init__(self):
        super().__init__()
        self.entered, self.free = Event(), Event()

    def write(self, brief):
        self.entered.set()
        assert self.free.wait(30)
        said = f"the chat server at inside.example failed (HTTP 500: bad (input) {ASKED['body']})"
        return [Written([], [Notice("chat-down", said)])]


def ask(client, **fields):
    return client.post("/v1/headlines", json=ASKED | fields).json()


def test_nothing_is_sent_at_the_start_or_for_offline_drafts(connect, client):
    chatting = connect(generator=(model := Unreachable()))
    assert ask(chatting, chat=False) == ask(client)
    assert ask(chatting, n=0) == ask(client, n=0)
    assert not model.entered.is_set()
    assert [each.get("/v1/settings").json()["chat"] for each in (chatting, client)] == [1, 0]


def test_nothing_waits_for_the_model_and_only_the_log_has_its_address(connect, caplog):
    with connect(generator=(model := Unreachable())) as client, ThreadPoolExecutor() as threads:
        alone = threads.submit(ask, client)
        batch = threads.submit(client.post, "/v1/headlines/batch", json={"articles": [ASKED]})
        assert model.entered.wait(30)
        for body in (ASKED["body"], ASKED["body"] + " " * 20_000):
            assert ask(client, body=body, chat=False)["drafts"]
        assert not alone.done() and not batch.done()
        model.free.set()
        assert batch.result().json()["results"] == [found := alone.result()]
    assert found["drafts"] == [] and found["notices"][0]["kind"] == "chat-down"
    assert "inside.example" not in str(found) and "inside.example failed (HTTP 500)" in caplog.text
    assert "మిర్చి" not in caplog.text

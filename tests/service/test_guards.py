import asyncio
import gc
import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

import pytest

pytest.importorskip("fastapi", reason="needs the `serve` extra")

import httpx

from headsel.generation import Generator
from headsel.service import Access, Gate

ARTICLE = {"body": "ధర పెరిగింది.", "n": 0}


def status(client, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return client.post("/v1/headlines", json=ARTICLE, headers=named).status_code


def test_the_token_guards_all_but_the_page_and_health(connect):
    client = connect(token="sesame")
    assert status(client, authorization="bearer sesame") == 200
    for wrong in ("", "sesame", "Bearer", "Bearer sesam", "Basic sesame", b"Bearer \xe9"):
        assert status(client, authorization=wrong) == 401
    for path in ("/v1/example", "/openapi.json", "/other"):
        assert client.get(path).headers["www-authenticate"] == "Bearer"
    assert client.get("/healthz").status_code == 200
    page = client.get("/")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    for path in re.findall(r'"(page/[^"]+)"', page.text):
        assert client.get(f"/{path}").status_code == 200


def test_the_host_must_be_ours(client, connect):
    for host in ("localhost:8000", "127.0.0.1:1", "[::1]:8000"):
        assert status(client, host=host) == 200
    for host in ("other.example", "localhost.other.example", "192.0.2.1", "[", ""):
        assert status(client, host=host) == 400
    public = connect(token="t", hosts=frozenset({"desk.example"}))
    for host, expected in {"Desk.example:443": 200, "192.0.2.1": 200, "other.example": 400}.items():
        assert status(public, host=host, authorization="Bearer t") == expected


def test_another_sites_page_may_not_post(connect):
    client = connect(hosts=frozenset({"desk.example"}))
    for origin in ("http://localhost", "https://desk.example"):
        assert status(client, origin=origin) == 200
    for origin in ("http://localhost:3000", "https://other.example", "null"):
        assert status(client, origin=origin) == 403
    assert status(client, sec_fetch_site="same-origin") == 200
    assert status(client, sec_fetch_site="same-site") == 403


def post_pieces(app, pieces, **headers):
    async def post():
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, headers=headers) as sender:
            return await sender.post("http://localhost/v1/headlines", content=pieces())

    return asyncio.run(post()).status_code


def test_an_oversize_body_is_not_read(client):
    sent = []

    async def pieces():
        for _ in range(100):
            sent.append(1)
            yield bytes(2**18)

    assert (post_pieces(client.app, pieces, **{"content-length": "9999999"}), sent) == (413, [])
    assert (post_pieces(client.app, pieces), len(sent)) == (413, 5)

    async def small():
        yield bytes(2**19)

    cramped = Gate(client.app, Access(), room=2**19)
    assert post_pieces(cramped, pieces) == 503
    assert post_pieces(cramped, small) == 415  # it was read, so the room was given back


def test_a_stalled_upload_is_given_up(client):
    async def pieces():
        yield b"{"
        await asyncio.Event().wait()

    assert post_pieces(Gate(client.app, Access(), seconds=0.01), pieces) == 408


class Held(Generator):
    """Waits at an article that says "wait", until it is let go."""

    def __init__(self):
        self.entered, self.go, self.waiting = Event(), Event(), []

    def generate(self, bodies):
        if bodies[0] == "wait":
            self.waiting.append(1)
            self.entered.set()
            self.go.wait(20)
        return [[] for _ in bodies]


def test_a_full_slow_lane_refuses_and_lets_editors_by(connect):
    held, long, batch = Held(), {"body": " " * 20_000, "n": 0}, {"articles": [ARTICLE]}
    with connect(generator=held) as client, ThreadPoolExecutor(17) as threads:
        sent = [
            threads.submit(client.post, "/v1/headlines", json={"body": "wait"}) for _ in range(17)
        ]
        refused = next(as_completed(sent)).result()
        assert held.entered.wait(20)
        others = (
            client.post("/v1/headlines/batch", json=batch),
            client.post("/v1/headlines", json=long),
        )
        passed, at_once = status(client), len(held.waiting)
        held.go.set()
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert ([other.status_code for other in others], passed, at_once) == ([503, 503], 200, 1)
        assert sorted(each.result().status_code for each in sent) == [200] * 16 + [503]
        assert client.post("/v1/headlines/batch", json=batch).status_code == 200


@pytest.mark.slow
def test_endless_words_are_not_kept(client):
    def send(count):
        body = f"ధర {'క' * count} {'—' * count} 5 పెరిగింది."
        assert client.post("/v1/headlines", json={"body": body, "headline": "ధర 6 rose"}).is_success

    send(10_000)
    tracemalloc.start()
    for count in range(10_001, 10_011):
        send(count)
    gc.collect()
    snapshot = tracemalloc.take_snapshot()
    tracemalloc.stop()
    assert sum(trace.size for trace in snapshot.traces if trace.size > 20_000) < 100_000

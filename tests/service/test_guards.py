import asyncio
import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

pytest.importorskip("fastapi", reason="needs the `serve` extra")

import httpx

from headsel.service import app, gate, work
from headsel.service.schema import Question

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


def post_pieces(client, pieces, **headers):
    async def post():
        transport = httpx.ASGITransport(client.app)
        async with httpx.AsyncClient(transport=transport, headers=headers) as sender:
            return await sender.post("http://localhost/v1/headlines", content=pieces())

    return asyncio.run(post()).status_code


def test_an_oversize_body_is_not_read(client, monkeypatch):
    sent = []

    async def pieces():
        for _ in range(100):
            sent.append(1)
            yield bytes(2**18)

    assert (post_pieces(client, pieces, **{"content-length": "9999999"}), sent) == (413, [])
    assert (post_pieces(client, pieces), len(sent)) == (413, 5)
    monkeypatch.setattr(gate, "MAX_HELD_BYTES", 2**19)
    assert post_pieces(client, pieces) == 503
    assert status(client) == 200


def test_a_stalled_upload_is_given_up(client, monkeypatch):
    async def pieces():
        yield b"{"
        await asyncio.Event().wait()

    monkeypatch.setattr(gate, "UPLOAD_SECONDS", 0.01)
    assert post_pieces(client, pieces) == 408


def test_a_full_slow_lane_refuses_and_lets_editors_by(connect, monkeypatch):
    begun, go, answer = Event(), Event(), work.answer

    def held(selector, rules, asked):
        if len(asked.body) > app.LONG_BODY:
            begun.set()
            go.wait(20)
        return answer(selector, rules, asked)

    monkeypatch.setattr(work, "answer", held)
    monkeypatch.setattr(app, "SLOW_PLACES", 1)
    long, batch = {"body": " " * 20_000}, {"articles": [ARTICLE]}
    with connect() as client, ThreadPoolExecutor() as threads:
        waiting = threads.submit(client.post, "/v1/headlines", json=long)
        assert begun.wait(20)
        refused, passed = client.post("/v1/headlines/batch", json=batch), status(client)
        assert not waiting.done()
        go.set()
        assert (refused.status_code, refused.headers["retry-after"], passed) == (503, "1", 200)
        assert waiting.result().status_code == 200
        assert client.post("/v1/headlines/batch", json=batch).status_code == 200


def test_endless_words_are_not_kept(model):
    def send(count):
        body = f"ధర {'క' * count} {'—' * count} 5 పెరిగింది."
        work.answer(model.selector, None, Question(body=body, headline="ధర 6 rose"))

    send(10_000)
    tracemalloc.start()
    for count in range(10_001, 10_011):
        send(count)
    snapshot = tracemalloc.take_snapshot()
    tracemalloc.stop()
    assert sum(trace.size for trace in snapshot.traces if trace.size > 20_000) < 100_000

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time

import pytest

from headsel import HeadlineSelector

pytest.importorskip("fastapi", reason="needs the `serve` extra")
pytest.importorskip("uvicorn", reason="needs the `serve` extra")

import httpx

from headsel.service import Access, Desk

TOKEN = "a-token-for-this-test-only"


def save(path, k):
    HeadlineSelector("tfidf", k=k).fit(["Rain fell", "Rains eased"], ["Rain", "Dry"]).save(path)
    return path


def test_a_damaged_model_is_passed_over_and_named_once(tmp_path, caplog):
    path = save(tmp_path / "desk.headsel", 1)
    live = Desk(lambda: HeadlineSelector.load(path), path=path)

    def look():
        caplog.clear()
        for _ in range(4):
            live.refresh()
        return live.selector.k_, caplog.text.count("keeping the old model")

    path.write_bytes(path.read_bytes()[:200])
    assert look() == (1, 1)
    path.unlink()
    assert look() == (1, 1)
    save(path, 2)
    assert look() == (2, 0)


def test_it_does_not_start_in_one_line(cli, monkeypatch):
    def refusal(*arguments):
        result = cli("serve", *arguments)
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
        return result.stderr

    monkeypatch.delenv("HEADSEL_TOKEN", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal("--port", taken.getsockname()[1])
    assert "no generator 'best'" in refusal("--generator", "best")
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it listened"))
    assert "HEADSEL_TOKEN" in refusal("--host", "0.0.0.0")
    for public in ("desk.example.com", "localhost, desk", "192.0.2.1", "localhost.example", "*"):
        monkeypatch.setenv("HEADSEL_HOSTS", public)
        assert "set HEADSEL_TOKEN" in refusal()
    monkeypatch.delenv("HEADSEL_HOSTS")
    for weak in (
        "x",
        " ",
        "newsdesk-2024",
        "a" * 64,
        "password" * 2,
        "1234567890" * 3,
        f"x{' ' * 20}",
    ):
        monkeypatch.setenv("HEADSEL_TOKEN", weak)
        assert "easy to guess" in refusal()
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert ".[serve]" in refusal()


def test_local_names_need_no_token_and_a_random_one_will_do():
    assert not Access.of("127.0.0.1", "", "localhost:80, desk.localhost [::1]").token
    assert Access.of("127.0.0.1", "9f2c41d07be8a653\n", "desk.example").token == "9f2c41d07be8a653"


@pytest.fixture
def server(tmp_path):
    path = save(tmp_path / "desk.headsel", 1)
    command = [sys.executable, "-m", "headsel", "serve", "--port", "0", "--model", path]
    command += ["--generator", "opening", "--no-meaning"]
    settings = os.environ | {"HEADSEL_TOKEN": TOKEN, "HEADSEL_HOSTS": "a.example, b.example"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=settings, encoding="utf-8", **pipes) as process:
        try:
            yield process, path, int(re.search(r"127.0.0.1:(\d+)$", process.stdout.readline())[1])
        finally:
            process.kill()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_a_server_takes_up_a_model_and_finishes_its_requests(server):
    process, path, port = server
    article = {"body": "SECRET floods follow heavy rain."}
    body = json.dumps(article).encode()
    headers = {"Authorization": f"Bearer {TOKEN}", "Host": "b.example"}
    head = headers | {"Content-Type": "application/json", "Content-Length": len(body)}
    patient = {"timeout": 60, "trust_env": False}
    lines = ["POST /v1/headlines HTTP/1.1", *(f"{k}: {v}" for k, v in head.items()), "\r\n"]
    with (
        socket.create_connection(("127.0.0.1", port), 20) as slow,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, **patient) as web,
    ):
        slow.sendall("\r\n".join(lines).encode() + body[:5])
        web.post("/v1/documents?name=SECRET.docx", content=b"SECRET")
        [draft] = web.post("/v1/headlines", json=article).json()["drafts"]
        assert draft["text"].startswith("SECRET") and draft["score"] is None
        save(path, 2)
        sizes = (len(web.post("/v1/headlines", json=article).json()["words"]) for _ in range(9999))
        assert 2 in sizes
        process.send_signal(signal.SIGTERM)
        with pytest.raises(httpx.TransportError):
            for _ in range(999):
                web.get("/healthz")
                time.sleep(0.02)
        slow.sendall(body[5:])
        assert slow.recv(99).startswith(b"HTTP/1.1 200")
    printed, _ = process.communicate(timeout=20)
    assert (process.returncode, printed) == (0, f"Notice: now using the new {path}\n")

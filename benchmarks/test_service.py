"""`headsel serve` on loopback, against the same work in this process. Run with -s for figures."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from statistics import median
from threading import Event
from time import perf_counter

import psutil
import pytest

from headsel import HeadlineSelector, load_corpus
from headsel.corpora import Article

CLIENTS, REQUESTS, MOST_SECONDS = 16, 5000, 400
SAMPLE = load_corpus("telugu-sample")
ARTICLES = [
    {"body": b, "headline": h} for b, h in zip(SAMPLE.bodies, SAMPLE.headlines, strict=True)
]


@pytest.fixture(scope="module")
def server():
    pytest.importorskip("fastapi", reason="needs the `serve` extra")
    command = [sys.executable, "-m", "headsel", "serve", "--port", "0", "--no-meaning"]
    settings = os.environ | {"HEADSEL_TOKEN": ""}
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.port = int(process.stdout.readline().rpartition(":")[2])
            yield process
        finally:
            process.terminate()


def client_of(server):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)

    def post(sent, path="/v1/headlines"):
        content = json.dumps(sent, ensure_ascii=False).encode()
        connection.request("POST", path, content, {"Content-Type": "application/json"})
        response = connection.getresponse()
        assert response.status == 200
        return response.read()

    return post


def milliseconds(function, argument):
    start = perf_counter()
    function(argument)
    return 1000 * (perf_counter() - start)


def test_a_request_costs_little_more_than_its_work(server):
    selector, post = HeadlineSelector.pretrained(), client_of(server)

    def work(sent):
        article = Article("", sent["headline"], sent["body"])
        list(selector.stream([article], phrases=True, drafts=3, check=True, meaning=False))

    work(ARTICLES[0])
    pairs = [(milliseconds(post, sent), milliseconds(work, sent)) for sent in ARTICLES * 3]
    served, direct = map(median, zip(*pairs, strict=True))
    print(f"\nmedian request {served:.1f} ms, in-process {direct:.1f} ms: {served / direct:.2f}")
    assert served <= 1.5 * direct


@pytest.mark.parametrize("kind", ["article", "batch"])
def test_long_work_stalls_no_editor(server, kind):
    long = {"body": (" ".join(SAMPLE.bodies) * 2)[:100_000], "headline": SAMPLE.headlines[0]}
    load = [long] if kind == "article" else [{"articles": ARTICLES[:100]}, "/v1/headlines/batch"]
    post, other, done = client_of(server), client_of(server), Event()

    def keep_busy():
        while not done.is_set():
            other(*load)

    alone = median(milliseconds(post, sent) for sent in ARTICLES)
    with ThreadPoolExecutor() as threads:
        busy = threads.submit(keep_busy)
        try:
            times = [milliseconds(post, sent) for sent in ARTICLES]
        finally:
            done.set()
        busy.result()
    print(f"\n{alone:.1f} ms alone; by a long {kind}, {median(times):.1f}, worst {max(times):.0f}")
    assert median(times) <= 5 * alone


def test_many_clients_get_one_clients_answers_in_level_memory(server):
    expected, memory = list(map(client_of(server), ARTICLES)), {}
    start = perf_counter()

    def send(first):
        post = client_of(server)
        for number in range(first, REQUESTS, CLIENTS):
            place = number % len(ARTICLES)
            assert post(ARTICLES[place]) == expected[place]
            assert perf_counter() - start < MOST_SECONDS
            if number % 1000 == 999:
                memory[number + 1] = round(psutil.Process(server.pid).memory_info().rss / 2**20, 1)

    with ThreadPoolExecutor(CLIENTS) as threads:
        list(threads.map(send, range(CLIENTS)))
    print(
        f"\n{REQUESTS / (perf_counter() - start):.0f} requests a second; MiB after each: {memory}"
    )
    assert memory[REQUESTS] <= 1.05 * memory[1000]

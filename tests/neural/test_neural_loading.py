"""Models load from safetensors, whole, and from the cache before the hub."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import torch
from safetensors.torch import load_file, save_file

from headsel import HeadselError
from headsel.neural import BartScore, BertScore, HeadlineGenerator, KeySelect
from headsel.neural.backbone.hub import PINNED
from headsel.neural.entailment import network as entailment
from headsel.neural.tagger import bundled as tagger

MAIN, CONVERTED = "a" * 40, "b" * 40


def changed(model, folder, change):
    """A copy of the model, with `change` applied to its dict of weights."""
    path = Path(shutil.copytree(model, folder / "copy"), "model.safetensors")
    save_file(change(load_file(path)), path, {"format": "pt"})
    return str(path.parent)


def keywords(name):
    return KeySelect(name).select(["The mayor closed schools."])


def without(prefix):
    return lambda weights: {k: v for k, v in weights.items() if not k.startswith(prefix)}


@pytest.mark.parametrize("load", [HeadlineGenerator.load, BartScore])
def test_a_checkpoint_with_no_decoder_is_refused(load, tiny_t5, tmp_path):
    with pytest.raises(HeadselError, match=r"missing or of the wrong shape, such as decoder\."):
        load(changed(tiny_t5, tmp_path, without("decoder.")))


def test_an_encoder_needs_no_decoder_or_pooler(tiny_t5, tiny_bert, english, tmp_path):
    for model, part in (tiny_t5, "decoder."), (tiny_bert, "pooler."):
        half = changed(model, tmp_path / part, without(part))
        assert KeySelect(half).select(english.bodies) == KeySelect(model).select(english.bodies)


@pytest.mark.parametrize("load", [keywords, BertScore])
@pytest.mark.parametrize("fault", ["missing", "misshapen"])
def test_one_bad_tensor_is_refused_by_name(load, fault, tiny_bert, tmp_path):
    key = "encoder.layer.1.output.dense.weight"
    change = without(key) if fault == "missing" else lambda own: own | {key: torch.zeros(3, 3)}
    with pytest.raises(HeadselError, match=f"1 of its weights .* such as {key}"):
        load(changed(tiny_bert, tmp_path, change))


def test_a_lost_output_layer_is_not_replaced_by_the_embeddings(tiny_t5, tmp_path):
    config = Path(shutil.copytree(tiny_t5, tmp_path / "copy"), "config.json")
    config.write_text(json.dumps(json.loads(config.read_text()) | {"tie_word_embeddings": False}))
    with pytest.raises(HeadselError, match="lacks its output layer"):
        HeadlineGenerator.load(config.parent)


@pytest.mark.parametrize("load", [HeadlineGenerator.load, keywords, BertScore, BartScore])
@pytest.mark.parametrize("file", ["pytorch_model.bin", "adapter_model.bin"])
def test_a_pickle_is_never_loaded(load, file, tiny_t5, tmp_path):
    folder = Path(shutil.copytree(tiny_t5, tmp_path / "copy"))
    torch.save(load_file(folder / "model.safetensors"), folder / file)
    (folder / "model.safetensors").unlink()
    if file == "adapter_model.bin":
        config = json.loads((folder / "config.json").read_text()) | {"transformers_weights": file}
        (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(HeadselError, match=r"Only safetensors are loaded.*save_pretrained"):
        load(str(folder))


def test_each_bundled_adapters_model_is_pinned_to_a_commit():
    for name in tagger.Shape().encoder, entailment.Shape().model:
        assert re.fullmatch("[0-9a-f]{40}", PINNED[name][0])


class Hub(BaseHTTPRequestHandler):
    """Serves `model` as desk/plain, and as desk/pickled with its weights in a pull request."""

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        self.server.asked.append(path)
        revision = CONVERTED if "refs/pr/1" in path or CONVERTED in path else MAIN
        file = self.server.model / path.rpartition("/")[2]
        is_absent = "pickled" in path and file.suffix == ".safetensors" and revision == MAIN
        if path.startswith("/api/"):
            self.send(200, json.dumps(self.api(path, revision)).encode(), revision)
        elif file.is_file() and not is_absent:
            self.send(200, file.read_bytes(), revision)
        else:
            self.send(404, b"", revision)

    do_HEAD = do_GET

    def api(self, path, revision):
        when = "2024-01-01T00:00:00.000Z"
        if "/commits/" in path:
            commit = {"authors": [], "date": when, "title": "", "message": ""}
            return [commit | {"id": each} for each in dict.fromkeys([revision, MAIN])]
        if path.endswith("/discussions"):
            request = {"title": "Adding `safetensors` variant of this model", "num": 1}
            request |= {"status": "open", "isPullRequest": True, "createdAt": when}
            request |= {"author": {"name": "SFconvertbot"}}
            request |= {"repo": {"name": "desk/pickled", "type": "model"}}
            return {"count": 1, "start": 0, "discussions": [request]}
        return [] if "/tree/" in path else {"id": "desk/model", "sha": revision, "private": False}

    def send(self, status, body, revision):
        self.send_response(status)
        self.send_header("X-Repo-Commit", revision)
        self.send_header("ETag", f'"{hashlib.sha1(body).hexdigest()}"')
        self.send_header("Content-Length", str(len(body)))
        if status == 404:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    def log_message(self, *_):
        pass


EVERY_LOADER = """
import sys, urllib.request
import transformers.safetensors_conversion as conversion
from headsel import HeadlineSelector, neural
from headsel.scorers import Attention

conversion.spawn_conversion = None  # which would call a service that is not ours
body = "Schools in Guntur were closed on Monday as floods spread."
for turn in "fetch", "again":
    urllib.request.urlopen(f"{sys.argv[1]}/api/{turn}")
    for name in "desk/plain", "desk/pickled":
        print(
            neural.HeadlineGenerator.load(name, target_tokens=4).generate([body]),
            neural.KeySelect(name).select([body]),
            neural.BertScore(name)(["floods"], ["late trains"]),
            neural.BartScore(name)(["floods"], ["late trains"]),
            HeadlineSelector(Attention(encoder=name)).fit([body], ["floods"]).select([body]),
        )
"""


@pytest.mark.slow
def test_once_a_model_is_fetched_no_loader_asks_the_hub(tiny_t5, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.model, server.asked = Path(tiny_t5), []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        environment = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
        environment |= {"HF_HOME": str(tmp_path), "HF_ENDPOINT": address, "no_proxy": "127.0.0.1"}
        command = [sys.executable, "-c", EVERY_LOADER, address]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        server.shutdown()
    assert done.returncode == 0, done.stderr
    assert "/desk/pickled/resolve/refs/pr/1/model.safetensors" in server.asked
    assert server.asked[-1] == "/api/again"
    lines = done.stdout.splitlines()
    assert (len(lines), len(set(lines))) == (4, 1)

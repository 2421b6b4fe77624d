"""`select` and `analyze` as real processes, with pipes and a locale."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from headsel import HeadlineSelector

pytestmark = pytest.mark.slow

PIPES = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
RECORD = json.dumps({"body": "పంట నష్టం"}).encode() + b"\n"


@pytest.fixture(scope="module")
def select(tmp_path_factory):
    model = tmp_path_factory.mktemp("streams") / "lead.headsel"
    HeadlineSelector("lead").fit(["భారీ వర్షం"], ["భారీ వర్షం"]).save(model)
    return ["select", "--model", model]


@contextmanager
def running(*arguments, **variables):
    """The command with buffered output, as a user has it. If it hangs, it is killed."""
    environment = os.environ | {"PYTHONUNBUFFERED": ""} | variables
    command = [sys.executable, "-m", "headsel", *arguments]
    with subprocess.Popen(command, env=environment, **PIPES) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def test_a_live_feed_is_answered_record_by_record(select):
    with running(*select, "--input-format", "jsonl", "--format", "jsonl") as process:
        for row in "123":
            process.stdin.write(RECORD)
            process.stdin.flush()
            answer = json.loads(process.stdout.readline())
            assert (answer["id"], answer["words"][0]["word"]) == (row, "పంట")
        assert (*process.communicate(), process.returncode) == (b"", b"", 0)


@pytest.mark.parametrize("command", ["select", "analyze"])
def test_head_ends_it_quietly(select, tmp_path, command):
    (tmp_path / "many.jsonl").write_bytes(RECORD * 20_000)
    arguments = select if command == "select" else [command]
    with running(*arguments, "--format", "jsonl", tmp_path / "many.jsonl") as process:
        assert "పంట" in process.stdout.readline().decode()
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() in (0, 1)


def test_a_locale_that_is_not_utf_8_changes_nothing(cli, select, tmp_path):
    text = "రైతులకు భారీ ఊరట".encode()
    (tmp_path / "article.txt").write_bytes(text)
    arguments = [*select, tmp_path / "article.txt", "-"]
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    with running(*arguments, **ascii_only, PYTHONIOENCODING="") as process:
        printed, notices = process.communicate(text)
    assert (printed.decode().count("రైతులకు"), notices) == (2, b"")
    assert printed.decode().splitlines() == cli(*arguments, input=text).stdout.splitlines()


def test_a_live_feed_goes_on_past_bad_records(select):
    with running(*select, "--input-format", "jsonl", "--format", "jsonl", "--skip-bad") as process:
        for line in b"{bad\n", RECORD, b'{"body": "\xff"}\n', RECORD:
            process.stdin.write(line)
            process.stdin.flush()
            assert ("words" if line == RECORD else "error") in json.loads(process.stdout.readline())
        assert b"skipped 2 bad records" in process.communicate()[1]
        assert process.returncode == 0

"""A real scheduler and two worker processes, on loopback."""

import gzip
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from headsel import HeadlineSelector, HeadselError

distributed = pytest.importorskip("distributed", reason='needs pip install ".[dask]"')
pytestmark = pytest.mark.slow


def start_cluster(workers):
    # With its dashboard off, a scheduler still serves health pages: keep them on loopback too.
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )


@pytest.fixture(scope="module")
def client():
    with start_cluster(2) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def test_the_model_and_its_words_equal_those_of_one_process(client, large, contents):
    large = large.take(range(60))  # two shards
    alone = HeadlineSelector().fit(large.bodies, large.headlines)
    spread = HeadlineSelector().fit(large.bodies, large.headlines, client=client)
    assert contents(spread) == contents(alone)
    assert spread.select(large.bodies[:10], client=client) == alone.select(large.bodies[:10])


def test_workers_read_the_files(client, archive, contents, tmp_path, monkeypatch):
    packed = tmp_path / "more.jsonl.gz"
    packed.write_bytes(gzip.compress(archive.read_bytes()))
    expected = contents(HeadlineSelector("lm").fit_files([archive, packed]))
    monkeypatch.chdir(tmp_path)
    opened = set()  # by this process
    sys.addaudithook(lambda event, given: event == "open" and opened.add(str(given[0])))
    spread = HeadlineSelector("lm").fit_files([archive.name, packed.name], client=client)
    assert contents(spread) == expected
    assert {Path(name).suffix for name in opened} & {".jsonl", ".gz", ".headsel"} == {".headsel"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_worker_killed_mid_run_changes_nothing(client, archive, contents, tmp_path):
    expected = contents(HeadlineSelector("lm").fit_files([archive] * 6))
    victim = str(tmp_path / "victim")

    class DieOnce(distributed.WorkerPlugin):
        started = 0

        def transition(self, key, start, finish, **_):
            self.started += finish == "executing"
            if self.started == 5:
                with suppress(FileExistsError), Path(victim).open("xb", buffering=0) as sign:
                    sign.write(b"%d" % os.getpid())
                    os.kill(os.getpid(), signal.SIGKILL)

    client.register_plugin(DieOnce())
    before = client.run(os.getpid).values()
    assert contents(HeadlineSelector("lm").fit_files([archive] * 6, client=client)) == expected
    assert int(Path(victim).read_text()) in before
    client.wait_for_workers(2, timeout=60)
    assert int(Path(victim).read_text()) not in client.run(os.getpid).values()


def test_a_workers_error_reaches_the_user(client, archive, lines, tmp_path):
    archive.write_bytes(archive.read_bytes() + b"{oops}\n")
    with pytest.raises(HeadselError, match=f"line {len(lines) + 1}: not valid JSON"):
        HeadlineSelector("lm").fit_files(archive, client=client)
    with pytest.raises(HeadselError, match="a worker has no file or folder"):
        HeadlineSelector("lm").fit_files(tmp_path / "absent.jsonl", client=client)
    with pytest.raises(HeadselError, match="jobs or a cluster, not both"):
        HeadlineSelector("lm").fit_files(archive, client=client, jobs=2)


def test_the_commands_take_an_address(cli, client, archive, contents, tmp_path):
    model, cluster = tmp_path / "m.headsel", ["--cluster", client.scheduler.address]
    assert cli("train", "--corpus", archive, "--scorer", "lm", "-o", model, *cluster).exit_code == 0
    assert contents(model) == contents(HeadlineSelector("lm").fit_files(archive))
    select = ["select", "--model", model, "--format", "jsonl", archive]
    assert cli(*select, *cluster).stdout == cli(*select).stdout != ""


def test_a_workers_address_is_not_the_schedulers(cli, client, archive, tmp_path):
    options = ["-o", tmp_path / "m", "--cluster", next(iter(client.nthreads()))]
    assert "is a Dask worker" in cli("train", "--corpus", archive, *options).stderr


@pytest.mark.parametrize("listening", [False, True], ids=["closed port", "silent service"])
def test_an_unreachable_scheduler_is_one_line(cli, archive, tmp_path, listening):
    with socket.socket() as port:  # bound, so that nothing else has it
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        address = f"tcp://127.0.0.1:{port.getsockname()[1]}"
        options = ["--scorer", "lm", "-o", tmp_path / "m", "--cluster", address]
        result = cli("train", "--corpus", archive, *options)
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    assert f"no Dask scheduler answered at {address}" in line
    assert not (tmp_path / "m").exists()


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:port", "http://127.0.0.1:9"])
def test_a_malformed_address_is_refused(cli, archive, tmp_path, address):
    result = cli("train", "--corpus", archive, "-o", tmp_path / "m", "--cluster", address)
    assert "is not a scheduler's address" in result.stderr


def test_tls_without_certificates_is_explained(cli, archive, tmp_path):
    options = ["-o", tmp_path / "m", "--cluster", "tls://127.0.0.1:9"]
    assert "needs certificates" in cli("train", "--corpus", archive, *options).stderr

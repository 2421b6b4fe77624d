import os
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from headsel.cli import main

# Tiny models gain nothing from threads, which crawl on a busy machine and change the rounding.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# No result may depend on whether the `neural` extra is installed. Tests of meaning ask for it.
os.environ["HEADSEL_MEANING"] = "0"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_downloads():
    """Point corpus downloads at a socket of our own that refuses them, so no test calls out."""
    with socket.socket() as refusing, pytest.MonkeyPatch.context() as patch:
        refusing.bind(("127.0.0.1", 0))  # held, but never listening
        patch.setenv("HEADSEL_MIRROR", f"http://127.0.0.1:{refusing.getsockname()[1]}")
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora. In CI its absence is a failure, elsewhere a skip."""
    folder = Path(os.environ.get("HEADSEL_DATA", ""))
    needed = ["telugu/news_store.db", "mrhead", "tamil", "telugu-translated", "telugu-lemmas.tsv"]
    if missing := [name for name in needed if not (folder / name).exists()]:
        stop = pytest.fail if os.environ.get("HEADSEL_REQUIRE_ALL") else pytest.skip
        stop(f"needs the real corpora: HEADSEL_DATA lacks {', '.join(missing)}")
    return folder


@pytest.fixture
def cli():
    """Run `headsel` in this process: cli("select", path, input="...") gives click's Result."""

    def run(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return run

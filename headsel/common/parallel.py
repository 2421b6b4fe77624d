"""Where shards run: in this process, in several, or on a Dask cluster."""

import logging
import os
import pickle
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from dataclasses import dataclass
from itertools import chain, islice
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeVar

import cloudpickle  # unlike pickle, it can send a scorer or stemmer that a notebook defines
import joblib
from loky import ProcessPoolExecutor

from headsel.errors import HeadselError

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")

_SHARDS_AHEAD = 4  # for each worker: enough to keep it busy, and few enough to hold
_WORKER = "HEADSEL_WORKER_OF"  # in a worker's environment, the process that started it
_shared: list[Any] = []  # in a worker process, the arguments that every shard takes


@dataclass(frozen=True)
class Workers:
    """`jobs` processes of this machine (-1 for one a core), or the cluster of a Dask `client`."""

    jobs: int = 1
    client: "Client | None" = None

    def __post_init__(self) -> None:
        if not isinstance(self.jobs, Integral) or not (self.jobs >= 1 or self.jobs == -1):
            raise HeadselError(
                f"jobs must be a whole number from 1 up, or -1 for every core; got {self.jobs!r}"
            )
        if self.client is not None and not hasattr(self.client, "submit"):
            raise HeadselError(f"client must be a dask.distributed.Client; got {self.client!r}")
        if self.client is not None and self.jobs != 1:
            raise HeadselError("give jobs or a cluster, not both")

    @property
    def processes(self) -> int:
        """How many run on this machine. More than it has cores would only cost memory."""
        return 1 if self.jobs == 1 else min(joblib.effective_n_jobs(self.jobs), joblib.cpu_count())

    @property
    def size(self) -> int:
        """How many shards can run at once."""
        return (
            self.processes if self.client is None else max(1, sum(self.client.nthreads().values()))
        )

    def map(self, function: Callable[..., T], shards: Iterable[Any], *shared: Any) -> Iterator[T]:
        """`function(shard, *shared)` for each shard, in order, reading only a few shards ahead.

        What is shared goes to each worker once, and not with every shard.
        """
        shards = iter(shards)
        if self.client is not None:
            return _on_cluster(self.client, function, shards, shared)
        if self.processes > 1:
            opening = list(islice(shards, 2))
            shards = chain(opening, shards)
            if len(opening) == 2:  # for one shard, starting a process is all cost
                return _in_processes(self.processes, function, shards, shared)
        return (function(shard, *shared) for shard in shards)


IN_PROCESS = Workers()


def in_own_process() -> bool:
    """Whether this process is the command line or a worker, and so no program of a user's."""
    return "headsel.cli" in sys.modules or os.environ.get(_WORKER) == str(os.getppid())


def _in_order(submit: Callable[[Any], Any], shards: Iterator[Any], workers: int) -> Iterator[Any]:
    """An executor's own `map` would read every shard at once."""
    running = deque(map(submit, islice(shards, _SHARDS_AHEAD * workers)))
    while running:
        yield running.popleft().result()
        running.extend(map(submit, islice(shards, 1)))


def _in_processes(
    processes: int, function: Callable[..., T], shards: Iterator[Any], shared: tuple[Any, ...]
) -> Iterator[T]:
    threads = max(1, joblib.cpu_count() // processes)
    env = {"OMP_NUM_THREADS": str(threads), _WORKER: str(os.getpid())}
    arguments = cloudpickle.dumps(shared), os.getpid()
    pool = ProcessPoolExecutor(processes, initializer=_start, initargs=arguments, env=env)
    try:
        yield from _in_order(lambda shard: pool.submit(_run, function, shard), shards, processes)
    except BrokenExecutor as error:
        raise HeadselError(
            "a worker process died, most likely for lack of memory; use fewer jobs"
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _start(pickled: bytes, parent: int) -> None:
    if os.name == "posix":  # elsewhere an orphan is given no new parent
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    _shared[:] = pickle.loads(pickled)


def _end_with(parent: int) -> None:
    """A parent that is killed can't stop its workers, which would hold its pipes open for ever."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _run(function: Callable[..., T], shard: Any) -> T:
    return function(shard, *_shared)


def _with_shared(function: Callable[..., T], shard: Any, shared: tuple[Any, ...]) -> T:
    return function(shard, *shared)


def _on_cluster(
    client: "Client", function: Callable[..., T], shards: Iterator[Any], shared: tuple[Any, ...]
) -> Iterator[T]:
    """Everything is a task, and nothing scattered, so Dask can redo what a lost worker held."""
    from distributed import KilledWorker
    from distributed.comm import CommClosedError

    def submit(*call: Any) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return client.submit(*call, pure=False)

    try:
        threads = sum(client.nthreads().values())
        if not threads:
            logging.getLogger(__name__).warning(
                "the cluster has no workers yet; waiting for one (`dask worker ADDRESS` starts it)"
            )
        common = submit(pickle.loads, cloudpickle.dumps(shared))
        yield from _in_order(
            lambda shard: submit(_with_shared, function, shard, common), shards, max(2, threads)
        )
    except KilledWorker as error:
        raise HeadselError(
            "one shard killed every worker that tried it, most likely for lack of memory; "
            "raise the workers' --memory-limit"
        ) from error
    except (CancelledError, CommClosedError) as error:
        raise HeadselError("lost the cluster's scheduler before the work was done") from error

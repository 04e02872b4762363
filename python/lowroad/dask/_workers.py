"""Hands visits to the current `distributed` client, or else to local threads."""

import time
from collections import Counter
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeAlias

import dask.system
import distributed
import numpy as np
from numpy.typing import NDArray

#: Chooses one of the blocks that are marked, or None.
Take: TypeAlias = Callable[[NDArray[np.bool_]], int | None]
#: A function to call for a block, and its arguments.
CallFor: TypeAlias = Callable[[int], tuple[Any, ...]]

# Between looks for Ctrl-C, and for workers that have come or gone.
_SECONDS_A_LOOK = 0.5
_NOBODY = -1


class Workers:
    """A block goes back to the worker that had it first, which may still have it in memory.

    `threads` is the most visits to have out at once, or 0 for one on each thread there is.
    """

    def __init__(self, threads: int, blocks: int) -> None:
        self._most = threads or blocks
        try:
            self._client = distributed.get_client()
        except ValueError:
            self._client = None
        self._homes = np.full(blocks, _NOBODY)
        self._numbers: dict[str, int] = {}

    def results(self, take: Take, call_for: CallFor) -> Generator[tuple[int, Any], None, None]:
        """Takes a block whenever a thread is free, until there is none and none is out."""
        pool = ThreadPoolExecutor(dask.system.CPU_COUNT, "lowroad")
        out: dict[Future[Any], tuple[int, str]] = {}
        threads, next_look = Counter[str](), 0.0
        try:
            while True:
                if time.monotonic() > next_look:
                    threads, next_look = self._look(), time.monotonic() + _SECONDS_A_LOOK
                for worker, free in (threads - Counter(name for _, name in out.values())).items():
                    number = self._numbers[worker]
                    for _ in range(min(free, self._most - len(out))):
                        if (block := take(np.isin(self._homes, (number, _NOBODY)))) is None:
                            break
                        self._homes[block] = number
                        executor = self._executor_on(worker) if self._client else pool
                        out[executor.submit(*call_for(block))] = block, worker
                if not out:
                    return
                for future in wait(out, _SECONDS_A_LOOK, FIRST_COMPLETED).done:
                    yield out.pop(future)[0], future.result()
        finally:
            # A visit cannot be stopped, and must not write after the caller has cleared up.
            wait(out, 20 * _SECONDS_A_LOOK)
            pool.shutdown(wait=False)

    def run_on_each(self, function: Callable[..., None], *arguments: Any) -> None:
        """Calls it once in each worker's process. One that has gone does not matter."""
        if self._client:
            with suppress(OSError):
                self._client.run(function, *arguments, on_error="ignore")
        else:
            function(*arguments)

    def _executor_on(self, worker: str) -> Any:
        wish = {"workers": [worker], "allow_other_workers": True} if worker else {}
        return self._client.get_executor(pure=False, **wish)

    def _look(self) -> Counter[str]:
        """Each worker's threads. With no worker, one visit waits for any to come."""
        found = self._client.nthreads() if self._client else {"": dask.system.CPU_COUNT}
        threads = Counter[str](found or {"": 1})
        here = [self._numbers.setdefault(worker, len(self._numbers)) for worker in threads]
        self._homes[~np.isin(self._homes, here)] = _NOBODY
        return threads

"""Hands visits to the current `distributed` client, or else to local threads."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from typing import Any, TypeAlias

import dask.system
import distributed

#: A block, and the function to call for it with its arguments.
Call: TypeAlias = tuple[int, tuple[Any, ...]]

# Between looks for Ctrl-C, and for workers that have come or gone.
_SECONDS_A_LOOK = 0.5


class Workers:
    """`threads` is the most visits to have out at once, or 0 for one on each thread there is."""

    def __init__(self, threads: int) -> None:
        self._most = threads
        try:
            self._client = distributed.get_client()
        except ValueError:
            self._client = None

    def results(self, next_call: Callable[[], Call | None]) -> Iterator[tuple[int, Any]]:
        """Asks for a call whenever a thread is free, until there is none and none is out."""
        executor: Executor = (
            self._client.get_executor(pure=False)
            if self._client
            else ThreadPoolExecutor(self._slots(), "lowroad")
        )
        out: dict[Future[Any], int] = {}
        slots, next_look = 0, 0.0
        try:
            while True:
                if time.monotonic() > next_look:
                    slots, next_look = self._slots(), time.monotonic() + _SECONDS_A_LOOK
                while len(out) < slots and (call := next_call()):
                    out[executor.submit(*call[1])] = call[0]
                if not out:
                    return
                for future in wait(out, _SECONDS_A_LOOK, FIRST_COMPLETED).done:
                    yield out.pop(future), future.result()
        finally:
            # A visit cannot be stopped, and must not write after the caller has cleared up.
            wait(out, 20 * _SECONDS_A_LOOK)
            executor.shutdown(wait=False)

    def _slots(self) -> int:
        if self._client:
            threads = sum(self._client.nthreads().values())
        else:
            threads = dask.system.CPU_COUNT
        return max(1, min(threads, self._most or threads))

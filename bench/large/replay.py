"""Works out from a run's log how much faster more workers could have made the same visits.

A visit must follow the block's last one, and each that had woken it since. The client and the
store are taken to keep up.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from logging import LogRecord
from typing import Any


@dataclass
class Visit:
    block: int
    follows: set[int]
    seconds: float = 0


def visits_in(records: Iterable[LogRecord]) -> list[Visit]:
    """In the order in which they were handed out."""
    visits: list[Visit] = []
    latest: dict[int, int] = {}
    causes: defaultdict[int, set[int]] = defaultdict(set)
    for record in records:
        facts: Any = record.args
        block, *result = facts
        if not result:
            latest[block] = len(visits)
            visits.append(Visit(block, causes.pop(block, set())))
            continue
        visits[latest[block]].seconds, woken = result
        for other in (block, *woken):
            causes[other].add(latest[block])
    return visits


def gain_with(visits: list[Visit], workers: int) -> float:
    """Whenever a worker is free, it takes the earliest visit that can be made."""
    lacking = [len(visit.follows) for visit in visits]
    followers = defaultdict(list)
    for at, visit in enumerate(visits):
        for earlier in visit.follows:
            followers[earlier].append(at)
    ready = [at for at, count in enumerate(lacking) if count == 0]
    running: list[tuple[float, int]] = []
    now = 0.0
    while ready or running:
        while ready and len(running) < workers:
            at = heapq.heappop(ready)
            heapq.heappush(running, (now + visits[at].seconds, at))
        now, done = heapq.heappop(running)
        for at in followers[done]:
            lacking[at] -= 1
            if lacking[at] == 0:
                heapq.heappush(ready, at)
    return sum(visit.seconds for visit in visits) / now

"""What runs on the workers. Each function may be run again after it was cut short."""

import hashlib
import time
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._ends import Starts
from ._plan import LAYER_NAMES, Layers, Plan
from ._store import Store

Rim: TypeAlias = NDArray[np.float64]


class Job(NamedTuple):
    """What every visit is sent."""

    plan: Plan
    store: Store


class Survey(NamedTuple):
    """What the first pass learns of a block."""

    digest: bytes
    is_whole: bool
    open_starts: list[bool]


class Visit(NamedTuple):
    """What a visit sends back."""

    rim: Rim
    seconds: float
    may_be_too_large: bool = False


def survey(job: Job, block: int, starts: Starts, near: Layers) -> Survey:
    """Checks a block's surroundings, and stores its window unless the store is begun."""
    plan, store = job
    boxes = plan.boxes(block)
    covered = plan.parted.covered(block, near)
    inside = boxes.window.within(boxes.near)
    window = [None if layer is None else layer[inside] for layer in near]
    digest = hashlib.sha256()
    if not store.is_begun:
        store.require_own()
    for at, name in enumerate(LAYER_NAMES):
        if window[at] is None:
            continue
        array = store[f"work/{name}"]
        padded = np.zeros(array.chunks[1:], array.dtype)
        window[at] = kept = padded[boxes.window.within(boxes.window)]
        kept[...] = near[at][inside]
        if name == "grid" and covered is not None:
            kept[covered != 0] = np.inf
        digest.update(padded.data)
        if not store.is_begun:
            array[block] = padded
    native = _native.Block(plan.parted, block, tuple(window), starts)
    return Survey(digest.digest(), native.is_whole(), native.open_starts())


def solve(job: Job, block: int, starts: Starts, rim: Rim) -> Visit:
    """Brings a block's totals up to date with its rim."""
    began, (plan, store), rim = time.perf_counter(), job, rim.copy()
    native, totals = _loaded(job, block, starts)
    has_changed, may_be_too_large = native.solve(totals, rim)
    if has_changed:
        _, window, own = plan.boxes(block)
        found = totals[:, *own.within(window)]
        store.require_own()
        if "states" in store:
            # The states last, since a visit that finds them as it would leave them writes nothing.
            store["totals"][own.within()] = found[plan.parted.last_planes()].min(axis=0)
            store["states"][:, *own.within()] = found
        else:
            store["totals"][own.within()] = found[0]
    return Visit(rim, time.perf_counter() - began, may_be_too_large)


def label(job: Job, block: int, starts: Starts, places: list[int], final: Rim, rim: Rim) -> Visit:
    """The same for its nearest sources. `final` is the rim of its totals."""
    began, (plan, store), rim = time.perf_counter(), job, rim.copy()
    native, totals = _loaded(job, block, starts)
    labels = native.label(places, totals, final.copy(), rim)
    _, window, own = plan.boxes(block)
    store.require_own()
    store["labels"][own.within()] = labels[own.within(window)]
    return Visit(rim, time.perf_counter() - began)


def refuse_too_large(job: Job, block: int, starts: Starts, final: Rim, is_whole: bool) -> None:
    """Raises what `lowroad.field` would for this block's totals."""
    native, totals = _loaded(job, block, starts)
    native.refuse_too_large(totals, final.copy(), is_whole)


def _loaded(job: Job, block: int, starts: Starts) -> tuple[_native.Block, NDArray[np.float64]]:
    plan, store = job
    _, window, own = plan.boxes(block)
    layers: list[Any] = [
        store[f"work/{name}"][block][window.within(window)] if f"work/{name}" in store else None
        for name in LAYER_NAMES
    ]
    totals = np.full((plan.parted.planes(), *window.shape), np.inf)
    totals[:, *own.within(window)] = store["states" if "states" in store else "totals"][
        ..., *own.within()
    ]
    return _native.Block(plan.parted, block, tuple(layers), starts), totals

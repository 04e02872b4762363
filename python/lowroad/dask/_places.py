"""Where a job's Zarr group is kept while it runs."""

import atexit
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from zarr.abc.store import Store
from zarr.core.buffer import default_buffer_prototype
from zarr.core.sync import sync
from zarr.storage import LocalStore, StorePath

_ROOT = "zarr.json"
_RESULTS = re.compile(r"zarr\.json|(totals|labels|states)/(zarr\.json|c(/[0-9]+)+)")


@contextmanager
def place_for(store: Any) -> Iterator[tuple[Any, str]]:
    """The store as every worker can name it, and its name for people."""
    if isinstance(store, str) and store.startswith("file://"):
        store = store.removeprefix("file://")
    if isinstance(store, str | os.PathLike) and "://" not in str(store):
        store = os.path.abspath(store)
        if os.path.isdir(store) and os.listdir(store) and not os.path.exists(f"{store}/{_ROOT}"):
            raise ValueError(f"{store} holds other files; name a new or an empty folder")
    path = StorePath(store) if isinstance(store, Store) else store
    if store is None:
        with _temporary_folder() as folder:
            yield folder, folder
    elif isinstance(path, StorePath) and not path.store.supports_deletes:
        with _temporary_folder() as folder, _standing_in(StorePath(LocalStore(folder)), path):
            yield folder, str(store)
    else:
        yield store, "a dict" if isinstance(store, dict) else str(store)


@contextmanager
def _temporary_folder() -> Iterator[str]:
    """It goes on a fault, or at exit."""
    folder = tempfile.mkdtemp(prefix="lowroad-", suffix=".zarr")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    try:
        yield folder
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


@contextmanager
def _standing_in(folder: StorePath, archive: StorePath) -> Iterator[None]:
    """For a store such as a ZIP file, where nothing can be rewritten: it gets only the result."""
    sync(archive.store._ensure_open())
    keys = sync(_keys_in(archive))
    if keys and not (_ROOT in keys and "totals/zarr.json" in keys):
        raise ValueError(f"{archive} holds other files; name a new or an empty store")
    if not keys and archive.read_only:
        raise ValueError(f"{archive} is read-only; open it with mode='w'")
    sync(_copy([key for key in keys if _RESULTS.fullmatch(key)], archive, folder))
    yield
    if not keys:
        sync(_copy(sync(_keys_in(folder)), folder, archive))


async def _keys_in(path: StorePath) -> list[str]:
    prefix = path.path and f"{path.path}/"
    return [key.removeprefix(prefix) async for key in path.store.list_prefix(prefix)]


async def _copy(keys: list[str], source: StorePath, target: StorePath) -> None:
    # The metadata comes last, so that a copy which is cut short cannot be opened.
    for key in sorted(keys, key=lambda key: (key.endswith(_ROOT), key == _ROOT)):
        await (target / key).set(await (source / key).get(default_buffer_prototype()))

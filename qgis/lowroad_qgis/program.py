"""Runs the program that the plug-in holds, with QGIS's own GDAL."""

import contextlib
import ctypes.util
import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any

from osgeo import gdal
from qgis.core import QgsProcessingException

#: Where each stage starts on the bar, and its share of it.
_STAGES = {"reading": (0, 0.1), "searching": (10, 0.75), "writing": (85, 0.15)}


def program_path() -> Path:
    name = {"linux": "lowroad", "win32": "lowroad.exe"}.get(sys.platform)
    if name is None or (name == "lowroad" and platform.machine() != "x86_64"):
        raise QgsProcessingException(
            "the plug-in holds lowroad only for Linux and Windows on x86-64"
        )
    path = Path(__file__).with_name("bin") / name
    # QGIS unpacks a zip without its permissions.
    if not os.access(path, os.X_OK):
        path.chmod(0o755)
    return path


def gdal_library() -> str:
    """The one that QGIS has loaded; empty leaves the program to find one."""
    if sys.platform == "win32":
        major, minor = divmod(int(gdal.VersionInfo()) // 10_000, 100)
        names = f"gdal{major}{minor:02}.dll", "gdal.dll"
        return next(filter(None, map(ctypes.util.find_library, names)), "")
    loaded = re.search(rb"/.*/libgdal\.so[.\d]*$", Path("/proc/self/maps").read_bytes(), re.M)
    return os.fsdecode(loaded[0]) if loaded else ""


def run_program(
    words: list[str], folders: set[Path], feedback: Any, reworded: Callable[[str], str]
) -> None:
    """Raises its error, or returns early if it is cancelled. `folders` are those of its outputs."""
    for folder in folders:
        with contextlib.suppress(OSError):  # The program says why it cannot write there.
            folder.mkdir(parents=True, exist_ok=True)
    errors: list[str] = []
    with subprocess.Popen(
        [program_path(), *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "LOWROAD_GDAL": gdal_library()},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as process:
        watcher = Thread(target=_stop_if_cancelled, args=(process, feedback))
        watcher.start()
        for line in process.stderr or ():
            message = reworded(line.rstrip().removeprefix("lowroad: "))
            if progress := re.fullmatch(r"progress: (\w+) (\d+)%", message):
                start, share = _STAGES[progress[1]]
                feedback.setProgress(max(feedback.progress(), start + share * int(progress[2])))
            elif message.startswith("note: "):
                feedback.pushWarning(message)
            else:
                errors.append(message)
        watcher.join()
    if feedback.isCanceled():
        _remove_drafts(process.pid, folders)
    elif process.returncode != 0:
        raise QgsProcessingException(
            "\n".join(errors) or f"lowroad ended with status {process.returncode}"
        )


def _stop_if_cancelled(process: "subprocess.Popen[str]", feedback: Any) -> None:
    while not feedback.isCanceled():
        try:
            process.wait(0.05)
        except subprocess.TimeoutExpired:
            continue
        return
    process.terminate()


def _remove_drafts(process_id: int, folders: set[Path]) -> None:
    """On Windows, a program that is stopped cannot remove its unfinished files."""
    for folder in folders:
        for draft in folder.glob(f".lowroad-{process_id}-*"):
            if draft.is_file():
                draft.unlink(missing_ok=True)

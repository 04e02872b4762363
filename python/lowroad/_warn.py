"""Warnings that point at the caller's own line."""

import inspect
import os
import warnings


def warn(message: str) -> None:
    """Gives a `UserWarning` from the first frame outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_code.co_filename.startswith(os.path.dirname(__file__) + os.sep):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)

"""Warnings that point at the caller's own line."""

import contextlib
import inspect
import os
import warnings


def warn(message: str) -> None:
    """Gives a `UserWarning` from the first frame outside this package."""
    ours = (os.path.dirname(__file__) + os.sep, contextlib.__file__)
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_code.co_filename.startswith(ours):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)

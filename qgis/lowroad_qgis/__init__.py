"""The QGIS plug-in: a Processing provider that runs the lowroad program beside it."""

from typing import Any


def classFactory(iface: Any) -> Any:
    from .provider import Plugin

    return Plugin()

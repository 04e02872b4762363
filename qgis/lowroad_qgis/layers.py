"""Gives the program a file for any layer: its own if that says the same, or else a copy."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsMapLayer,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsRasterLayer,
    QgsVectorLayer,
)

from .copies import RasterCopy, VectorCopy


class LayerFiles:
    """Make it on the thread that owns the layers. `write_copies` may then run on any."""

    def __init__(self, context: Any, folder: Path) -> None:
        self._context, self._folder = context, folder
        self._transforms = context.transformContext()
        self._copies: dict[str, RasterCopy | VectorCopy] = {}
        self._names: dict[str, str] = {}
        #: The files behind the copies, which the program cannot know to protect.
        self.originals: list[Path] = []

    def path_of(self, value: Any, is_table: bool = False) -> str:
        """Text that names no layer is the program's to read."""
        layer = self._layer_of(value)
        is_part = isinstance(value, QgsProcessingFeatureSourceDefinition)
        if layer is None and not is_part:
            return str(value)
        if not isinstance(layer, (QgsRasterLayer, QgsVectorLayer)):
            raise QgsProcessingException("a layer is missing, or is neither raster nor vector")
        if not layer.isValid():
            raise QgsProcessingException(f"{layer.name()}: its data source is not available")
        if isinstance(layer, QgsRasterLayer):
            if layer.width() == 0:
                raise QgsProcessingException(
                    f"{layer.name()}: it has no cells of its own; export it as a GeoTIFF"
                )
            raster = RasterCopy(layer)
            return self._add(raster, layer, ".tif") if raster.is_needed() else str(layer.source())
        is_table = is_table or not layer.isSpatial()
        if not is_part and (own := _vector_file(layer, is_table)):
            return own
        source = QgsProcessingUtils.variantToSource(value if is_part else layer, self._context)
        return self._add(VectorCopy(source), layer, ".csv" if is_table else ".gpkg")

    def write_copies(self, feedback: Any) -> None:
        try:
            for path, copy in self._copies.items():
                copy.write(path, self._transforms, feedback)
        except QgsProcessingException as error:
            raise QgsProcessingException(self.with_layer_names(str(error))) from None

    def with_layer_names(self, message: str) -> str:
        for path, name in self._names.items():
            message = message.replace(path, name)
        return message

    def _layer_of(self, value: Any) -> Any:
        if isinstance(value, QgsProcessingFeatureSourceDefinition):
            source, _ = value.source.valueAsString(self._context.expressionContext())
            return QgsProcessingUtils.mapLayerFromString(source, self._context)
        if isinstance(value, QgsMapLayer):
            return value
        text, project = str(value), self._context.project()
        if project and len(project.mapLayersByName(text)) > 1:
            raise QgsProcessingException(f"several layers are called {text}; rename one")
        # The program reads more kinds of file than QGIS, so only a provider's address is opened.
        is_address = "|" in text or ("=" in text and not os.path.exists(text))
        return QgsProcessingUtils.mapLayerFromString(text, self._context, is_address)

    def _add(self, copy: RasterCopy | VectorCopy, layer: Any, ending: str) -> str:
        path = str(self._folder / f"layer{len(self._copies) + 1}{ending}")
        self._copies[path], self._names[path] = copy, layer.name()
        if original := file_behind(layer):
            self.originals.append(original)
        return path


def file_behind(layer: Any) -> Path | None:
    path = (
        QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source()).get("path")
    )
    return Path(path) if path and os.path.isfile(path) else None


def _vector_file(layer: Any, is_table: bool) -> str | None:
    """Its own file, if the program would read that as QGIS shows it."""
    provider = layer.dataProvider()
    whole = re.fullmatch(r"([^|]*)(?:\|layername=([^|]*))?", layer.source())
    if layer.providerType() != "ogr" or not whole or not file_behind(layer):
        return None
    is_changed = layer.isModified() or layer.subsetString() or layer.crs() != provider.crs()
    if is_changed or layer.fields().count() != provider.fields().count():
        return None
    if layer.storageType() == "GPKG" and whole[2] and not is_table:
        return f"{whole[1]}:{whole[2]}"
    is_plain = layer.storageType() == "CSV" and provider.encoding() in ("UTF-8", "System")
    return whole[1] if is_plain and is_table else None

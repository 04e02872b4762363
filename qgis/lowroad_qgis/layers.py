"""Gives the program a file for any layer: its own if that says the same, or else a copy."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsFeatureRequest,
    QgsMapLayer,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsRasterFileWriter,
    QgsRasterLayer,
    QgsRasterPipe,
    QgsVectorFileWriter,
    QgsVectorLayer,
    QgsWkbTypes,
)

from . import enums


class LayerFiles:
    """Make it on the thread that owns the layers. `write_copies` may then run on any."""

    def __init__(self, context: Any, folder: Path) -> None:
        self._context, self._folder = context, folder
        self._transforms = context.transformContext()
        self._rasters: dict[str, Any] = {}
        self._vectors: dict[str, Any] = {}
        #: The name of the layer in each copy, by the copy's path.
        self.names: dict[str, str] = {}
        #: The files behind those layers, which the program cannot know to protect.
        self.originals: list[Path] = []

    def layer_of(self, value: Any) -> Any:
        """None unless it is a layer, or names one that is loaded."""
        if isinstance(value, QgsProcessingFeatureSourceDefinition):
            source, _ = value.source.valueAsString(self._context.expressionContext())
            return QgsProcessingUtils.mapLayerFromString(source, self._context)
        if isinstance(value, QgsMapLayer):
            return value
        text = str(value)
        # The program reads more kinds of file than QGIS, so only a provider's address is opened.
        is_address = "|" in text or ("=" in text and not Path(text).exists())
        return QgsProcessingUtils.mapLayerFromString(text, self._context, is_address)

    def path_of(self, value: Any, is_table: bool = False) -> str:
        """Text that names no layer is the program's to read."""
        layer = self.layer_of(value)
        if isinstance(layer, QgsRasterLayer):
            return _raster_file(layer) or self._copy_raster(layer)
        if isinstance(layer, QgsVectorLayer):
            is_part = isinstance(value, QgsProcessingFeatureSourceDefinition)
            own = None if is_part else _vector_file(layer, is_table)
            return own or self._copy_vector(layer, value if is_part else layer, is_table)
        if isinstance(value, (QgsMapLayer, QgsProcessingFeatureSourceDefinition)):
            raise QgsProcessingException("a layer is missing, or is neither raster nor vector")
        return str(value)

    def write_copies(self, feedback: Any) -> None:
        for path, (provider, crs) in self._rasters.items():
            _write_raster(path, provider, crs, self._transforms)
        for path, source in self._vectors.items():
            _write_vector(path, source, self._transforms, feedback)

    def _copy_raster(self, layer: Any) -> str:
        if layer.width() == 0:
            raise QgsProcessingException(
                f"{layer.name()}: it has no cells of its own; export it as a GeoTIFF"
            )
        path = self._new_path(layer, ".tif")
        self._rasters[path] = layer.dataProvider().clone(), layer.crs()
        return path

    def _copy_vector(self, layer: Any, part: Any, is_table: bool) -> str:
        path = self._new_path(layer, ".csv" if is_table or not layer.isSpatial() else ".gpkg")
        self._vectors[path] = QgsProcessingUtils.variantToSource(part, self._context)
        return path

    def _new_path(self, layer: Any, ending: str) -> str:
        if not layer.isValid():
            raise QgsProcessingException(f"{layer.name()}: its data source is not available")
        path = str(self._folder / f"layer{len(self.names) + 1}{ending}")
        self.names[path] = layer.name()
        if original := _address(layer).get("path"):
            self.originals.append(Path(original))
        return path


def _address(layer: Any) -> Any:
    return QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())


def _is_as_read(layer: Any) -> bool:
    return bool(layer.isValid() and layer.crs() == layer.dataProvider().crs())


def _raster_file(layer: Any) -> str | None:
    provider = layer.dataProvider()
    if layer.providerType() != "gdal" or not _is_as_read(layer):
        return None
    for band in range(1, layer.bandCount() + 1):
        is_ignored = provider.sourceHasNoDataValue(band) and not provider.useSourceNoDataValue(band)
        if is_ignored or provider.userNoDataValues(band):
            return None
    return str(layer.source()) if Path(layer.source()).exists() else None


def _vector_file(layer: Any, is_table: bool) -> str | None:
    if layer.providerType() != "ogr" or not _is_as_read(layer) or layer.isModified():
        return None
    whole = re.fullmatch(r"([^|]*)(?:\|layername=([^|]*))?", layer.source())
    if not whole or not Path(whole[1]).is_file():
        return None
    if layer.subsetString() or layer.fields().count() != layer.dataProvider().fields().count():
        return None
    if is_table or not layer.isSpatial():
        return whole[1] if layer.storageType() == "CSV" else None
    if whole[2] and layer.storageType() == "GPKG":
        return f"{whole[1]}:{whole[2]}"
    return whole[1] if layer.storageType() == "ESRI Shapefile" and not whole[2] else None


def _write_raster(path: str, provider: Any, crs: Any, transforms: Any) -> None:
    pipe = QgsRasterPipe()
    size = provider.xSize(), provider.ySize(), provider.extent()
    pipe.set(provider)
    if QgsRasterFileWriter(path).writeRaster(pipe, *size, crs, transforms) != 0:
        raise QgsProcessingException(f"{path}: the layer could not be copied")


def _write_vector(path: str, source: Any, transforms: Any, feedback: Any) -> None:
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.fileEncoding = "UTF-8"
    if path.endswith(".csv"):
        options.driverName, kind = "CSV", QgsWkbTypes.parseType("NoGeometry")
    else:
        options.driverName, kind = "GPKG", source.wkbType()
        # The usual names may be those of fields.
        options.layerOptions = [
            "FID=lowroad_fid",
            "GEOMETRY_NAME=lowroad_shape",
            "SPATIAL_INDEX=NO",
        ]
    writer = QgsVectorFileWriter.create(
        path, source.fields(), kind, source.sourceCrs(), transforms, options
    )
    for feature in source.getFeatures(QgsFeatureRequest(), enums.ANY_GEOMETRY):
        if feedback.isCanceled() or not writer.addFeature(feature):
            break
    if writer.errorMessage():
        raise QgsProcessingException(f"{path}: {writer.errorMessage()}")

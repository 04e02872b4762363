"""Where an algorithm's results go, and how they come into the project."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from osgeo import gdal
from qgis.core import (
    QgsDataProvider,
    QgsProcessing,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
)

from .layers import file_behind
from .schema import Option
from .styles import Styler, set_style

_ENDINGS = {"lines": "gpkg", "areas": "gpkg", "picture": "png"}


class Output:
    def __init__(self, option: Option, target: str, given: Any, default_name: str) -> None:
        """`given` is the parameter's value, which may ask for the result to be opened."""
        self.option = option
        self.path = _path_for(option, target)
        self._project, self._name = None, default_name
        if isinstance(given, QgsProcessingOutputLayerDefinition) and option.content != "picture":
            self._project, self._name = (
                given.destinationProject,
                given.destinationName or self._name,
            )

    def source(self) -> str:
        """Once it is written. A GeoPackage may have other layers too."""
        vectors = self._is_vector() and gdal.OpenEx(self.path, gdal.OF_VECTOR)
        if vectors and vectors.GetLayerCount() > 1 and vectors.GetLayerByName(self.option.layer):
            return f"{self.path}|layername={self.option.layer}"
        return self.path

    def show(self, context: Any) -> None:
        """Refreshes the layers that show its file, and opens it if that was asked for."""
        source, is_shown = self.source(), False
        for layer in context.project().mapLayers().values() if context.project() else ():
            file = file_behind(layer)
            if file and file.samefile(self.path):
                layer.reload()
                options = QgsDataProvider.ProviderOptions()
                layer.setDataSource(layer.source(), layer.name(), layer.providerType(), options)
                if self._project and layer.source() == source:
                    set_style(layer, self.option.content)
                    is_shown = True
        if self._project and not is_shown:
            hints = QgsProcessingUtils.LayerHint
            hint = hints.Vector if self._is_vector() else hints.Raster
            details = QgsProcessingContext.LayerDetails(
                self._name, self._project, self.option.key, hint
            )
            details.setPostProcessor(Styler(self.option.content))
            context.addLayerToLoadOnCompletion(source, details)

    def _is_vector(self) -> bool:
        """Zones and catchments are polygons or a raster, by the file's ending."""
        return bool(self.option.layer and gdal.IdentifyDriverEx(self.path, gdal.OF_VECTOR))


def _path_for(option: Option, target: str) -> str:
    ending = _ENDINGS.get(option.content, "tif")
    if target == QgsProcessing.TEMPORARY_OUTPUT or target.startswith("memory:"):
        return str(QgsProcessingUtils.generateTempFilename(f"{option.key}.{ending}"))
    if re.match(r"[a-z]{3,}:", target) or "|" in target:
        raise QgsProcessingException(f"{option.key} must be a file, not a table or a layer in one")
    return target if Path(target).suffix else f"{target}.{ending}"

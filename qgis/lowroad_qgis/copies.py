"""Copies of layers, as files that say all that QGIS shows.

Each is made on the thread that owns its layer, and may then be written on any.
"""

from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal
from qgis.core import (
    QgsFeatureRequest,
    QgsProcessingException,
    QgsRasterFileWriter,
    QgsRasterPipe,
    QgsRasterRange,
    QgsVectorFileWriter,
    QgsWkbTypes,
)

from . import enums

_CELLS_A_STRIP = 1 << 20


class RasterCopy:
    def __init__(self, layer: Any) -> None:
        provider = layer.dataProvider()
        bands = range(1, layer.bandCount() + 1)
        self._source, self._crs = layer.source(), layer.crs()
        self._provider = None if layer.providerType() == "gdal" else provider.clone()
        self._is_moved = self._crs.isValid() and self._crs != provider.crs()
        self._added_nodata = [provider.userNoDataValues(band) for band in bands]
        self._ignores_nodata = any(
            provider.sourceHasNoDataValue(band) and not provider.useSourceNoDataValue(band)
            for band in bands
        )

    def is_needed(self) -> bool:
        is_changed = self._is_moved or self._ignores_nodata or any(self._added_nodata)
        return is_changed or self._provider is not None or not Path(self._source).exists()

    def write(self, path: str, transforms: Any, feedback: Any) -> None:
        source = gdal.Open(self._drawn(path, transforms) if self._provider else self._source)
        has_gaps = any(self._added_nodata)
        copy = source and gdal.Translate(
            path,
            source,
            outputType=gdal.GDT_Float64 if has_gaps else gdal.GDT_Unknown,
            unscale=has_gaps,
            outputSRS=self._crs.toWkt() if self._is_moved else None,
            noData="none" if self._ignores_nodata else None,
            callback=lambda *_: int(not feedback.isCanceled()),
        )
        if not copy and not feedback.isCanceled():
            raise QgsProcessingException(f"{path}: it cannot be copied: {gdal.GetLastErrorMsg()}")
        for at in range(copy.RasterCount if copy and has_gaps else 0):
            band = copy.GetRasterBand(at + 1)
            band.SetUnitType(source.GetRasterBand(at + 1).GetUnitType())
            _blank(band, self._added_nodata[at])

    def _drawn(self, path: str, transforms: Any) -> str:
        """A file of a layer that GDAL cannot open itself."""
        provider: Any = self._provider
        size = provider.xSize(), provider.ySize(), provider.extent()
        # A calculated layer marks its gaps so, but does not say that it does.
        lowest = float(np.finfo(np.float32).min)
        for ranges in self._added_nodata:
            ranges.append(QgsRasterRange(lowest, lowest))
        pipe = QgsRasterPipe()
        pipe.set(provider)
        if QgsRasterFileWriter(f"{path}.tif").writeRaster(pipe, *size, self._crs, transforms) != 0:
            raise QgsProcessingException(f"{path}: it cannot be copied")
        return f"{path}.tif"


def _blank(band: Any, ranges: Any) -> None:
    rows = max(_CELLS_A_STRIP // band.XSize, 1)
    for top in range(0, band.YSize, rows):
        window = 0, top, band.XSize, min(rows, band.YSize - top)
        cells = np.frombuffer(band.ReadRaster(*window)).copy()
        for one in ranges:
            # NaN is an open end, and an end counts only if the range has it.
            is_outside = (cells < one.min()) | (cells > one.max())
            for end in (one.min(), one.max()):
                is_outside |= (cells == end) & (not one.contains(end))
            cells[~is_outside] = np.nan
        band.WriteRaster(*window, cells.tobytes())


class VectorCopy:
    """A GeoPackage, or for a path that ends in .csv, its table alone."""

    def __init__(self, source: Any) -> None:
        self._source = source

    def write(self, path: str, transforms: Any, feedback: Any) -> None:
        source = self._source
        options = QgsVectorFileWriter.SaveVectorOptions()
        options.fileEncoding = "UTF-8"
        if path.endswith(".csv"):
            options.driverName, kind = "CSV", QgsWkbTypes.parseType("NoGeometry")
        else:
            options.driverName, kind = "GPKG", source.wkbType()
            # The usual names may be those of fields.
            options.layerOptions = ["FID=lowroad_fid", "GEOMETRY_NAME=lowroad_shape"]
            options.layerOptions += ["SPATIAL_INDEX=NO"]
        writer = QgsVectorFileWriter.create(
            path, source.fields(), kind, source.sourceCrs(), transforms, options
        )
        for feature in source.getFeatures(QgsFeatureRequest(), enums.ANY_GEOMETRY):
            if feedback.isCanceled() or not writer.addFeature(feature):
                break
        if writer.errorMessage():
            raise QgsProcessingException(f"{path}: {writer.errorMessage()}")

"""QGIS moved its constants between 3.22 and 4. These are the same on each."""

from typing import Any

import qgis.core
from qgis.core import Qgis


def _moved(new_enum: str, new_name: str, old_path: str) -> Any:
    if hasattr(Qgis, new_enum):
        return getattr(getattr(Qgis, new_enum), new_name)
    old_class, old_name = old_path.split(".")
    return getattr(getattr(qgis.core, old_class), old_name)


ADVANCED = _moved(
    "ProcessingParameterFlag", "Advanced", "QgsProcessingParameterDefinition.FlagAdvanced"
)
INTEGER = _moved("ProcessingNumberParameterType", "Integer", "QgsProcessingParameterNumber.Integer")
DOUBLE = _moved("ProcessingNumberParameterType", "Double", "QgsProcessingParameterNumber.Double")
FOLDER = _moved("ProcessingFileParameterBehavior", "Folder", "QgsProcessingParameterFile.Folder")
RASTERS = _moved("ProcessingSourceType", "Raster", "QgsProcessing.TypeRaster")
TABLES = _moved("ProcessingSourceType", "Vector", "QgsProcessing.TypeVector")
ANY_GEOMETRY = _moved(
    "ProcessingFeatureSourceFlag",
    "SkipGeometryValidityChecks",
    "QgsProcessingFeatureSource.FlagSkipGeometryValidityChecks",
)

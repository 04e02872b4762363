"""A Processing parameter for each option, by its type and its placeholder."""

from collections.abc import Iterator
from typing import Any

from qgis.core import (
    QgsProcessingParameterBoolean,
    QgsProcessingParameterCrs,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterPoint,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorDestination,
)

from . import enums
from .schema import Command, Option


def parameters_of(command: Command) -> Iterator[Any]:
    options = command.in_dialog_order()
    places = next(option.key for option in options if option.type == "places")
    for option in options:
        made = [_output(option) if option.type == "output" else _input(option, places)]
        if option.field_key:
            label = f"{option.label} field"
            made.append(
                QgsProcessingParameterField(
                    option.field_key, label, None, option.key, optional=True
                )
            )
        for parameter in made:
            parameter.setHelp(_help(option))
            if not command.is_common(option):
                parameter.setFlags(parameter.flags() | enums.ADVANCED)
            yield parameter


def _help(option: Option) -> str:
    is_shown = option.default and option.type != "output"
    return option.help + (f" (default: {option.default})" if is_shown else "")


def _input(option: Option, places: str) -> Any:
    key, label = option.key, option.label
    optional = {"optional": not option.is_needed}
    if option.type == "flag":
        return QgsProcessingParameterBoolean(key, label, False)
    if option.type in ("whole", "number"):
        kind = enums.INTEGER if option.type == "whole" else enums.DOUBLE
        return QgsProcessingParameterNumber(key, label, kind, **optional)
    if option.type == "choice":
        return QgsProcessingParameterEnum(
            key, label, option.choices, usesStaticStrings=True, **optional
        )
    if option.type == "folder":
        return QgsProcessingParameterFile(key, label, enums.FOLDER, **optional)
    if option.type == "raster" and "," in option.placeholder:
        return QgsProcessingParameterMultipleLayers(key, label, enums.RASTERS, **optional)
    if option.type == "raster":
        return QgsProcessingParameterRasterLayer(key, label, **optional)
    if option.type in ("places", "table") and not option.choices:
        return QgsProcessingParameterFeatureSource(key, label, [enums.TABLES], **optional)
    if option.placeholder == "X,Y":
        return QgsProcessingParameterPoint(key, label, **optional)
    if option.placeholder == "CRS":
        return QgsProcessingParameterCrs(key, label, **optional)
    if option.placeholder == "FIELD":
        return QgsProcessingParameterField(key, label, None, places, **optional)
    if option.repeats:
        label += f" (one {option.placeholder.replace('FILE', 'LAYER')} on each line)"
    text = QgsProcessingParameterString(key, label, None, option.repeats, **optional)
    if option.choices:
        text.setMetadata({"widget_wrapper": {"value_hints": option.choices}})
    return text


def _output(option: Option) -> Any:
    key, label = option.key, option.label
    wanted = {"optional": not option.is_needed, "createByDefault": option.is_needed}
    if option.content == "picture":
        return QgsProcessingParameterFileDestination(key, label, "PNG files (*.png)", **wanted)
    if option.content in ("lines", "areas"):
        return QgsProcessingParameterVectorDestination(key, label, **wanted)
    return QgsProcessingParameterRasterDestination(key, label, **wanted)

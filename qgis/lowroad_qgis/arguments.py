"""From the values of an algorithm's parameters to the program's command line."""

import re
from pathlib import Path
from typing import Any

from qgis.core import (
    NULL,
    QgsCoordinateReferenceSystem,
    QgsProcessing,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameters,
    QgsProcessingUtils,
    QgsProperty,
)

from .layers import LayerFiles
from .schema import Command, Option

_ENDINGS = {"lines": "gpkg", "areas": "gpkg", "picture": "png"}


def is_unset(value: Any) -> bool:
    return value is None or value == NULL or (isinstance(value, (str, list)) and not value)


class CommandLine:
    def __init__(
        self,
        algorithm: Any,
        command: Command,
        values: dict[str, Any],
        context: Any,
        files: LayerFiles,
    ) -> None:
        self._algorithm, self._context, self._files = algorithm, context, files
        self._values = {key: self._evaluated(value) for key, value in values.items()}
        #: The path of each output, by its parameter's name.
        self.outputs: dict[str, str] = {}
        #: For those that are to be opened, the project and any name for the layer.
        self.loads: dict[str, tuple[Any, str]] = {}
        flags: list[str] = []
        arguments: list[str] = []
        for option in command.options:
            if is_unset(value := self._values.get(option.key)):
                continue
            if option.type == "flag":
                definition = algorithm.parameterDefinition(option.key)
                is_set = QgsProcessingParameters.parameterAsBoolean(definition, value, context)
                flags += [f"--{option.name}"] if is_set else []
            elif option.is_argument:
                arguments += self._texts(option, value)
            else:
                flags += [f"--{option.name}={text}" for text in self._texts(option, value)]
        self.words = [command.name, "--progress", *flags, "--", *arguments]
        self._protect_originals()

    def _evaluated(self, value: Any) -> Any:
        if isinstance(value, QgsProperty):
            return value.value(self._context.expressionContext())[0]
        return value

    def _texts(self, option: Option, value: Any) -> list[str]:
        if option.type == "output":
            return [self._output(option, value)]
        if isinstance(value, str) and option.repeats:
            value = [line.strip() for line in value.splitlines() if line.strip()]
        values = value if isinstance(value, (list, tuple)) else [value]
        texts = [self._text(option, one) for one in values]
        is_one_pair = "," in option.placeholder or option.type == "places"
        if option.repeats and not (is_one_pair and all(map(_is_number, values))):
            return texts
        return [",".join(texts)]

    def _text(self, option: Option, value: Any) -> str:
        if _is_number(value) and option.type != "choice":
            return repr(float(value)).removesuffix(".0")
        if option.type == "choice":
            is_index = str(value).isdecimal() and int(value) < len(option.choices)
            return option.choices[int(value)] if is_index else str(value)
        if option.type in ("paint", "portals"):
            return self._labelled(value)
        if option.type in ("raster", "places", "table") and value not in option.choices:
            path = self._files.path_of(value, is_table=option.type == "table")
            field = self._values.get(option.field_key or "")
            return path if is_unset(field) else f"{path}={field}"
        if option.placeholder == "X,Y":
            return self._point(option, value)
        return value.toWkt() if isinstance(value, QgsCoordinateReferenceSystem) else str(value)

    def _labelled(self, value: Any) -> str:
        """A layer, `LAYER=VALUE`, or a list of the two."""
        if isinstance(value, (list, tuple)):
            layer, label = value[0], ",".join(map(str, value[1:]))
        elif isinstance(value, str) and "=" in value and not Path(value).exists():
            layer, _, label = value.rpartition("=")
        else:
            layer, label = value, ""
        return self._files.path_of(layer) + (f"={label}" if label else "")

    def _point(self, option: Option, value: Any) -> str:
        """In the grid's coordinates, whatever those of the map that it was picked on."""
        definition = self._algorithm.parameterDefinition(option.key)
        if not definition.checkValueIsAcceptable(value, self._context):
            return str(value)
        point = QgsProcessingParameters.parameterAsPoint(
            definition, value, self._context, self._grid_crs()
        )
        return f"{point.x()!r},{point.y()!r}"

    def _grid_crs(self) -> Any:
        """A grid may be one number, and then the next raster places it."""
        for definition in self._algorithm.parameterDefinitions():
            if definition.type() in ("raster", "crs") and not is_unset(
                self._values.get(definition.name())
            ):
                value = self._values[definition.name()]
                layer = QgsProcessingParameters.parameterAsRasterLayer(
                    definition, value, self._context
                )
                crs = (
                    layer.crs()
                    if layer
                    else QgsProcessingParameters.parameterAsCrs(definition, value, self._context)
                )
                if crs.isValid():
                    return crs
        return QgsCoordinateReferenceSystem()

    def _output(self, option: Option, value: Any) -> str:
        if isinstance(value, QgsProcessingOutputLayerDefinition):
            if value.destinationProject and option.content != "picture":
                self.loads[option.key] = value.destinationProject, value.destinationName
            value = self._evaluated(value.sink)
        path = str(value)
        if path == QgsProcessing.TEMPORARY_OUTPUT or path.startswith("memory:"):
            ending = _ENDINGS.get(option.content, "tif")
            path = QgsProcessingUtils.generateTempFilename(f"{option.key}.{ending}")
        elif re.match(r"[a-z]{3,}:", path):
            raise QgsProcessingException(f"{option.key} must be a file, not a database's table")
        elif not Path(path).suffix:
            path += "." + _ENDINGS.get(option.content, "tif")
        self.outputs[option.key] = path
        return path

    def _protect_originals(self) -> None:
        originals = [path for path in self._files.originals if path.exists()]
        for output in map(Path, self.outputs.values()):
            if output.exists() and any(map(output.samefile, originals)):
                raise QgsProcessingException(
                    f"{output}: it is also an input; choose another output"
                )


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float))

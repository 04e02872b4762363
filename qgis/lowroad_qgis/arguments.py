"""From the values of an algorithm's parameters to the program's command line."""

from pathlib import Path
from typing import Any

import numpy as np
from qgis.core import (
    NULL,
    QgsCoordinateReferenceSystem,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameters,
    QgsProperty,
)

from .layers import LayerFiles
from .outputs import Output
from .schema import Command, Option


def _is_unset(value: Any) -> bool:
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
        self.outputs: list[Output] = []
        for option in command.options:
            if option.is_needed and _is_unset(self._values.get(option.key)):
                raise QgsProcessingException(f"{option.key} is needed")
        if unknown := values.keys() - {one.name() for one in algorithm.parameterDefinitions()}:
            raise QgsProcessingException(f"there is no parameter {min(unknown)}")
        flags: list[str] = []
        arguments: list[str] = []
        for option in command.options:
            if _is_unset(value := self._values.get(option.key)):
                continue
            if option.type == "flag":
                flags += [f"--{option.name}"] if _is_true(option, value) else []
            elif option.type == "output":
                name = command.name if option.is_needed else option.name
                self.outputs.append(Output(option, str(value), values[option.key], name))
                flags.append(f"--{option.name}={self.outputs[-1].path}")
            elif option.is_argument:
                arguments += self._texts(option, value)
            else:
                flags += [f"--{option.name}={text}" for text in self._texts(option, value)]
        self.words = [command.name, "--progress", *flags, "--", *arguments]
        self._protect_originals()

    def _evaluated(self, value: Any) -> Any:
        if isinstance(value, QgsProcessingOutputLayerDefinition):
            value = value.sink
        if isinstance(value, QgsProperty):
            return value.value(self._context.expressionContext())[0]
        return value.tolist() if isinstance(value, (np.ndarray, np.generic)) else value

    def _texts(self, option: Option, value: Any) -> list[str]:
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
            return path if _is_unset(field) else f"{path}={field}"
        if option.placeholder == "RULE":
            return self._files.path_of(value, is_table=True)
        if option.placeholder == "X,Y":
            return self._point(option, value)
        return value.toWkt() if isinstance(value, QgsCoordinateReferenceSystem) else str(value)

    def _labelled(self, value: Any) -> str:
        """A layer, `LAYER=VALUE`, or a list of the two."""
        if isinstance(value, (list, tuple)):
            layer, label = value[0], ",".join(map(str, value[1:]))
        elif isinstance(value, str) and "=" in value and not Path(value).exists():
            layer, _, label = map(str.strip, value.rpartition("="))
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
        """A grid may be one number, or lack a system, and then the next that has one counts."""
        read = QgsProcessingParameters
        for definition in self._algorithm.parameterDefinitions():
            given = definition, self._values.get(definition.name()), self._context
            if definition.type() not in ("raster", "crs") or _is_unset(given[1]):
                continue
            layer = read.parameterAsRasterLayer(*given)
            if (crs := layer.crs() if layer else read.parameterAsCrs(*given)).isValid():
                return crs
        return QgsCoordinateReferenceSystem()

    def _protect_originals(self) -> None:
        for output in self.outputs:
            path = Path(output.path)
            if path.exists() and any(map(path.samefile, self._files.originals)):
                raise QgsProcessingException(f"{path}: it is also an input; choose another output")


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float))


def _is_true(option: Option, value: Any) -> bool:
    word = str(value).lower()
    if word not in ("true", "yes", "1", "false", "no", "0"):
        raise QgsProcessingException(f"{option.key} must be true or false, not {value}")
    return word in ("true", "yes", "1")

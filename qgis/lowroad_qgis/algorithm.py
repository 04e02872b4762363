"""A Processing algorithm for one of the program's commands."""

import html
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from qgis.core import QgsProcessingAlgorithm, QgsProcessingException, QgsProcessingUtils

from .arguments import CommandLine, is_unset
from .layers import LayerFiles
from .parameters import parameters_of
from .program import run_program
from .schema import Command
from .styles import load_on_completion


class Algorithm(QgsProcessingAlgorithm):
    def __init__(self, command: Command) -> None:
        super().__init__()
        self._command = command

    def createInstance(self) -> "Algorithm":
        return Algorithm(self._command)

    def name(self) -> str:
        return self._command.name

    def displayName(self) -> str:
        return f"{self._command.title} ({self._command.name})"

    def shortDescription(self) -> str:
        return self._command.summary

    def shortHelpString(self) -> str:
        shown = [option.key for option in self._command.options if self._command.is_common(option)]
        lines = [
            f"<b>{one.description()}</b>: {html.escape(one.help())}"
            for one in self.parameterDefinitions()
            if one.name() in shown
        ]
        return "\n".join([f"{self._command.summary}.", *lines])

    def initAlgorithm(self, configuration: Any = None) -> None:
        for parameter in parameters_of(self._command):
            self.addParameter(parameter)

    def checkParameterValues(self, values: dict[str, Any], context: Any) -> tuple[bool, str]:
        """The program checks the rest, and takes more than the dialog offers, such as `0,0`."""
        for option in self._command.options:
            if option.is_needed and is_unset(values.get(option.key)):
                return False, f"{option.key} is needed"
        return True, ""

    def prepareAlgorithm(self, values: dict[str, Any], context: Any, feedback: Any) -> bool:
        _, self._fault = self.checkParameterValues(values, context)
        self._folder = TemporaryDirectory(dir=QgsProcessingUtils.tempFolder())
        self._files = LayerFiles(context, Path(self._folder.name))
        try:
            self._line = CommandLine(self, self._command, values, context, self._files)
        except QgsProcessingException as error:
            # Raised here, it would not reach a script's caller.
            self._fault = str(error)
        return True

    def processAlgorithm(self, values: Any, context: Any, feedback: Any) -> dict[str, str]:
        if self._fault:
            raise QgsProcessingException(self._fault)
        outputs = self._line.outputs
        with self._folder:
            self._files.write_copies(feedback)
            feedback.pushCommandInfo(
                self._with_layer_names(" ".join(["lowroad", *self._line.words]))
            )
            if not feedback.isCanceled():
                run_program(self._line.words, outputs.values(), feedback, self._with_layer_names)
        return {} if feedback.isCanceled() else outputs

    def postProcessAlgorithm(self, context: Any, feedback: Any) -> dict[str, str]:
        for option in self._command.options:
            if option.key in self._line.loads and not feedback.isCanceled():
                project, name = self._line.loads[option.key]
                name = name or (self._command.name if option.is_needed else option.name)
                load_on_completion(self._line.outputs[option.key], option, project, name, context)
        return {}

    def _with_layer_names(self, message: str) -> str:
        for path, name in self._files.names.items():
            message = message.replace(path, name)
        return message

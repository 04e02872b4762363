"""A Processing algorithm for one of the program's commands."""

import html
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from qgis.core import QgsProcessingAlgorithm, QgsProcessingException, QgsProcessingUtils

from .arguments import CommandLine
from .layers import LayerFiles
from .parameters import parameters_of
from .program import run_program
from .schema import Command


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

    def checkParameterValues(self, values: Any, context: Any) -> tuple[bool, str]:
        """They are checked as it runs, since it takes more than a dialog offers, such as `0,0`."""
        return True, ""

    def prepareAlgorithm(self, values: dict[str, Any], context: Any, feedback: Any) -> bool:
        self._folder = TemporaryDirectory(dir=QgsProcessingUtils.tempFolder())
        self._files = LayerFiles(context, Path(self._folder.name))
        self._fault = ""
        try:
            self._line = CommandLine(self, self._command, values, context, self._files)
        except QgsProcessingException as error:
            # Raised here, it would not reach a script's caller.
            self._fault = str(error)
        return True

    def processAlgorithm(self, values: Any, context: Any, feedback: Any) -> dict[str, str]:
        with self._folder:
            if self._fault:
                raise QgsProcessingException(self._fault)
            words, outputs = self._line.words, self._line.outputs
            reworded = self._files.with_layer_names
            feedback.pushCommandInfo(reworded(" ".join(["lowroad", *words])))
            self._files.write_copies(feedback)
            if not feedback.isCanceled():
                run_program(words, {Path(one.path).parent for one in outputs}, feedback, reworded)
        return {} if feedback.isCanceled() else {one.option.key: one.source() for one in outputs}

    def postProcessAlgorithm(self, context: Any, feedback: Any) -> dict[str, str]:
        for output in () if feedback.isCanceled() else self._line.outputs:
            output.show(context)
        return {}

"""What QGIS loads."""

from pathlib import Path
from typing import Any

from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .algorithm import Algorithm
from .schema import read_commands


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "lowroad"

    def name(self) -> str:
        return "lowroad"

    def icon(self) -> Any:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        return str(Path(__file__).with_name("icon.svg"))

    def loadAlgorithms(self) -> None:
        for command in read_commands():
            self.addAlgorithm(Algorithm(command))

    def supportsNonFileBasedOutput(self) -> bool:
        return False

    def isSupportedOutputValue(self, *_: Any) -> tuple[bool, str]:
        """The program knows which endings it can write, and says so."""
        return True, ""


class Plugin:
    def initProcessing(self) -> None:
        self.provider = Provider()
        QgsApplication.processingRegistry().addProvider(self.provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        QgsApplication.processingRegistry().removeProvider(self.provider)

"""Run by QGIS itself: fills in a dialog, presses Run, and saves window.png and seen.json."""

import json
import os
import traceback
from pathlib import Path

import processing
from qgis.core import QgsApplication, QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtCore import QEventLoop, QTimer
from qgis.PyQt.QtWidgets import QApplication, QDockWidget, QTextEdit
from qgis.utils import iface


def wait(milliseconds, signal=None):
    loop = QEventLoop()
    if signal:
        signal.connect(loop.quit)
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def use_dialog():
    project = QgsProject.instance()
    job = json.loads(Path("job.json").read_text())
    grid = project.addMapLayer(QgsRasterLayer(os.path.abspath(job["grid"]), Path(job["grid"]).stem))
    places = QgsVectorLayer(os.path.abspath(job["places"]), Path(job["places"]).stem)
    project.addMapLayer(places)
    iface.mainWindow().setGeometry(0, 0, 1400, 900)
    iface.mainWindow().findChild(QDockWidget, "Browser").hide()
    opened = []
    for algorithm in QgsApplication.processingRegistry().providerById("lowroad").algorithms():
        dialog = processing.createAlgorithmDialog(algorithm.id())
        opened.append(dialog.algorithm().name())
        dialog.close()
    values = {"GRID": grid.id(), "SOURCES": places.id(), **job["values"]}
    dialog = processing.createAlgorithmDialog("lowroad:field", values)
    dialog.setGeometry(755, 105, 640, 760)
    dialog.show()
    QTimer.singleShot(0, dialog.runButton().click)
    wait(60_000, dialog.algorithmFinished)
    log = dialog.findChild(QTextEdit, "txtLog").toPlainText()
    dialog.showParameters()
    iface.layerTreeView().expandAllNodes()
    extent = grid.extent()
    extent.setXMaximum(extent.xMaximum() + 1.45 * extent.width())
    iface.mapCanvas().setExtent(extent)
    iface.mapCanvas().refresh()
    wait(1500)
    QApplication.primaryScreen().grabWindow(0).save("window.png")
    layers = project.mapLayers().values()
    shown = {layer.name(): [layer.renderer().type(), layer.source()] for layer in layers}
    return {"opened": opened, "layers": shown, "log": log}


def main():
    try:
        seen = use_dialog()
    except Exception:
        seen = {"error": traceback.format_exc()}
    Path("seen.json").write_text(json.dumps(seen))
    os._exit(0)


QTimer.singleShot(0, main)

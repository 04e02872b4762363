"""How results look when they are loaded."""

from typing import Any, ClassVar

from osgeo import gdal
from qgis.core import (
    NULL,
    QgsCategorizedSymbolRenderer,
    QgsColorRampShader,
    QgsFillSymbol,
    QgsGradientColorRamp,
    QgsGradientStop,
    QgsLineSymbol,
    QgsPalettedRasterRenderer,
    QgsProcessingContext,
    QgsProcessingLayerPostProcessorInterface,
    QgsProcessingUtils,
    QgsRandomColorRamp,
    QgsRasterLayer,
    QgsRasterShader,
    QgsRendererCategory,
    QgsSingleBandPseudoColorRenderer,
    QgsSingleSymbolRenderer,
)
from qgis.PyQt import sip
from qgis.PyQt.QtGui import QColor

from .schema import Option

_RAMP = "#fde725", "#5ec962", "#21918c", "#3b528b", "#440154"
_SAMPLE_SIDE = 100


class Styler(QgsProcessingLayerPostProcessorInterface):
    #: QGIS calls each after its algorithm has gone, and Python must hold it until then.
    waiting: ClassVar[list["Styler"]] = []

    def __init__(self, content: str) -> None:
        super().__init__()
        self._content = content
        Styler.waiting[:] = [one for one in Styler.waiting if not sip.isdeleted(one)] + [self]

    def postProcessLayer(self, layer: Any, context: Any, feedback: Any) -> None:
        if isinstance(layer, QgsRasterLayer):
            layer.setRenderer(_classes(layer) if self._content == "classes" else _amounts(layer))
        elif layer.isSpatial():
            layer.setRenderer(_lines() if self._content == "lines" else _areas(layer))
        layer.triggerRepaint()


def load_on_completion(path: str, option: Option, project: Any, name: str, context: Any) -> None:
    # Zones and catchments are polygons or a raster, by the file's ending.
    hints = QgsProcessingUtils.LayerHint
    is_raster = option.content in ("amounts", "classes") and not gdal.IdentifyDriverEx(
        path, gdal.OF_VECTOR
    )
    details = QgsProcessingContext.LayerDetails(
        name, project, option.key, hints.Raster if is_raster else hints.Vector
    )
    details.setPostProcessor(Styler(option.content))
    context.addLayerToLoadOnCompletion(path, details)


def _ramp() -> Any:
    last = len(_RAMP) - 1
    stops = [QgsGradientStop(at / last, QColor(_RAMP[at])) for at in range(1, last)]
    return QgsGradientColorRamp(QColor(_RAMP[0]), QColor(_RAMP[last]), False, stops)


def _stops(layer: Any) -> list[float]:
    """The least and the greatest value, and quantiles between them, since totals are skewed."""
    provider = layer.dataProvider()
    found = provider.bandStatistics(1, sampleSize=4_000_000)
    low, high = found.minimumValue, found.maximumValue
    if not low < high:
        return [low, low + 1] if low == high else [0, 1]
    sample = provider.block(1, layer.extent(), _SAMPLE_SIDE, _SAMPLE_SIDE)
    values = [sample.value(at) for at in range(_SAMPLE_SIDE**2) if not sample.isNoData(at)]
    inner = sorted(value for value in values if low < value < high)
    shares = (0.3, 0.6, 0.9) if inner else ()
    return sorted({low, high, *(inner[int(share * len(inner))] for share in shares)})


def _amounts(layer: Any) -> Any:
    stops, ramp = _stops(layer), _ramp()
    low, high = stops[0], stops[-1]
    colours = QgsColorRampShader(low, high)
    colours.setColorRampItemList(
        [
            QgsColorRampShader.ColorRampItem(value, ramp.color(at / (len(stops) - 1)), f"{value:g}")
            for at, value in enumerate(stops)
        ]
    )
    shader = QgsRasterShader(low, high)
    shader.setRasterShaderFunction(colours)
    renderer = QgsSingleBandPseudoColorRenderer(layer.dataProvider(), 1, shader)
    renderer.setClassificationMin(low)
    renderer.setClassificationMax(high)
    return renderer


def _classes(layer: Any) -> Any:
    provider = layer.dataProvider()
    classes = QgsPalettedRasterRenderer.classDataFromRaster(provider, 1, QgsRandomColorRamp())
    return QgsPalettedRasterRenderer(provider, 1, classes)


def _lines() -> Any:
    return QgsSingleSymbolRenderer(QgsLineSymbol.createSimple({"color": "#e31a1c", "width": "0.8"}))


def _areas(layer: Any) -> Any:
    """A colour for each value of the first field: a zone's lower bound, or an id."""
    first = min(set(layer.attributeList()) - set(layer.primaryKeyAttributes()))
    values = sorted(value for value in layer.uniqueValues(first) if value != NULL)
    ramp = _ramp()
    categories = []
    for at, value in enumerate(values):
        symbol = QgsFillSymbol.createSimple({"outline_color": "white"})
        symbol.setColor(ramp.color(at / max(len(values) - 1, 1)))
        symbol.setOpacity(0.75)
        categories.append(QgsRendererCategory(value, symbol, str(value)))
    return QgsCategorizedSymbolRenderer(layer.fields()[first].name(), categories)

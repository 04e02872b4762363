"""How results look when they are loaded."""

from typing import Any, ClassVar

from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsColorRampShader,
    QgsFillSymbol,
    QgsGradientColorRamp,
    QgsGradientStop,
    QgsLineSymbol,
    QgsPalettedRasterRenderer,
    QgsProcessingLayerPostProcessorInterface,
    QgsRandomColorRamp,
    QgsRasterLayer,
    QgsRasterShader,
    QgsRendererCategory,
    QgsSingleBandPseudoColorRenderer,
    QgsSingleSymbolRenderer,
)
from qgis.PyQt import sip
from qgis.PyQt.QtGui import QColor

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
        set_style(layer, self._content)


def set_style(layer: Any, content: str) -> None:
    if isinstance(layer, QgsRasterLayer):
        layer.setRenderer(_classes(layer) if content == "classes" else _amounts(layer, content))
    elif layer.isSpatial():
        layer.setRenderer(_lines() if content == "lines" else _areas(layer))
    layer.triggerRepaint()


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


def _amounts(layer: Any, content: str) -> Any:
    stops, ramp = _stops(layer), _ramp()
    low, high = stops[0], stops[-1]
    colours = QgsColorRampShader(low, high)
    items = []
    for at, value in enumerate(stops):
        is_clear = content == "counts" and value == 0
        colour = QColor(255, 255, 255, 0) if is_clear else ramp.color(at / (len(stops) - 1))
        items.append(QgsColorRampShader.ColorRampItem(value, colour, f"{value:g}"))
    colours.setColorRampItemList(items)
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
    is_banded = layer.fields().names()[first:] == ["low", "high"]
    labels = {
        feature[first]: _band_label(feature) if is_banded else str(feature[first])
        for feature in layer.getFeatures()
        if not feature.geometry().isEmpty()
    }
    values = sorted(labels)
    ramp = _ramp()
    categories = []
    for at, value in enumerate(values):
        symbol = QgsFillSymbol.createSimple({"outline_color": "white"})
        symbol.setColor(ramp.color(at / max(len(values) - 1, 1)))
        symbol.setOpacity(0.75)
        categories.append(QgsRendererCategory(value, symbol, labels[value]))
    return QgsCategorizedSymbolRenderer(layer.fields()[first].name(), categories)


def _band_label(zone: Any) -> str:
    low, high = zone["low"], zone["high"]
    return f"{low:g} to {high:g}" if isinstance(high, float) else f"over {low:g}"

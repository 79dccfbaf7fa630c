"""A zoomed plot's fields, computed again for the part that is in view."""

from collections.abc import Callable, Mapping

from playground.data.source import Bounds
from playground.scene.fields import zoomed_grids
from playground.scene.layers import Dragged, Field
from playground.scene.panels import Panel, Scene


def zoomed_fields(draw: Callable[[], Scene], areas: Mapping[Bounds, Bounds]) -> dict[int, dict[int, Field]]:
    """By the number of the panel, and then of the layer. `areas` maps a plot's bounds to the part in view."""
    with zoomed_grids(areas):
        scene = draw()
    return {
        number: _fields_over(areas[bounds], panel)
        for number, panel in enumerate(scene.panels)
        if isinstance(panel, Panel)
        and (bounds := (panel.x.low, panel.x.high, panel.y.low, panel.y.high)) in areas
    }


def _fields_over(area: Bounds, panel: Panel) -> dict[int, Field]:
    # A table for dragging is indexed by the cells of a handle, which stay those of the whole plot.
    return {
        number: layer
        for number, layer in enumerate(panel.layers)
        if isinstance(layer, Field)
        and layer.extent == area
        and not any(isinstance(value, Dragged) for value in vars(layer).values())
    }

"""A zoomed plot's fields, computed again for the part that is in view."""

from collections.abc import Callable, Mapping

from playground.data.source import Bounds
from playground.scene.fields import zoomed_grids
from playground.scene.layers import Field
from playground.scene.panels import Panel, Scene


def zoomed_fields(draw: Callable[[], Scene], areas: Mapping[Bounds, Bounds]) -> list[list[Field]]:
    """For each panel, what replaces its fields. `areas` maps a plot's bounds to the part in view."""
    with zoomed_grids(areas):
        scene = draw()
    return [_fields_in_view(panel, areas) if isinstance(panel, Panel) else [] for panel in scene.panels]


def _fields_in_view(panel: Panel, areas: Mapping[Bounds, Bounds]) -> list[Field]:
    """None, unless they all lie on a grid over the whole plot."""
    area = areas.get((panel.x.low, panel.x.high, panel.y.low, panel.y.high))
    fields = [layer for layer in panel.layers if isinstance(layer, Field)]
    return fields if all(field.extent == area for field in fields) else []

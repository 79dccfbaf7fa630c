"""Sliders and defaults that follow the data's scale, for settings that declare a `unit`."""

from dataclasses import replace
from typing import Any

from playground.arrays import Floats
from playground.data.points import PointSet
from playground.data.problem import DataRequirements
from playground.data.scaling import Scaler
from playground.experiments.controls import Control
from playground.settings import Number, Settings, declared

MEASURED_ROWS = 1000  # enough to tell a power of ten


def model_columns(points: PointSet, requirements: DataRequirements, standardize: bool) -> Floats:
    """Some rows as the model sees them. A number to predict is never standardised."""
    X = points.X[:: len(points.X) // MEASURED_ROWS + 1].copy()
    if standardize:
        features = X[:, :1] if requirements.target == "number" else X
        features[:] = Scaler.z_score(features).apply(features)
    return X


def scaled_defaults(owner: Settings, X: Floats) -> dict[str, Any]:
    return {
        name: _scaled(getattr(owner, name), setting.unit(X))
        for name, setting in declared(type(owner)).items()
        if isinstance(setting, Number) and setting.unit
    }


def with_scaled_stops(control: Control, X: Floats) -> Control:
    setting = control.setting
    if not isinstance(setting, Number) or not setting.unit:
        return control
    factor = setting.unit(X)
    return control._replace(
        setting=replace(setting, slider_values=tuple(_scaled(s, factor) for s in setting.slider_values))
    )


def _scaled(value: Any, factor: float) -> Any:
    """Words such as "auto" stay as they are."""
    return float(f"{value * factor:.12g}") if isinstance(value, float) else value

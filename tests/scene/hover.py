"""Reads a scene's facts as the player does."""

import numpy as np

from playground.scene.layers import Steps


def read(fact, step=-1):
    """Each item's value, or its name."""
    values = fact.values
    if isinstance(values, Steps):
        values = values.values[step if values.at is None else values.at[step]]
    if fact.names is not None:
        return np.array([*fact.names, ""])[np.asarray(values, dtype=int)]
    if fact.decade is None:
        return fact.offset + fact.scale * values
    decade, digits = np.divmod(np.abs(values.astype(int)) - 1, 900)
    return np.where(
        values == 2**15 - 1, np.nan, np.sign(values) * (100 + digits) * 10.0 ** (fact.decade + decade - 2)
    )


def facts_of(scene, step=-1):
    records = next(panel.records for panel in scene.panels if getattr(panel, "records", None))
    return {"Row": records.numbers} | {fact.label: read(fact, step) for fact in records.facts}

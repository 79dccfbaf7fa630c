"""Penalties on the weights. λ is a number, or one per parameter with 0 for an intercept."""

import numpy as np

from playground.arrays import Floats


def l2_penalty(w: Floats, lam: float | Floats) -> float:
    """(λ/2)‖w‖²"""
    return float(np.vdot(lam * w, w)) / 2


def l2_gradient(w: Floats, lam: float | Floats) -> Floats:
    return lam * w


def l1_penalty(w: Floats, lam: float | Floats) -> float:
    """λ‖w‖₁. It has no gradient at 0, so it is applied by `soft_threshold` after each step."""
    return float(np.vdot(lam * w, np.sign(w)))


def soft_threshold(w: Floats, amount: float | Floats) -> Floats:
    """The proximal step of L1: move each weight towards 0 by `amount`, and stop exactly there."""
    return w - np.minimum(np.maximum(w, -amount), amount)

"""The view that takes one point forward and backward through a small network."""

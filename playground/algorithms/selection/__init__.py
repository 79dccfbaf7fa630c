"""Choosing which columns a model gets to see."""

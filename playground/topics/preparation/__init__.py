"""Choosing data and cleaning it."""

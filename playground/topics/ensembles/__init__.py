"""Combining classifiers of different kinds."""

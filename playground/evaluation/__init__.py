"""Scores for fitted models."""

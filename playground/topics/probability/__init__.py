"""Bayes classifiers and parameter estimation."""

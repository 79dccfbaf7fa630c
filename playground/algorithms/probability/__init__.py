"""Algorithms that model the data with probability distributions."""

"""Algorithms that group points without labels."""

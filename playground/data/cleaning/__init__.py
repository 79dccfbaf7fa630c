"""Cleaning a table, a stage at a time. No function changes its input, and every row keeps its index."""

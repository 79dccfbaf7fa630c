"""One module per algorithm, in sub-packages by family."""

"""Topics that reduce the number of dimensions."""

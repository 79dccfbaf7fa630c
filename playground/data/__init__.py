"""Data: generators, real sets, the file reader, cleaning, scaling and splits."""

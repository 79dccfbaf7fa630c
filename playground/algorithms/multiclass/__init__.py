"""Ways to make two-class methods tell more classes apart."""

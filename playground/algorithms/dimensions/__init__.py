"""Finding fewer dimensions that keep what matters."""

"""Learning from few labels, or from rewards."""

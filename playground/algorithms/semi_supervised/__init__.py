"""Learning from a few labelled points and many unlabelled ones."""

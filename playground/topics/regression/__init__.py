"""Topics that predict a number, or that minimise a cost."""

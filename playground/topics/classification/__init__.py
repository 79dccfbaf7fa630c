"""Topics that predict a class."""

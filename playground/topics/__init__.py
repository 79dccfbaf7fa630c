"""One module and one explanation per topic, and the types that they share."""

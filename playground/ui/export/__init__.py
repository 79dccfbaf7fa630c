"""A run as code, or as a page that plays offline."""

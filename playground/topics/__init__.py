"""One folder for each page, inside a family whose own modules serve several of its pages."""

"""Topics that find groups in points without labels."""

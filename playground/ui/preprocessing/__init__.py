"""The preprocessing page."""

"""Links and saved experiments. docs/formats.md describes both."""

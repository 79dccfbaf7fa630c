"""Checks against scikit-learn, which is imported only when a check runs."""

"""Classifiers of different kinds, joined into one."""

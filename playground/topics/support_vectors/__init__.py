"""Support vector machines and their kernels."""

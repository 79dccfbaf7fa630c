"""Maximum-margin classifiers and the kernels that they use."""

"""Compiling the kernels with numba, and keeping them compiled."""

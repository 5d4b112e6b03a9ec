"""Compiled arithmetic: Numba with its vector operations, and Triton."""

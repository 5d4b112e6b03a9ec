"""Slow work, done in other processes: sweeps, the queue, the worker and the cluster."""

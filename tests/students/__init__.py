"""Simulated students, a module a family. See `sweep.py`."""

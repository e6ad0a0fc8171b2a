"""The exact solver."""

from .solution import Solution
from .solving import solve

__all__ = ["Solution", "solve"]

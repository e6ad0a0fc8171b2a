"""Read what students type."""

from .answers import is_blank, read, read_any, read_cells
from .limits import MAX_DEGREE, MAX_ENTRIES, MAX_EXPONENT, MAX_LENGTH, MAX_NESTING, MAX_ROWS, MAX_TERMS
from .reading import Coefficient, Reading, Unreadable

__all__ = [
    "MAX_DEGREE",
    "MAX_ENTRIES",
    "MAX_EXPONENT",
    "MAX_LENGTH",
    "MAX_NESTING",
    "MAX_ROWS",
    "MAX_TERMS",
    "Coefficient",
    "Reading",
    "Unreadable",
    "is_blank",
    "read",
    "read_any",
    "read_cells",
]

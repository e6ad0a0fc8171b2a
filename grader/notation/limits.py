"""How large an answer may be. Each limit is far above real use, and keeps every verdict quick."""

MAX_LENGTH = 2000
"""Characters in an answer."""
MAX_NESTING = 20
"""Brackets inside one another."""
MAX_EXPONENT = 1000
MAX_DEGREE = 8
MAX_TERMS = 250
"""Terms that one product may expand to, before like terms are collected."""
MAX_ROWS = 12
"""Rows of a matrix given in shorthand, such as eye(3)."""
MAX_ENTRIES = 40
"""Thresholds or labels in one answer."""

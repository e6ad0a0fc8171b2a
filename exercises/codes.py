"""Set, sheet and variant codes: K7Q2, K7Q2-9XWM and K7Q2-9XWM-1."""

import hashlib
import random
import re
from collections.abc import Iterator

# No 0, O, 1, I or L. The length is prime, so the check letter catches any one wrong letter or swapped pair.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
MAX_SHEETS = 25_000

_BASE = len(ALPHABET)
_FIRST_LETTER = ALPHABET.index("A")

VARIANT_CODE = re.compile(rf"([{ALPHABET}]{{4}}-[{ALPHABET}]{{4}})-([1-9][0-9]?)", re.IGNORECASE)


def set_code(fingerprint: bytes) -> str:
    """It starts with a letter, so that no spreadsheet takes a code for a number or a date."""
    digest = hashlib.sha256(fingerprint).digest()
    first = ALPHABET[_FIRST_LETTER + digest[0] % (_BASE - _FIRST_LETTER)]
    return first + "".join(ALPHABET[byte % _BASE] for byte in digest[1:4])


def sheet_codes(set_name: str, seed: str) -> Iterator[str]:
    """Every sheet code of a set, in an order that only the seed tells."""
    rng = random.Random(f"codes {set_name} {seed}")
    used: set[str] = set()
    while len(used) < _BASE**3:
        body = "".join(ALPHABET[int(rng.random() * _BASE)] for _ in range(3))
        if body not in used:
            used.add(body)
            check = sum(weight * ALPHABET.index(letter) for weight, letter in enumerate(set_name + body, 2))
            yield f"{set_name}-{body}{ALPHABET[check % _BASE]}"


def variant_code(sheet: str, problem_number: int) -> str:
    """An LMS draws each problem separately, so a question names its sheet and its problem."""
    return f"{sheet}-{problem_number}"

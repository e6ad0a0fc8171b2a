import math
import random
from fractions import Fraction

from exgen.exercises.exact import as_fraction


def test_a_hand_sized_fraction_is_recovered_after_some_working():
    rng = random.Random(1)
    for _ in range(5000):
        a, b, c = (Fraction(rng.randint(-40, 40) or 1, rng.randint(1, 12)) for _ in range(3))
        assert as_fraction(float(a) * float(b) / float(c)) == a * b / c


def test_no_fraction_is_found_for_an_irrational_number():
    values = (scale + math.log(n) for scale in (1, 100, -125_000) for n in range(2, 1000))
    assert [value for value in values if as_fraction(value)] == []

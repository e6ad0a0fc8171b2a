import importlib

import pytest
from sweep import sweep

from exgen.exercises.catalogue import built_in_names, find_family


@pytest.mark.parametrize("family", built_in_names())
def test_honest_work_keeps_its_marks_and_mistakes_are_named(family):
    counts, failures = sweep(family, 40, seed=1)
    assert failures == []
    assert sum(kind.startswith("made: ") for kind in counts) >= 10


@pytest.mark.parametrize("family", built_in_names())
def test_the_students_make_every_mistake_that_the_family_knows(family):
    students = importlib.import_module(f"students.{family.replace('-', '_')}")
    assert set(students.ACTS_IN) == set(find_family(family).mistakes)


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("linear", {"dimension": 1}),
        ("linear", {"dimension": 3}),
        ("linear", {"dimension": 3, "covariance": "full", "difficulty": "hard"}),
        ("linear", {"covariance": "isotropic", "difficulty": "easy"}),
        ("risk", {"classes": 2, "story": "spam"}),
        ("risk", {"dimension": 2, "covariance": "full", "difficulty": "hard"}),
        ("risk", {"given": {"reject_cost": 3}}),
        ("error", {"classes": 2}),
        ("error", {"classes": 2, "difficulty": "hard"}),
        ("error", {"difficulty": "hard"}),
    ],
)
def test_other_shapes(family, options):
    assert sweep(family, 12, seed=2, **options)[1] == []

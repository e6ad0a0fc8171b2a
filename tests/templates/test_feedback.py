"""What a feedback page says of follow-through."""

import pytest
from making import SOURCE_PROBLEM

import exgen


@pytest.mark.parametrize(
    ("share", "said", "unsaid"),
    [(1, "charged only once", "of its points"), (0.5, "earns 50% of its points", "only once")],
)
def test_the_charge_for_a_slip_is_told_truly(tmp_path, share, said, unsaid):
    problem = {"family": "linear", "given": SOURCE_PROBLEM, "follow_through": share}
    made = exgen.make({"problem": [problem]}, n=1, formats=(), out=tmp_path / "set")
    # Without the priors g(x) = -0.8, and 1 / (1 + e^0.8) = 0.310.
    (tmp_path / "a.txt").write_text(f"sheet: {made.new_codes[0]}\n1b: 6 - 4(x1 + x2 + x3)\n1c: 0.310\n")
    exgen.grade(tmp_path / "a.txt", set_dir=made.path)
    (page,) = (path.read_text(encoding="utf-8") for path in made.path.glob("grades/feedback/*.html"))
    assert said in page and unsaid not in page

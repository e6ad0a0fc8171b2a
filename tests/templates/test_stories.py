"""A story says only what is true of its problem."""

import pytest
from making import made_set

from exgen.templates.documents import Documents
from exgen.templates.markup import text_of


def stories(problem, n=3):
    key = made_set(problem, n=n).key
    return [text_of(text.statement[0].spans) for (text,) in Documents(key).sheet_texts(key.sheets)]


@pytest.mark.parametrize(
    ("problem", "has_costs"),
    [
        *[({"family": name}, False) for name in ("bayes-rule", "bounds", "estimation", "linear")],
        *[({"family": name}, False) for name in ("quadratic", "regions", "reject")],
        ({"family": "risk"}, True),
        ({"family": "error"}, True),
        ({"family": "error", "parts": ["thresholds", "p_correct"]}, False),
        ({"family": "neyman-pearson", "parts": ["minimax_risk"]}, True),
        ({"family": "neyman-pearson", "parts": ["threshold", "power"]}, False),
        ({"family": "risk", "given": {"costs": [[0, 1], [5, 0]]}}, False),
    ],
)
def test_a_story_compares_costs_only_if_the_problems_do(problem, has_costs):
    assert {"costs more" in story for story in stories(problem | {"story": "radar"})} == {has_costs}


@pytest.mark.parametrize(
    ("story", "reason"), [("inspection", "flagged"), ("screening", "referred"), ("radar", "persist")]
)
def test_a_story_explains_why_the_serious_class_may_be_common(story, reason):
    (told,) = stories({"family": "bayes-rule", "story": story, "given": {"priors": [0.2, 0.8]}}, n=1)
    assert reason in told

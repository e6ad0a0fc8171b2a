"""The quantity that was asked, among others. Spellings are model-written."""

import pytest

from exgen.exercises.forms import Form
from exgen.grader.notation import Unreadable, read, read_cells

POSTERIOR = Form("number", probability=True, options=("healthy", "ill"), classes=2, quantity="ω1")
LETTERS = Form("number", probability=True, options=("A", "B"), classes=2, quantity="ω1")
ERROR, CORRECT, REJECT, POWER, BOUND = (
    Form("number", probability=True, quantity=name)
    for name in ("error", "correct", "reject", "power", "bound")
)
THRESHOLD = Form("number", quantity="threshold")
INTERVAL = Form("thresholds", quantity="reject")

# fmt: off
SPELLINGS = {
    POSTERIOR: [
        "P(ω1|x0) = 0.2, P(ω2|x0) = 0.8", "P(ω2|x) = 0,8; P(ω1|x) = 0,2", "P1=0.2 P2=0.8", "w2 0.8 w1 0.2",
        "0.8 (ill), 0.2 (healthy)", "ω1 → 20%, ω2 → 80%", "20% chance of being healthy", "0.2 (class 2: 0.8)",
        "1 - P(ω2|x) = 0.2", "P(ill|x) = 0.8 so 1 - 0.8", "1/(1 + P(ω2|x)/P(ω1|x)) = 0.2", "0.2, so ill",
        "0.2 (choose class 2)", "0.2 < 0.5 => ω2", "P(ω1|x) = 0.2 (ill)", "P(w1|x)=0.2 < P(w2|x)=0.8",
        "p(x|w1) = 0.1, p(x|w2) = 0.4, P = 0.2", "g1 - g2 = -1.39, P(w1|x) = 0.2", "0.2 at x0 = 4",
        "g(x0) = -1.39 < 0 so class 2, P(ω1|x) = 0.2",
    ],
    LETTERS: ["P(B|x) = 0.8, P(A|x) = 0.2"],
    ERROR: [
        "P(correct) = 0.8 so P(error) = 0.2", "1 - P(ω2|x) = 0.2", "0.2 correct to 3 s.f.", "min(0.2, 0.8)",
        "reject 0.3, error 0.2, correct 0.5", "1 - P(correct) - P(reject) = 0.2",
    ],
    CORRECT: ["Pe = 0.8, Pc = 0.2", "0.2 (error 80%)", "100% - error = 20%", "P(no error) = 0.2"],
    REJECT: ["1 - P(accept) = 0.2", "20% rejected"],
    POWER: ["power 0.2, miss 0.8", "1 - β = 0.2", "P(decide ω2|ω2) = 0.2", "t = 5.84, power = 0.2"],
    BOUND: ["P(error) ≤ 0.2", "at most 20%", "0.2 (upper bound)", "k = 0.9, Pe < 0.2", "0.2 at s = 0.6"],
    THRESHOLD: [
        "z = 1.28, t = 0.2", "0.2 (z = 0.71)", "μ1 + z σ = 0.2", "(t-2)/3 = -0.6 so t = 0.2",
        "1 - Φ(z) = 0.1, t = 0.2",
    ],
}
ANOTHER_QUANTITY = {
    POSTERIOR: [
        "P(ω2|x0) = 0.2", "0.2 (ill)", "P(ill | x) = 20%", "0.2 = P(w2/x)", "post2 = 0.2", "P(y=2|x) = 0.2",
        "1 - P(ω1|x) = 0.2", "P(ω2|x) = 1 - P(ω1|x) = 0.2", "P(ω2|x) = 0.2, i.e. 20%", "1/(1+4) for ω2",
        "g = 1.39, P(ω2|x) = 0.2", "p(x|ω2)P(ω2)/p(x) = 0.2", "0.2 which is P(ω2|x)",
        "p(x|ω1) = 0.2, P(ω2|x) = 0.2",
    ],
    LETTERS: ["P(B|x) = 0.2", "0.2 for class B"],
    ERROR: ["P(correct|x0) = 0.2", "accuracy 0.2", "reject rate = 0.2"],
    CORRECT: ["P(error) = 0.2", "Pe=0.2", "20% misclassified", "1 - P(correct) = 0.2"],
    REJECT: ["P(accept) = 0.2"],
    POWER: ["miss rate = 0.2", "P(decide ω1|ω2) = 0.2", "P(ω2|ω1) = 0.2", "type II error = 0.2"],
    BOUND: ["k(1/2) = 0.2", "lower bound = 0.2"],
    THRESHOLD: ["z = 0.2"],
}
REFUSALS = {
    POSTERIOR: [
        "P(ω1|x) = 0.2, P(ω2|x) = 0.8 or the other way round", "0.2, 0.8 for ω2 and ω1", "< 0.2",
        "P(ω1|x) = 0.2, P(ω1|x) = 0.8, P(ω2|x) = 0.5", "P(ω1|x) = 0.2 or P(ω2|x) = 0.2",
        "p = 0.8, P(ω1|x) = 0.2", "P = 0.2, g = 1 or P = 0.8",
    ],
    BOUND: ["P(error) ≥ 0.2", "0.1 < P < 0.2"],
    # Which side is whose depends on the sheet.
    THRESHOLD: ["x > 0.2"],
    INTERVAL: ["x < -3 or x > 2", "(-∞, -3) ∪ (2, ∞)", "reject: x<-3; x>2", "-3 - 2"],
}
# fmt: on


def cases(table):
    return [(text, form) for form, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "form"), cases(SPELLINGS))
def test_the_quantity_asked_is_read(text, form):
    assert read(text, form).values == pytest.approx((0.2,))


@pytest.mark.parametrize(("text", "form"), cases(ANOTHER_QUANTITY))
def test_another_quantity_is_no_answer(text, form):
    with pytest.raises(Unreadable, match="was asked"):
        read(text, form)


@pytest.mark.parametrize(("text", "form"), cases(REFUSALS))
def test_refusal(text, form):
    with pytest.raises(Unreadable):
        read(text, form)


def test_a_box_says_which_quantity_was_asked():
    with pytest.raises(Unreadable, match=r"ω1 \(healthy\) was asked"):
        read_cells(["0.2 (ill)"], POSTERIOR)


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("0.7 – 3.4", (0.7, 3.4)),
        ("-3 ~ 2", (-3, 2)),
        ("-3 - -2", (-3, -2)),
        ("-3 -2", (-3, -2)),
        ("ω1 for x < -3, ω2 for x > 2", (-3, 2)),
    ],
)
def test_an_interval_has_two_ends(text, ends):
    assert read(text, INTERVAL).values == ends

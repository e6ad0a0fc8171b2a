"""Options and sequences of them. Spellings are model-written."""

import pytest

from exgen.exercises.forms import Form
from exgen.grader.notation import Unreadable, read

CLASSES = Form("choice", options=("ω1", "ω2", "ω3", "reject"), classes=3)
PATIENTS = Form("choice", options=("Healthy", "Sick"), classes=2)
MAIL = Form("choice", options=("spam", "not spam"), classes=2)
CONICS = Form("choice", options=("ellipse", "hyperbola", "parabola", "circle"))
DIGITS = Form("choice", options=("0", "1"), classes=2)
HYPOTHESES = Form("choice", options=("H0", "H1"), classes=2)
BLOOD = Form("choice", options=("Rh-", "Rh+"), classes=2)
LETTERS = Form("choice", options=("A", "B"), classes=2)
BOUNDS = Form("choice", options=("Bhattacharyya", "Chernoff"))
LABELS = Form("labels", options=("ω1", "ω2", "ω3"), classes=3)
NAMED_LABELS = Form("labels", options=("spam", "not spam"), classes=2)

# fmt: off
SPELLINGS = {
    (CLASSES, (1,)): [
        "2, although MAP gives 1", "第2类",
        "R2 is smallest so 2", "ω_MAP = ω2", "also 2", "cls 2", "类别2", "class 2 ✅",
        "2", "2.", "2.0", "(2)", "#2", "２", "ω2", "ω₂", "Ω2", "w_2", "W2", "𝜔2", r"\omega_{2}",
        r"$\boxed{\omega_2}$", "omega 2", "Omega_2", "class 2", "Class-2", "class2", "class ω2", "C2", "α2",
        "a2", "action 2", "second class", "the 2nd one", "class two", "class II", "two", "Klasse 2",
        "decide ω2", "Choose w2.", "x belongs to class 2", "x ∈ ω2", "x -> w2", "'2", "=2", "**ω2**",
        "MAP class: 2", "x is classified as class 2", "class 2, because P(w2|x) = 0.82 > 0.5",
        "ω2 since g1 < g2", "ω2 (0.82)", "ω2 (P = 0.82 > 1/2)", "ω2, not ω1", "ω2 rather than ω1",
        "g(x) = -1.49 < 0, so ω2", "Since P(ω1|x) < P(ω2|x), decide ω2", "α2 (decide ω2)",
        "ω2 because ω1 has the lower posterior", "ω2 has the highest posterior", "ω2 (lowest risk)",
        "class 2 as R2 = 1 < R1 = 3", "ω2 is more likely than ω1", "ω2 with probability 0.82",
        "g1 < g2 => class 2", "x1+x2+x3 = 1.7 > 1.33, therefore class 2",
        "x = (0.1, 0.8, 0.8) belongs to ω2", "decide ω2, do not reject", "ω2 (g = -1)",
        "2 (posterior 0.82)", "ω2 (risk 1)", "class 2 (82%)", "α2 has the smallest conditional risk (0.41)",
        "i = 2", "The minimum-risk action is α2", "ω2: R(α2|x) = 0.4", "P(ω2|x) = 0.82 so ω2",
        "The MAP decision is ω2 although ω1 is nearer",
    ],
    (CLASSES, (3,)): [
        "the classifier rejects x0", "refuse / reject", "R", "rej.",
        "reject", "REJECT", "rejected", "x is rejected", "Reject it (0.6 < 0.75)", "the reject option",
        "α4 (reject)", "reject, since neither class 1 nor class 2 reaches 0.8",
    ],
    (PATIENTS, (1,)): [
        "sick", "SICK", "ω2 (sick)", "Sick (class 2)", "2 - sick", "the patient is sick", "2: Sick",
        "sick, not healthy",
    ],
    (PATIENTS, (0,)): ["healty"],
    (Form("choice", options=("healthy", "mildly ill", "seriously ill"), classes=3), (1,)): ["mild"],
    (BOUNDS, (0,)): [
        "The Bhattacharyya bound", "battacharya", "Bhatt.", "Bhattacharyya is tighter than Chernoff",
    ],
    (BOUNDS, (1,)): ["Chernov", "Chernoff bound at s=0.6"],
    (MAIL, (0,)): ["spam", "It is spam"],
    (MAIL, (1,)): ["not spam", "Not-Spam", "not_spam", "ω2 (not spam)", "the email is not spam"],
    (CONICS, (0,)): [
        "ellisse", "Ellipse (B²-4AC < 0)",
        "ellipse", "An ellipse.", "elliptic", "elipse", "The boundary is elliptical",
        "ellipse (B^2 - 4AC < 0)",
    ],
    (CONICS, (1,)): ["Hyperbel", "hipérbola", "hyperbolic", "a hyperbola, since det < 0"],
    (DIGITS, (0,)): ["0", "ω1"],
    (DIGITS, (1,)): ["ω2", "ω2 (1)"],
    (LETTERS, (1,)): ["b", "class B", "2"],
    (Form("choice", options=("猫", "Größe 10", "Größe 1"), classes=3), (2,)): ["GRÖSSE 1", "3"],
    (Form("choice", options=("犬", "猫"), classes=2), (1,)): ["猫", "ω2（猫）"],
    (LABELS, (1, 0, 1)): [
        "ω1 for 1 < x < 3, ω2 otherwise", "class 1 between the thresholds, class 2 outside",
        "2 (left), 1 (middle), 2 (right)", "ω2 outside, ω1 inside", "first 2, then 1, then 2 again",
        "interval 1: class 2, interval 2: class 1, interval 3: class 2",
        "2, 1, 2", "2,1,2", "2 1 2", "212", "[2, 1, 2]", "ω2 | ω1 | ω2", "w2-w1-w2", "w2w1w2",
        "ω₂ → ω₁ → ω₂", "2/1/2", "2;1;2", "R2, R1, R2", "class 2, then class 1, then class 2",
        "From left to right: 2, 1 and 2", "left: ω2, middle: ω1, right: ω2", "['w2', 'w1', 'w2']",
        "ω2 for x < -1.2, ω1 for -1.2 < x < 3, ω2 for x > 3",
        "(-∞, -1.2): ω2; (-1.2, 3.4): ω1; (3.4, ∞): ω2", "c(2, 1, 2)",
    ],
    (LABELS, (1, 0)): [
        "right to left: 1, 2", "ω1 for x > 3, ω2 for x < 3", "second 1, first 2",
        "ω2 for x < 3, ω1 otherwise",
    ],
    (HYPOTHESES, (0,)): ["H0", "h_0", "H₀", "ω1", "w1", "decide H0", "ω1 (H0)"],
    (HYPOTHESES, (1,)): ["H1", "H_1", "H 1", r"$H_{1}$", "ω2", "2", "H1, not H0"],
    (BLOOD, (0,)): ["Rh-", "rh−", "1"],
    (BLOOD, (1,)): ["Rh+", "the patient is Rh+", "ω2 (Rh+)"],
    (NAMED_LABELS, (1, 0, 1)): ["not spam, spam, not spam", "ω2 (not spam), ω1 (spam), 2"],
}
REFUSALS = {
    CLASSES: [
        "1/2", "1 or 2", "1, 2", "ω1 and ω2", "ω1 ω2", "w1/w2", "class 1 (or 2)", "ω1, maybe ω2",
        "not class 1", "not 1", "x ∉ ω1", "≠ 1", "it isn't class 1", "x does not belong to class 1",
        "class 1 is wrong", "class 1 is less likely", "reject class 1", "do not reject",
        "ω1 has the lowest posterior", "0", "5", "1.5", "0.82", "12", "-1", "1,5", "2%", "class 2.5",
        "P(ω2|x)", "ω2 > ω1", "anything but ω1", "ω1 if g > 0", "class 1? no", "ω1 (ω2)",
        "ω1 because it is. Actually ω2", "g(x) = 1", "yes", "ω1, ω5", "ω1 with 0.18, ω2 with 0.82",
        "class 1 (less likely)",
    ],
    PATIENTS: ["ω1 (sick)", "not sick", "unhealthy", "non-sick", "healthy or sick", "reject class 1", "heal"],
    CONICS: ["1", "not an ellipse", "ellipse/circle"],
    BOUNDS: ["B", "Chernoff (looser)", "Chernoff is not tighter", "Chernof, Bhattacharyya"],
    DIGITS: ["1"],
    HYPOTHESES: ["1", "class 1", "hypothesis 1", "reject H0 or not"],
    Form("choice", options=("digit 0", "digit 1"), classes=2): ["1", "one"],
    BLOOD: ["Rh"],
    LABELS: [
        "2, 1 or 3, 2", "2, 5, 2", "not 1, 2", "2.1", "ω1 for 1 < x < 3, ω2 for x > 3", "none",
        "right to left: 1, 2, 3",
    ],
}
# fmt: on


@pytest.mark.parametrize(
    ("text", "form", "indices"), [(text, *answer) for answer, texts in SPELLINGS.items() for text in texts]
)
def test_spelling(text, form, indices):
    reading = read(text, form)
    assert reading.values == indices
    assert read(reading.text, form) == reading


@pytest.mark.parametrize(("text", "form"), [(t, form) for form, texts in REFUSALS.items() for t in texts])
def test_refusal(text, form):
    with pytest.raises(Unreadable):
        read(text, form)


def test_echo_gives_the_symbol_and_the_name():
    assert [read("2", form).text for form in (CLASSES, PATIENTS)] == ["ω2", "ω2 (Sick)"]

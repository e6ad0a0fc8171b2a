"""Vectors, matrices and thresholds. Spellings are model-written."""

import math

import pytest

from exgen.exercises.forms import Form
from exgen.grader.notation import Unreadable, read

PAIR, TRIPLE = Form("vector", 2), Form("vector", 3)
SQUARE, CUBE = Form("matrix", 2), Form("matrix", 3)
THRESHOLDS = Form("thresholds")
ROOT3 = math.sqrt(3)

# fmt: off
SPELLINGS = {
    (PAIR, (1.5, -2)): [
        "(1.5, -2)", "[1.5,-2]", "{1.5; −2}", "1.5 -2", "[1.5 -2]", "[ 1.5 -2. ]", "1.5\n-2", "1.5\t-2",
        "<1.5, -2>", "(1,5; -2)", "1,5 -2", "1,5, -2", "(1.5, -2)^T", "[1.5 -2]'", "(1.5, -2)ᵀ",
        "[1.5, -2].T", "[[1.5], [-2]]", "np.array([1.5, -2])", "array([ 1.5, -2. ], dtype=float)",
        "c(1.5, -2)", "1.5 and -2", "1.5 | -2", "⟨1.5, -2⟩", r"\begin{pmatrix} 1.5 \\ -2 \end{pmatrix}",
        r"\begin{bmatrix}\frac{3}{2} & -2\end{bmatrix}^\top", "(1.5, -2,)", "1/2 (3, -4)", "0.5*[3 -4]",
        "1/2 [3 -4]", "(3, -4)/2", "(1 1/2, -2)", "[3/2 -2]", "w = (1.5, -2).", "(1.5, 1 - 3)",
        "R1 = 1.5, R2 = -2", "R2 = -2; R1 = 1.5", "R1=1.5 R2=-2", "R(α2|x) = -2\nR(α1|x) = 3/2 = 1.5",
        "ω1: 1,5, ω2: -2", "(R1 = 1.5, R2 = -2)", "[R1, R2] = [1.5, -2]", "(R2, R1) = (-2, 1.5)",
        "-2 (ω2), 1.5 (ω1)", "3/2 = 1.5, -4/2 = -2", "d2^2 = -2 and d1^2 = 1.5",
        "P(w2|x0) = -2, P(w1|x0) = 1.5", "(3/2, -2) ≈ (1.5, -2)", "（1.5，-2）", "r[1] = -2, r[0] = 1.5",
        "class 2: -2, class 1: 1.5", "The risks are 1.5 and -2 respectively", "[1.5, -2] (3 s.f.)",
        "(≈1.5, ≈-2)", "R(reject) = -2, R(α1) = 1.5", "(1.5, -2), so choose α2", "[1] 1.5 -2.0",
        "1,5 / -2,0", "[■(1.5&-2)]",
        "1) 1.5 2) -2", "• 1.5\n• -2", "μ = (3/2 = 1.5, -2)", "ω1 1.5, ω2 -2", "{'w1': 1.5, 'w2': -2}",
        "R1 = 1.5, R2 = -2 (minimum)",
    ],
    (TRIPLE, (0.2, 0.3, 0.5)): [
        "1. 0.2\n2. 0.3\n3. 0.5", "0.5, 0.3 and 0.2 for ω3, ω2 and ω1 respectively",
        "0.5, 0.2, 0.3 for classes 3, 1, 2", "p(x) = 0.15, P1 = 0.2, P2 = 0.3, P3 = 0.5",
        "0.25/0.5 = 0.5 (ω3), 0.2 (ω1), 0.3 (ω2)", "(0.2, 0.3, 0.5), they sum to 1",
        "R = [0.2, 0.3, 0.5], min is R1", "R1 = 0.2 ← minimum\nR2 = 0.3\nR3 = 0.5", "0.2, 0.3 et 0.5",
        "a) 0.2 b) 0.3 c) 0.5", "0.2, 0.3, 0.5 (sum = 1)", "R1 = .2, R2 = .3, R3 = .5, so choose 1",
        "0.2,0.3,0.5", ".2 .3 .5", "0,2 0,3 0,5", "0,2;0,3;0,5", "0,2, 0,3, 0,5", "0,2,0,3,0,5",
        "20%, 30%, 50%", "20 % 30 % 50 %", "1/5,3/10,1/2", "0.2, 0.3, and 0.5", "[2e-1 3e-1 5e-1]",
        "0.2 / 0.3 / 0.5", "(0.2, 0.3 0.5)", "P(ω1|x)=0,2, P(ω2|x)=0,3, P(ω3|x)=0,5",
        "P1 = 20% P3 = 50% P2 = 30%", "0.2 (20%), 0.3 (30%), 0.5 (50%)",
        "P(w1|x) = 0.1/0.5 = 0.2, P(w2|x) = 0.15/0.5 = 0.3, P(w3|x) = 0.25/0.5 = 0.5",
        "posteriors: P1 = .2, P2 = .3, P3 = .5",
        r"P(\omega_1|x) = 0.2,\quad P(\omega_2|x) = 0.3,\quad P(\omega_3|x) = 0.5", "0.2,\n0.3,\n0.5",
        "p = 0.2, 0.3, 0.5",
    ],
    (TRIPLE, (1, 5, 2)): ["(1,5,2)", "1,5, 2"],
    (PAIR, (1, 0.5)): ["1 1/2", "[1 ½]"],
    (PAIR, (2 * math.log(2), ROOT3)): ["(2 ln 2, √3)", "[2*log(2) sqrt(3)]", "2ln2 √3"],
    (SQUARE, (2 / 3, -1 / 3, -1 / 3, 2 / 3)): [
        "[[2/3, -1/3], [-1/3, 2/3]]", "[2/3 -1/3; -1/3 2/3]", "1/3 * [[2,-1],[-1,2]]", "[[2,-1],[-1,2]]/3",
        "1/3[2 -1;-1 2]", "(1/3) [2 -1; -1 2]", "⅓ ((2, -1), (-1, 2))", "2/3 -1/3\n-1/3 2/3",
        "[[2/3 -1/3]\n [-1/3 2/3]]", "{{2,-1},{-1,2}}/3",
        r"\Sigma^{-1} = \frac{1}{3}\begin{pmatrix} 2 & -1 \\ -1 & 2 \end{pmatrix}",
        "inv(S) = [2,-1;-1,2]/3", "1/3 x [2 -1; -1 2]",
        r"\frac13\left[\begin{array}{rr}2&-1\\-1&2\\\end{array}\right]", "[2/3 -1/3][-1/3 2/3]",
        "(2/3, -1/3)(-1/3, 2/3)", "|2/3 -1/3|\n|-1/3 2/3|", "2/3, -1/3, -1/3, 2/3", "2/3 -1/3 / -1/3 2/3",
        "[[2,1],[1,2]]^-1 = [[2,-1],[-1,2]]/3", "matrix(c(2,-1,-1,2), nrow=2)/3",
        "Matrix([[2, -1], [-1, 2]])/3", "[[2/3, -1/3]; [-1/3, 2/3]]", "[2/3, -1/3], [-1/3, 2/3]",
        "1/3 [[2, -1] [-1, 2]]", "a11 = 2/3, a22 = 2/3, a12 = -1/3, a21 = -1/3",
        "row 1: 2/3, -1/3; row 2: -1/3, 2/3", "⎡2/3 -1/3⎤\n⎣-1/3 2/3⎦",
        "1/det(Σ) adj(Σ) = 1/3 [2 -1; -1 2]", "[2/3 -1/3 | -1/3 2/3]", "a11 = a22 = 2/3, a12 = a21 = -1/3",
    ],
    (SQUARE, (1.5, 0, 0, 0.25)): [
        "diagonal matrix with 1.5, 0.25", "1.5, 0.25 on the diagonal, zeros elsewhere",
        "[[1.5,0],[0,0.25]] (diagonal)",
        "[1,5 0; 0 0,25]", "[[1,5; 0]; [0; 0,25]]", "diag(1,5; 0,25)", "[[1,5, 0], [0, 0,25]]",
        r"\begin{bmatrix}1{,}5&0\\0&0{,}25\end{bmatrix}", "diag([1.5 .25])", "0,25*[[6,0],[0,1]]",
    ],
    (SQUARE, (1, 2, 3, 4)): [
        "det = -2, so inverse = [[1,2],[3,4]]", "[[1,2],[3,4]] (det = -2)", "[[1,2],[3,4]",
        "[[1,2],[3,4]]]", "     [,1] [,2]\n[1,]  1  2\n[2,]  3  4", "(■(1&2@3&4))",
        "first row 1 and 2, second row 3 and 4", "R1: 1 2, R2: 3 4",
        "[2 4; 6 8]./2",
        "[1,2;3,4]", "[1 3; 2 4]'", "matrix(c(1,3,2,4),2,2)", "matrix(c(1,2,3,4), 2, byrow=TRUE)",
    ],
    (CUBE, (4, 0, 0, 0, 4, 0, 0, 0, 4)): [
        "4I", "4 I", "4·I₃", "4*I_3", "4*eye(3)", "4*np.identity(3)", "diag(4,4,4)", "np.diag([4, 4, 4])",
        "Σ⁻¹ = 4I", "diag{4, 4, 4}", r"4\mathbf{I}_{3\times3}", "I*4", "(I/4)^-1 = 4I",
        "4 times the identity matrix", "4I (3x3)", "4Id", "4 x I", "4I, where I is the 3x3 identity matrix",
        "4 0 0 0 4 0 0 0 4", "[[4,0,0],\n [0,4,0],\n [0,0,4]]", "4I = diag(4, 4, 4)",
    ],
    (Form("matrix", 1), (0.25,)): ["0.25", "[[1/4]]", "0,25"],
    (THRESHOLDS, (-1.2, 3.4)): [
        "Reject region: x ∈ (-1.2, 3.4)", "-1.2 e 3.4", "|x - 1.1| < 2.3", "lower limit -1.2, upper 3.4",
        "x = -1.2 ∨ x = 3.4", "x = -1.2 / x = 3.4", "x = -1.2 oder x = 3.4", "-1,2 et 3,4",
        "from -1.2 to 3.4", "-1.2..3.4", "reject if -1.2 ≤ x ≤ 3.4", "minus 1.2 and 3.4",
        "[1] -1.2+0i 3.4-0i", "2 thresholds: -1.2; 3.4", "-1.2 (between 1 and 2); 3.4 (between 2 and 3)",
        "first threshold -1.2, second threshold 3.4", "x^2 - 2.2x - 4.08 = 0 gives x = -1.2 and x = 3.4",
        "g1 = g2 => x = -1.2; g2 = g3 => x = 3.4",
        "-1.2, 3.4", "3.4,-1.2", "-1.2,3.4", "3.4 -1.2", "-1.2 and 3.4", "x = -1.2, x = 3.4",
        "x1 = -1.2; x2 = 3.4", "{3.4, −1.2}", "t12 = -1.2, t23 = 3.4", "(-1.2, 3.4]", "]-1.2; 3.4[",
        "-1.2 < x < 3.4", "-1,2 ≤ x ≤ 3,4", "x = 3.4 or x = -1.2", "-1,2; 3,4", "x < -1.2 or x > 3.4",
        "-1,2, 3,4", "-1,2 3,4", "(-∞, -1.2) ∪ (3.4, ∞)", "x ∈ {-1.2, 3.4}", "1.1 ± 2.3",
        "x1,2 = 1.1 +/- 2.3", "R1: x < -1.2, R2: -1.2 < x < 3.4, R3: x > 3.4",
        "ω1 if x<-1.2, ω2 if -1.2<x<3.4, otherwise ω3", "np.array([-1.2, 3.4])",
        "x* = -6/5 = -1.2 and x** = 17/5 ≈ 3.4", "The thresholds are -1.2 and 3.4.", "[-1.2 3.4]",
        "-1.2\n3.4", "t1=-1.2 t2=3.4", "-1.2 (ω1/ω2), 3.4 (ω2/ω3)",
        "-1.2 (between class 1 and 2) and 3.4 (between classes 2 and 3)", "x = -1.2, 3.4", "-6/5,17/5",
        "ω1|ω2: -1.2; ω2|ω3: 3.4", r"x_{1} \approx -1.2,\; x_{2} \approx 3.4",
        "threshold 1: -1.2, threshold 2: 3.4", "-1.2 & 3.4", "thresholds at x = -1.2 and x = 3.4 (2 s.f.)",
        "θ₁ = -1.2, θ₂ = 3.4", "1-2: -1.2, 2-3: 3.4",
        "class 1/2 boundary at -1.2, class 2/3 boundary at 3.4", "x = 1.1 ± 2.3 = -1.2, 3.4",
    ],
    (THRESHOLDS, (3 - ROOT3, 3 + ROOT3)): [
        "3 ± sqrt(3)", r"\frac{6\pm\sqrt{12}}{2}", "3+-√3", "3-sqrt(3) 3+sqrt(3)",
    ],
    (THRESHOLDS, (1.5, 2.25)): ["1,5; 2,25", "1.5,2.25", "1½, 2¼"],
    (THRESHOLDS, (-1.5, 1.5)): ["±1.5", "|x| < 1.5", "x = +-1.5"],
    (THRESHOLDS, (1.5 - math.log(2) / 4,)): [
        "(6 - ln 2)/4", "x = 1.5 - 1/4 ln 2", "[(6-ln2)/4]", "(6 -ln2)/4",
    ],
    (THRESHOLDS, (1.327,)): [
        "1 threshold, x = 1.327", "4x = 5.307, so x = 1.327", "x = (6-ln2)/4, so x = 1.327",
        "(6-ln2)/4 => 1.327",
        "1.327", "1,327", "x > 1.327", "[1.327]", "x < (6-ln2)/4 ≈ 1.327", "x = 1.327, ω1 for x < 1.327",
    ],
    (THRESHOLDS, (1.2, 1.2)): [
        "1.2; 1.2", "[1.2, 1.2]", "x1 = 1.2, x2 = 1.2", "ω1: x < 1.2, ω2: 1.2 < x < 1.2, ω3: x > 1.2",
    ],
    (THRESHOLDS, (1, 2, 3)): ["1,2,3", "1, 2, 3", "(-inf,1), (1,2), (2,3), (3,inf)"],
    (THRESHOLDS, ()): [
        "none", "None.", "no threshold", "∅", "{}", "[]", "There are no real roots",
        "none, class 1 always wins",
    ],
}
REFUSALS = [
    ("(1,5,2)", PAIR, "3 entries where 2"),
    ("0.2, 0.8", TRIPLE, "2 entries where 3"),
    ("0.2", PAIR, "1 entry where 2"),
    ("[1 -2]", Form("vector", 1), "2 entries"),
    ("0,05", PAIR, "1 entry"),
    ("0,2; 0,8", Form("vector", 4), "."),
    ("(0.2, 0.8) or (0.8, 0.2)", PAIR, "one answer"),
    ("(0.2, 0.8) = (0.8, 0.2)", PAIR, "one answer"),
    ("R1 = 0.2, R1 = 0.8", PAIR, "one answer"),
    ("R1 = 0.2, R2 = 0.8", TRIPLE, "2 named values"),
    ("[[2,1],[1,2]]^-1", SQUARE, "inverse"),
    ("inv([[2,1],[1,2]])", SQUARE, "inverse"),
    ("np.linalg.inv([[2,1],[1,2]])", SQUARE, "inverse"),
    ("[[1,2],[3]]", SQUARE, "same length"),
    ("[[4,0],[0,4]]", CUBE, "2 by 2"),
    ("4", SQUARE, "1 entry"),
    ("4*eye(2)", CUBE, "2 by 2"),
    ("1,5", THRESHOLDS, "comma"),
    ("-1,5,-0,5", THRESHOLDS, "comma"),
    ("1 1/2", THRESHOLDS, "mixed number"),
    ("3 -ln2", THRESHOLDS, "one threshold or two"),
    ("1.2 or 1.3, 4", THRESHOLDS, "one answer"),
    ("x1 = 1.2 or 1.3, x2 = 4", THRESHOLDS, "one answer"),
    ("x = 1.2 = 3.4", THRESHOLDS, "one answer"),
    ("-1.2 > x > 3.4", THRESHOLDS, "do not describe an interval"),
    ("1.2-3.4", THRESHOLDS, "range"),
    ("x^2 - 6x + 6 = 0", THRESHOLDS, "."),
    ("2x = 3", THRESHOLDS, "."),
    ("2x < 3", THRESHOLDS, "."),
    ("x", THRESHOLDS, "."),
    ("x = 1.2, P(error) = 0.3", THRESHOLDS, "not a threshold"),
    ("x = 1.2, risk 0.3", THRESHOLDS, "risk"),
    ("reject if x < 1.2 or x > 3.4", Form("thresholds", quantity="reject"), "tails"),
    ("inverse of [[2,1],[1,2]]", SQUARE, "."),
    ("det = 5, [[3,2],[2,3]]", SQUARE, "."),
    ("[0.2, 0.8] (ω2 first)", PAIR, "."),
    ("w1 - 0.2, w2 - 0.8", PAIR, "."),
]
# fmt: on


@pytest.mark.parametrize(
    ("text", "form", "values"), [(text, *answer) for answer, texts in SPELLINGS.items() for text in texts]
)
def test_spelling(text, form, values):
    reading = read(text, form)
    assert reading.values == pytest.approx(values, rel=1e-9)
    assert read(reading.text, form).values == pytest.approx(values, rel=1e-5)


@pytest.mark.parametrize(("text", "form", "cause"), REFUSALS)
def test_refusal(text, form, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text, form)


@pytest.mark.parametrize(
    "text",
    [
        "sick: 0.8, healthy: 0.2",
        "sick 0.8, healthy 0.2",
        "posteriors: sick 0.8, healthy 0.2",
        "sick - 0.8, healthy - 0.2",
        "0.8 (sick), 0.2 (healthy)",
        "0.8 for sick and 0.2 for healthy",
        "80% sick, 20% healthy",
        "[0.8, 0.2] (sick, healthy)",
        "| sick | 0.8 |\n| healthy | 0.2 |",
    ],
)
def test_entries_named_as_the_lecturer_names_them_go_to_their_places(text):
    form = Form("vector", 2, probability=True, options=("healthy", "sick"), classes=2)
    assert read(text, form).values == (0.2, 0.8)

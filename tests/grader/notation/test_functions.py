"""Decision functions. Spellings are model-written; coefficients are worked by hand."""

import math

import pytest

from exgen.exercises.forms import Form
from exgen.grader.notation import Unreadable, read

LINE, PLANE, SPACE = Form("function", 1, 2), Form("function", 2, 2), Form("function", 3)
NAMED = Form("function", 2, options=("healthy", "sick"), classes=2, features=("Heart rate", "h"))
# g1 - g2 of the first source problem, divided by 4.
SOURCE = {(0,): -1, (1,): -1, (2,): -1, (): (6 - math.log(2)) / 4}
SLOPE = {(0,): 2, (1,): -3, (): 1}
CONIC = {(0, 0): 1, (0, 1): 2, (1, 1): -0.5, (0,): 1, (): -3}

# fmt: off
SPELLINGS = [
    (SPACE, SOURCE, [
        "6 - ln2 - 4(x1 + x2 + x3)", "-4x1-4x2-4x3+5.307", "−4x₁ − 4x₂ − 4x₃ + 5,307",
        "-4*X1 - 4*X2 - 4*X3 + 5.307;", "-4(x1+x2+x3-1,327)",
        r"$g(\mathbf{x}) = -4x_{1} - 4x_{2} - 4x_{3} + 6 + \ln\frac{1}{2}$",
        "-4*x(1)-4*x(2)-4*x(3)+6-log(2)", "-4x - 4y - 4z + 5.307",
        "-4*x[0] - 4*x[1] - 4*x[2] + 6 - np.log(2)", "-4*x[1] - 4*x[2] - 4*x[3] + 5.307",
        "lambda x: 5.307 - 4*sum(x)", "g = @(x) -4.*(x(1)+x(2)+x(3)) + 5.307", "[-4,-4,-4]·x + 5.307",
        "(−4,−4,−4)^T x + 5,307", "-[4 4 4]*x + 5.307", "-4(1,1,1)x+5.307", "np.dot([-4,-4,-4], x) + 5.307",
        "np.array([-4,-4,-4]) @ x + 5.307", "[-4 -4 -4][x1 x2 x3]' + 5.307", "x^T(-4,-4,-4) + 5.307",
        "w = [-4,-4,-4], w0 = 5.307", "w = (-4, -4, -4)ᵀ and w_0 = 6 - ln 2 ≈ 5.307",
        "w=[-4 -4 -4]; b=5.307", "w1=-4, w2=-4, w3=-4, w0=5.307",
        "g(x) = w^T x + w0 with w = [-4,-4,-4], w0 = 5.307",
        "g = w'x - b, where w = [-4,-4,-4] and b = -5.307", "w = (-4,-4,-4), x0 = (0.4422, 0.4422, 0.4422)",
        "g(x) = w^T x + w_0 = -4(x1+x2+x3) + 5.307", "5.307 - 4s, where s = x1+x2+x3",
        "g1(x) - g2(x) = 5.307 - 4x1 - 4x2 - 4x3", "g12 = 5.307 - 4(x1+x2+x3)",
        "g_{12}(x) = 5.307 - 4(x1+x2+x3)", "h=5.307-4(x1+x2+x3)", "d(x) = 5.307 - 4(x1+x2+x3)",
        "f(x1,x2,x3) = 5.307 - 4(x1+x2+x3)", "y = 5.307 - 4(x1+x2+x3)", "g2 - g1 = 4(x1+x2+x3) - 5.307",
        "g21(x) = 4(x1+x2+x3) - 5.307",
        "g(x) = g1(x) - g2(x) = 6 - ln 2 - 4(x1+x2+x3) ≈ 5.307 - 4x1 - 4x2 - 4x3", "Δg = 5.307-4(x1+x2+x3)",
        "6 - ln 2 - 4(x1+x2+x3) = 5.307 - 4x1 - 4x2 - 4x3",
        "The decision function is g(x) = 5.307 - 4(x1+x2+x3).", "g2-g1: 4(x1+x2+x3)-5.307",
        "g1 = -2(x1^2+x2^2+x3^2) + ln(1/3); g2 = -2((x1-1)^2+(x2-1)^2+(x3-1)^2) + ln(2/3)",
        "g1(x) = ln 1/3 g2(x) = 4(x1+x2+x3) - 6 + ln(2/3)", "g2(x) = 4x1+4x2+4x3-6.405, g1(x) = -1.099",
        "g1 = 0\ng2 = 4(x1+x2+x3) - 5.307", "g1: -1.099 and g2: 4(x1+x2+x3) - 6.405",
        "g1 = -2||x||^2 + ln(1/3), g2 = -2‖x - (1,1,1)‖² + ln(2/3)",
        "g1 = -1.099, g2 = 4(x1+x2+x3)-6.405, choose ω1 if g1 > g2",
        "-½x'(4I)x + ½(x-[1,1,1])' [[4,0,0],[0,4,0],[0,0,4]] (x-[1,1,1]) - ln 2",
        "g1 = -1.099; g2 = 4(x1+x2+x3)-6.405; g1-g2 = 5.307-4(x1+x2+x3)", "x1+x2+x3 < 1.327",
        "1.327 ≥ x1+x2+x3", r"x_1+x_2+x_3 \leq \frac{6-\ln2}{4} \approx 1.327", "x1+x2+x3 &lt; 1.327",
        "x1+x2+x3<1,327", "ω2 if x1+x2+x3 > 1.327", "Decide class 1 if x1+x2+x3 < 1.327, otherwise class 2",
        "x1+x2+x3 > 1.327 => w2", "ω1: x1+x2+x3 < 1.327", "if x1+x2+x3 > 1.327 then ω2 else ω1",
        "w1 if x1+x2+x3<1.327, w2 if x1+x2+x3>1.327", "x1+x2+x3 > 1.327 (class 2)",
        "x1+x2+x3 < 1.327 for ω1", "choose ω2 when x1+x2+x3 >= 1.327 and ω1 otherwise",
        "x1+x2+x3 < 1.327 → ω1; x1+x2+x3 > 1.327 → ω2", "x ∈ ω1 iff x1+x2+x3 < 1.327",
        "g(x) = 5.307 - 4(x1+x2+x3) > 0", "g(x) = 5.307 - 4(x1+x2+x3); decide ω1 if g(x) > 0, else ω2",
        "g1 > g2 ⇔ x1+x2+x3 < 1.327", "g(x) = 4(x1+x2+x3) - 5.307, class 2 if g(x) > 0",
        "5.307 - 4(x1+x2+x3) (positive for ω1)", "4(x1+x2+x3) - 5.307 (>0 means class 2)",
        "g(x) = 5.307 - 4(x1+x2+x3) > 0, i.e. x1+x2+x3 < 1.327",
        "g(x) = 5.307 - 4(x1+x2+x3), boundary: x1+x2+x3 = 1.327",
        "assign x to class 1 if x1+x2+x3 is less than 1.327", "5.307 - 4(x1+x2+x3) (4 s.f.)",
        "g(x) = 5.307 - 4x1\n - 4x2 - 4x3", "R1 = {x : x1+x2+x3 < 1.327}",
        "g = 5.307 - 4(x1+x2+x3) ∝ 1.327 - x1 - x2 - x3", "ln(P(w1|x)/P(w2|x)) = 5.307 - 4(x1+x2+x3)",
        "g(x) = 5.307 - 4(x1+x2+x3), ω1 if positive, ω2 if negative",
        "g1 - g2 = 5.307 - 4(x1+x2+x3) > 0 → ω1", "g2 - g1 = 4(x1+x2+x3) - 5.307 < 0",
        r"\begin{aligned} g_1 &= -1.099 \\ g_2 &= 4(x_1+x_2+x_3) - 6.405 \end{aligned}",
        r"\omega_1 \text{ if } x_1+x_2+x_3 < 1.327", "g(x) = 5.307 - 4(x1+x2+x3) if g(x) > 0 choose w1",
        "-4 × x1 - 4 × x2 - 4 × x3 + 5.307", "(g1-g2)(x) = 5.307 - 4(x1+x2+x3)",
        "x1+x2+x3 = 1.327, class 1 where x1+x2+x3 < 1.327", "5.307 - 4(x1+x2+x3) = g(x)",
        "ω1 if 5.307 - 4(x1+x2+x3) > 0, ω2 if < 0",
        "6 - ln2 - 4(x1+x2+x3) or equivalently 5.307 - 4(x1+x2+x3)", "log-odds = 5.307 - 4(x1+x2+x3)",
        "g(x) = 5.307 - 4(x1+x2+x3), where x = (x1, x2, x3)",
    ]),
    (PLANE, SLOPE, [
        "8g(x) = 16x1 - 24x2 + 8", "-g(x) = 3x2 - 2x1 - 1", "-2(g1 - g2) = 6x2 - 4x1 - 2",
        "2x1 - 3x2 + 1, where x1 = length and x2 = width", "2u - 3v + 1 with u = x1, v = x2",
        "2x1 - 3x2 + 1 ≷ 0", "2x1 + 1 ≷ 3x2", "2x1 - 3x2 + 1 >< 0", "3x2 - 2x1 ≷ 1 (ω2/ω1)",
        "3x2 - 2x1 ≶^{ω1}_{ω2} 1", r"2x_1 - 3x_2 \underset{\omega_2}{\overset{\omega_1}{\gtrless}} -1",
        r"3x_2 - 2x_1 \mathop{\gtrless}\limits_{\omega_1}^{\omega_2} 1",
        "3x2 - 2x1 - 1 ≷ 0 (ω2 if >, ω1 if <)", "g2 - g1 = 3x2 - 2x1 - 1 ≷ 0", "I got 2x1 - 3x2 + 1",
        "2x1 - 3x2 + 1 i think", "2 x 1 - 3 x 2 + 1", "2x^(1) - 3x^(2) + 1",
        "función de decisión: 2x1 - 3x2 + 1", "4x1 - 6x2 + 2 (multiplied by 2)", "4x1 - 6x2 + 2 (times 2)",
        "g = 4x1 - 6x2 + 2; dividing by 2: 2x1 - 3x2 + 1", "2x1 - 3x2 + 1 + In(1)",
        "g[x1_, x2_] := 2 x1 - 3 x2 + 1", "g(x) = 2x1 - 3x2 + 1, g(x0) = 1.8",
        "2x1 - 3x2 + 1 (using ln(1) = 0)", "2x1 - 3x2 + 1 :)", "### Final answer\n**g(x) = 2x₁ − 3x₂ + 1**",
        "2x - 3y + 1", "g(x,y) = 2x - 3y + 1", "z = 2x - 3y + 1", "y < (2x+1)/3", "[2,-3]·x + 1",
        "y = [2,-3]·x + 1", "(2,0; -3,0)·x + 1", "1/2x1 - 3/4x2 + 1/4", "x1/2 - 3x2/4 + ¼",
        "2e-1x1 - 3e-1x2 + .1", "2 x1 + -3 x2 + 1", "2x1 +- 3x2 + 1",
        "0.1x1^2 + 0.2x1^2 - 0.3x1^2 + 2x1 - 3x2 + 1", "(x1)2 - 3(x2) + 1", "<(2,-3), x> + 1",
        "w=(2,-3) w0=1", "g2 > g1 when 2x1 + 1 < 3x2", "g1(x) - g2(x) < 0 for 2x1 + 1 < 3x2",
        "g = 2x1 - 3x2 + 1; ω2 if g2 - g1 > 0", "g = 2x1 - 3x2 + 1, ω1 if g1 > g2",
        "g2 - g1 = 3x2 - 2x1 - 1; ω1 if g1 > g2", "ω1 if g1 > g2, i.e. 2x1 + 1 > 3x2",
        "g(x) = 2x1 - 3x2 + 1, so ω2", "2 if 3x2 > 2x1 + 1 else 1", "def g(x): return 2*x[0] - 3*x[1] + 1",
        "2x1 - 3x2 + 1 # positive means class 1", "2x1 - 3x2 + 1 (up to a positive multiple)",
        "2x1 - 3x2 + ln(P1/P2) = 2x1 - 3x2 + 1", "2x_0 - 3x_1 + 1",
    ]),
    (PLANE, CONIC, [
        "x12 + 2x1x2 - 0.5x22 + x1 - 3", "x 1 2 + 2 x 1 x 2 - 0.5 x 2 2 + x 1 - 3",
        "〖x_1〗^2+2x_1 x_2-0.5〖x_2〗^2+x_1-3", "x1^2 + 2x1x2 - 0.5x2^2 + x1 - 3, which is a hyperbola",
        "x1(x1+1) + 2x1x2 - x2^2/2 - 3", "x₁² + 2x₁x₂ − ½x₂² + x₁ − 3", "x^2 + 2xy - 0.5y^2 + x - 3",
        "x1**2+2*x2*x1-.5*x2.^2+x1-3", r"x^2_1 + 2x_1x_2 - \tfrac12 x_2^{2} + x_1 - 3",
        "x'[1 1; 1 -0.5]x + [1 0]x - 3", "x.T @ [[1,1],[1,-.5]] @ x + x[0] - 3",
        "W = [[1,1],[1,-0.5]], w = [1,0], w0 = -3",
    ]),
    (LINE, {(0, 0): -1, (0,): 6, (): -6}, [
        "-x2 + 6x - 6", "a = -1, b = 6, c = -6", "-x squared plus 6x minus 6",
        "the polynomial is -x^2 + 6x - 6", "As a polynomial in x: -x^2 + 6x - 6",
        "-x^2 + 6x - 6", "-x1² + 6x1 - 6", "3 - (x-3)^2", "(x-3)² < 3", "y = -x(x-6) - 6",
    ]),
    (NAMED, SLOPE, [
        "2*heart - 3h + 1", "g_sick - g_healthy = 3x2 - 2x1 - 1",
        "g(x) = 2x1 - 3x2 + 1. If this is positive the patient is healthy.",
        "2 heart rate - 3h + 1", "h(x) = 2*Heart_Rate - 3*h + 1", "sick if 3h > 2 heartrate + 1",
        "2x1 - 3x2 + 1",
    ]),
    (Form("function", 2, features=("the enzyme level", "the protein level")), SLOPE, [
        "2 enzyme level - 3 protein level + 1", "2*enzyme - 3*protein + 1",
    ]),
    (SPACE, {(0, 0, 0): 1, (): 1}, ["x1^3 + 1"]),
]
BOUNDARIES = [
    "2x1 - 3x2 + 1 = 0", "x2 = (2x1 + 1)/3", "g(x) = 2x1 - 3x2 + 1 = 0", "y = 2/3x + 1/3",
    "boundary: 3x2 = 2x1 + 1", "0 = 2x1 - 3x2 + 1", "g(x) = 0 => 2x1 - 3x2 = -1", "g1 = g2 ⇒ 3x2 - 2x1 = 1",
    "The decision boundary is 3x2 = 2x1 + 1", "2x1 - 3x2 + 1 ≶ 0",
]
REFUSALS = [
    ("x2 + 1", LINE, "no variable x2"),
    ("reject class 1 if x1 > 1", PLANE, "reject"),
    ("x1 + 1 (divided by -2)", PLANE, "."),
    ("x1 + 1 divided by 2", PLANE, "."),
    ("negated: x1 + 1", PLANE, "."),
    ("sick score: x1 + 1", NAMED, "."),
    ("x1 ≷ 3, class 2", PLANE, "which side"),
    ("x1 ≷^{ω1}_{ω1} 3", PLANE, "both sides"),
    ("-g(x) = x1 + 1 > 0", PLANE, "."),
    ("x1 + 1, where x1 = twice the length", PLANE, "."),
    ("u + v, where u = x1, v = x1", PLANE, "two meanings"),
    ("x1 + c", PLANE, "“c” is not understood"),
    ("x1 + x4", SPACE, "no variable x4"),
    ("x[1] + x[2]", SPACE, "first variable or the second"),
    ("2x + 1", PLANE, "vector"),
    ("1/x1", PLANE, "not a polynomial"),
    ("ln(x1)", PLANE, "not a polynomial"),
    ("x1^0.5", PLANE, "not a polynomial"),
    ("2^x1", PLANE, "not a polynomial"),
    ("x1 + 1 or x1 - 1", PLANE, "one answer"),
    ("x1 + 1 or -x1 - 1", PLANE, "."),
    ("x1 + 1; x1 - 1", PLANE, "one answer"),
    ("x1 + 1; -x1 - 1", PLANE, "disagree"),
    ("±(x1 + 1)", PLANE, "one answer"),
    ("g = x1 + 1 = x1 - 1", PLANE, "one answer"),
    ("g1 = x1 + 1", PLANE, "both g1 and g2"),
    ("g1 = x1, g1 = x2, g2 = 1", PLANE, "one answer"),
    ("ω1 if x1 > 1, ω2 if x1 > 1", PLANE, "disagree"),
    ("ω1 if x1 > 1, otherwise ω1", PLANE, "both sides"),
    ("g2 - g1 = x1 + 1 > 0", PLANE, "disagree"),
    ("not ω1 if x1 > 1", PLANE, "."),
    ("sick if x1 > 1", PLANE, "sick"),
    ("ω3 if x1 > 1", PLANE, "another class"),
    ("x1 + 1 for ω2", PLANE, "which side"),
    ("x1 + 1 (minimise)", PLANE, "minimise"),
    ("ω2 if g1 > g2, i.e. x1 > 1", PLANE, "which side"),
    ("x1 + 1 (g2 - g1)", PLANE, "."),
    ("0 < x1 < 1", PLANE, "chain of inequalities"),
    ("w = [1, 2], w1 = 3", PLANE, "no complete function"),
    ("(x1-1,5)(x2-2,5)", PLANE, "commas"),
    ("w^T x + w0", PLANE, "."),
    ("x1 + w = 3", PLANE, "."),
    ("[1, 2, 3]", PLANE, "vector"),
    ("x1 + ln 2/3", PLANE, "two ways"),
    ("g1 = x1, g2 = x2, choose the smaller", PLANE, "."),
]
# fmt: on


def normalised(terms):
    scale = max(abs(value) for term, value in terms.items() if term)
    return {term: value / scale for term, value in terms.items()}


def direction(reading):
    return normalised({term: coefficient.value for term, coefficient in reading.terms.items()})


@pytest.mark.parametrize(
    ("text", "form", "terms"), [(text, form, terms) for form, terms, texts in SPELLINGS for text in texts]
)
def test_spelling(text, form, terms):
    reading = read(text, form)
    for each in (reading, read(reading.text, form)):
        assert each.sided
        assert direction(each) == pytest.approx(normalised(terms), rel=5e-4)


@pytest.mark.parametrize("text", BOUNDARIES)
def test_an_equation_does_not_say_which_side_is_whose(text):
    reading = read(text, PLANE)
    assert not reading.sided and not read(reading.text, PLANE).sided
    sign = math.copysign(1, reading.terms[0,].value)
    assert {term: sign * value for term, value in direction(reading).items()} == pytest.approx(
        normalised(SLOPE)
    )


@pytest.mark.parametrize(("text", "form", "cause"), REFUSALS)
def test_refusal(text, form, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text, form)


def test_the_source_note_gives_the_far_side_to_class_1():
    assert read("x1+x2+x3 > 1.32, then ω1", SPACE).text == "x1 + x2 + x3 - 1.32"


@pytest.mark.parametrize(
    ("text", "constant"),
    [
        ("x1 + 12", (12, 12, 12)),
        ("x1 + 0.05", (0.05, 0.05, 0.05)),
        ("x1 + 4.0", (4, 3.95, 4.05)),
        ("x1 + 0.25", (0.25, 0.245, 0.255)),
        ("x1 - 1.33", (-1.33, -1.34, -1.325)),
        ("x1 + 1.5e2", (150, 145, 155)),
        ("-4(x1+x2+x3-1.33)", (5.32, 5.3, 5.36)),
        ("x1 + 4^1.5", (8, 8, 8)),
        ("x1 + 1/2.5", (0.4, 1 / 2.55, 1 / 2.45)),
        ("x1 + ln(2.5)", (math.log(2.5), math.log(2.45), math.log(2.55))),
    ],
)
def test_a_coefficient_ranges_over_what_its_digits_may_stand_for(text, constant):
    assert read(text, SPACE).terms[()] == pytest.approx(constant)

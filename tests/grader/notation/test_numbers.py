"""Spellings are model-written. Values come from the standard library, not from the grammar."""

import math
from statistics import NormalDist

import pytest

from exgen.exercises.forms import Form
from exgen.grader.notation import Unreadable, read

NUMBER = Form("number")
PHI = NormalDist().cdf

# fmt: off
SPELLINGS = {
    0.183: [
        "0'183", "0. 183", ">>> 0.183", "0.183 ✅", "### Answer\n**0.183**", "I calculated 0.183",
        "prob 0.183", "18.3% of all samples are rejected", "18.3 % correct", "0.183 cost units",
        "18.3% chance", "0.183 (error 0.817)", "0.183 (since g(x0) = -1.49)",
        "0.183, lower than the MAP risk of 0.2", "0.183, which is less than 0.5", "σ(-1.493) = 0.183",
        "Die Wahrscheinlichkeit ist 0,183", "183 out of 1000", "1 minus 0.817",
        "0.183", ".183", "+0.183", " 0.183\n", "0,183", ",183", "0·183", "０．１８３", "٠٫١٨٣", "0.183\u200b",
        "0.1830", "18.3%", "18,3 %", "18.3 percent", r"18.3\%", "183/1000", "183 ÷ 1000", "(0.183)",
        "[0.183]", "0{,}183", "1.83e-1", "1.83E-01", "1,83e-1", "1.83 e-1", "1.83×10^-1", "1.83 x 10^(-1)",
        "1.83X10^-1", "1.83·10⁻¹", "1.83*10**-1", r"1.83\times10^{-1}", r"$1.83 \cdot 10^{-1}$",
        r"\boxed{0.183}", r"\(0.183\)", "$$0.183$$", "0.183.", "0.183...", "0.183…", "0.183;", "0.183?",
        "'0.183", "=0.183", '"0.183"', "**0.183**", "`0.183`", "≈0.183", "~0.183", "~= 0.183",
        r"\approx 0.183", "approx. 0.183", "about 0.183", "0.183 approx", "P(ω1|x) = 0.183",
        "P(w_1 | x0) ≈ 0.183", r"P(\omega_1 \mid \mathbf{x}) \approx 0.183", "p=0.183", "R(α1|x)=0.183",
        "posterior: 0.183", "posterior 0.183", "x* = 0.183", "e = 0.183", "P_e = 0.183", "Pe=0.183",
        "Q = 0.183", "π1 = 0.183", "The answer is 0.183.", "Ans: 0.183", "Pr[error] = 0.183", "d^2 = 0.183",
        "The posterior probability of class 1 is approximately 0.183", "P(w1|x=(0.1,0.8,0.8)) = 0.183",
        "P(ω1 | x = 1.5) = 0,183", "0.183 = P(ω1|x)", "1 - P(w2|x) = 1 - 0.817 = 0.183", "P(x > 2) = 0.183",
        "0.183 (3 s.f.)", "0.183 (3sf)", "0.183 to 3 d.p.", "0.183 (to three significant figures)",
        "0.183, rounded", "0.183 (rounded)", "0.183 (18.3%)", "0.183 or 18.3%", "0.183 = 18.3%",
        "0.183 (= 11/60)", "0.183 (≈18%)", "0.183, so class 2", "0.183 < 0.5 => ω2",
        "0.183 (by Bayes' rule)", "0.183 for ω1", "0.183 # posterior", "1/(1+e^1.493) = 0.183",
        "1/(1+exp(1.5)) ≈ 0.183", "0.18345 ≈ 0.183", "0.1839 = 0.183", "11/60\n= 0.183",
        "p(x|w1)P(w1)/p(x) = 0.183", "np.float64(0.183)", r"\text{posterior} = 0.183", "0.183 (approx.)",
        "0.0611/(0.0611+0.272) → 0.183", "0.61 x 0.3", "0.61×0.3", "0.61(0.3)", "1-0.817", "1 – 0.817",
        "0.183&nbsp;", "1/(1+e^1.493) = 0.183 = 18.3 % (3 s.f.)", "0.183, i.e. 18.3%", "0.183 (class 1)",
        "1c) 0.183", "(c) 0.183", "[1] 0.183", "ca 0,183", "0.183 per decision", "e^-1.7 = 0.183",
    ],
    -1.5: [
        "−1.5", "–1.5", "- 1.5", "-1,5", "-3/2", "-1 1/2", "-1½", "-1 ½", r"-1\frac{1}{2}", r"-\dfrac32",
        "－１.５",
    ],
    0.5: ["½", "1⁄2", r"\frac 1 2", "2^-1", "2**(-1)", "1/3 + 1/6", "Φ(0)", "sigmoid(0)", "pow(2, -1)"],
    1 / (1 + math.exp(1.49)): ["σ(-1.49)", r"\sigma\left(-1.49\right)", "sigma(-1.49)", "1 - σ(1.49)"],
    0.75: ["max(1/4, 3/4)", "min{0,75; 0,8}", "plogis(ln 3)"],
    -3: ["minus 3", "negative 3"],
    0.002: ["2e-3", "2E−3"],
    2 * math.e - 3: ["2*e-3"],
    2 * math.exp(-3): [
        "2e^-3", "2e⁻³", "2exp(-3)", "2 e^{-3}", r"2\mathrm{e}^{-3}", "2*np.e**-3", "2.*exp(-3)",
    ],
    math.log(2): [
        "ln2", "ln 2", "LN(2)", "log(2)", "log2", "log 2", r"\ln 2", r"\log{2}", "math.log(2)", "-ln 1/2",
        "-ln(0,5)", "-ln0.5", "log_e(2)", r"\ln\left(\frac{2/3}{1/3}\right)", r"-\ln\frac{1}{2}", "ln|2|",
    ],
    math.log10(2): ["log10(2)", "lg 2", r"\log_{10} 2", "log₁₀(2)", "log₁₀2", "log10 2"],
    3: ["log2(8)", r"\log_2 8", "√9", r"\sqrt[3]{27}", "9^ 1/2", "3."],
    (6 - math.log(2)) / 4: [
        "(6-ln2)/4", "1.5 - ln2/4", "3/2 - ln 2 / 4", "1.5 - 1/4 ln 2", "1.5-0.25ln2", r"\frac{6-\ln 2}{4}",
        "[6 − ln(2)]/4", "(6 -ln2)/4", r"\frac32-\frac14\ln2",
    ],
    math.exp(-0.5) / math.sqrt(2 * math.pi): [
        "1/sqrt(2pi) e^(-1/2)", "exp(-0.5)/√(2π)", r"\frac{1}{\sqrt{2\pi}}e^{-\frac{1}{2}}",
        "(2π)^-0.5 e^-0.5",
    ],
    PHI(-1.73): [
        "Φ(-1.73)", "1-Phi(1.73)", r"\Phi(-1.73)", "Q(1.73)", "normcdf(-1.73)",
        "scipy.stats.norm.cdf(-1.73)", "pnorm(-1,73)", "0.5erfc(1.73/√2)", "(1-erf(1.73/sqrt 2))/2",
        "normcdf(-2.46, 1, 2)", "=NORM.S.DIST(-1.73,TRUE)", "norm.cdf(-2.46, loc=1, scale=2)",
    ],
    NormalDist().inv_cdf(0.95): ["Φ^-1(0.95)", "Φ⁻¹(0.95)", "qnorm(0.95)"],
    1234.5: ["1,234.5", "1.234,5", "1'234.5", "1\u202f234.5", r"1\,234.5"],
    4.5: ["9^1 / 2", "3^2/2"],
    1.327: ["1,327"],
    0.3: ["1/3 = 0.3", "0.2(0.5) + 0.4 (0.5)"],
    0: ["0", "-0.0", "0,0", "0%"],
}
REFUSALS = {
    "one answer": [
        "σ(-1.49) = 0.9", "0.3 blah = 0.5", "0.18 oder 0.82", "0.18 (or its complement)",
        "0.18, so the posterior is 0.82",
        "0.18 or 0.82", "0.18 or 0.19", "0.18 (or 0.82)", "0.18, 0.82", "0.18; 0.82", "0.18 ± 0.5",
        "0.18 +/- 0.5", "0.18-0.19", "0.1 to 0.9", "between 0.1 and 0.9", "< 0.5", "0.1 < p < 0.5",
        "0.18 = 0.82", "0.1 = 0.2", "0.82 (0.18)", "1/2 = 0.183", "P1 = 0.18, P2 = 0.82", "p=0.18 q=0.82",
        "0.18, P = 0.82", "0.18\n0.82", "P(w1|x) = 0.18 so P(w2|x) = 0.82", "maybe 0.18", "0.1..0.9",
        "18% or 82%", "0.82 (maybe = 0.18)", "0.82 I mean p = 0.18",
    ],
    "two ways": ["ln 2/3", "ln3/2", "1/2π", "1/√2π", "e^-1/2", "1/2sqrt(3)"],
    "power of ten": ["1.8 x 10-3"],
    "thousands": ["1,000"],
    "finite|zero|large": [
        "1/0", "ln(0)", "sqrt(-1)", "1e999", "exp(1000)", "1e200*1e200 - 1e200*1e200", "0^-1",
    ],
    "missing": ["1 2", "1.2.3", "1+", "*2", "1 234"],
    "bracket": ["(1+2", "1+2)"],
    "": [
        "Σ(0.1+0.2)", "0.8(3)", "0.18 (wrong)", "0.18 (upper bound)", "0.18 (squared)", "0.18 at most",
        "18% chance of being ill",
        "root 2", "18% of samples are not rejected", "0.18 (divided by 2)", "1 + 5 over 6 + 1",
        "", "inf", "nan", "not 0.18", "less than 0.5", "sin(2)", "x", "p != 0.5", "1:3", "3!",
        "?", "__import__('os')", "0.18 (negative)", "it is not about 0.5", "1·5", "2 (thousand)",
    ],
}
# fmt: on


@pytest.mark.parametrize(("text", "value"), [(t, value) for value, texts in SPELLINGS.items() for t in texts])
def test_spelling(text, value):
    reading = read(text, NUMBER)
    assert reading.values == pytest.approx((value,), rel=1e-9)
    assert read(reading.text, NUMBER).values == pytest.approx((value,), rel=1e-5)


@pytest.mark.parametrize(("text", "cause"), [(t, cause) for cause, texts in REFUSALS.items() for t in texts])
def test_refusal(text, cause):
    with pytest.raises(Unreadable, match=cause or "."):
        read(text, NUMBER)


@pytest.mark.parametrize(
    ("text", "echo"),
    [
        ("P = 0,183", "0.183"),
        ("log 2", "ln(2) = 0.693147"),
        ("1/2 ln 4", "1/2*ln(4) = 0.693147"),
        ("18.3 %", "18.3% = 0.183"),
        ("-0.0", "0"),
    ],
)
def test_echo_shows_how_it_was_understood(text, echo):
    assert read(text, NUMBER).text == echo


def test_a_probability_has_no_thousands():
    assert read("1,000", Form("number", probability=True)).values == (1,)


@pytest.mark.parametrize(
    "steps", ["g(x0) = -1.49 so", "z = 0.4,", "p(x|w1)P(w1) = 0.0128, p(x) = 0.07,", "det = 2\n"]
)
def test_a_step_that_is_no_probability_is_passed_over(steps):
    assert read(f"{steps} P = 0.183", Form("number", probability=True)).values == (0.183,)
    with pytest.raises(Unreadable):
        read(f"{steps} P = 0.183", NUMBER)


@pytest.mark.parametrize(
    ("text", "last"),
    [("1/2 = 0.51", 0.51), ("0.51 = 1/2", 0.5), ("e^-0.4 = 0.70", 0.7), ("0.8 = 5/6", 5 / 6)],
)
def test_a_chain_that_nearly_agrees_stands_for_its_last_value_alone(text, last):
    assert read(text, NUMBER).values == pytest.approx((last,))


def test_the_slack_of_a_chain_does_not_add_up_link_by_link():
    with pytest.raises(Unreadable, match="not equal"):
        read("100/100 = 101/100 = 102/100 = 103/100", NUMBER)

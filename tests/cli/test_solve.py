import json
import re
from pathlib import Path

import pytest
from lxml import html
from textbook import CASES
from typer.testing import CliRunner

from exgen import ExgenError, solve
from exgen.cli.app import app
from exgen.templates.exact_tex import about, exact
from exgen.templates.plain import plain_lines, plain_maths
from exgen.templates.solved import solved_blocks, solved_page

EXAMPLES = Path(__file__).parents[2] / "examples"
PAIR = {"means": [0, 1], "covariance": 1, "priors": ["1/2", "1/2"], "x": 0.5}
PLANE = PAIR | {"means": [[0, 0], [1, 1]], "covariance": [[1, 0], [0, 1]], "x": [0, 1]}


def run(*arguments):
    return CliRunner().invoke(app, ["solve", *map(str, arguments)], catch_exceptions=False).stdout


def strict_json(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_first_source_problem_in_words():
    text = run(EXAMPLES / "linear.toml")
    assert "g₁ − g₂ = −4 x₁ − 4 x₂ − 4 x₃ + 6 − ln 2" in text
    assert "x₁ + x₂ + x₃ < (6 − ln 2)/4 ≈ 1.326713" in text
    assert "MAP decision: ω₂, with P(ω₂ | x₀) ≈ 0.816550." in text
    assert "P(error) = 1 − P(correct) ≈ 0.038703." in text


def test_first_source_problem_as_json():
    figures, expected = strict_json(run(EXAMPLES / "linear.toml", "--json")), CASES["source_linear"].expected
    for name in ("posteriors", "map_class", "conditional_risks", "min_risk_action", "p_error", "bayes_risk"):
        assert figures[name] == pytest.approx(expected[name])
    boundary = expected["boundary_g1_minus_g2"]
    assert figures["boundaries"]["1-2"]["coefficients"] == pytest.approx(boundary["coefficients"])
    assert "map_regions" not in figures


def test_second_source_problem_is_as_its_comment_says():
    text = run(EXAMPLES / "costs.toml")
    assert "MAP decision: ω₂" in text
    assert "Least-risk action: ω₃" in text
    assert re.search(r"Decide ω₂ +2 +0 +6", text)


def test_json_stays_strict_far_out(tmp_path):
    path = tmp_path / "far.toml"
    path.write_text("means = [0, 1]\ncovariances = [1e-30, 2e-30]\npriors = [0.5, 0.5]\nx = 1e30")
    assert strict_json(run(path, "--json"))["posteriors"] == [0, 1]


def test_a_page_is_whole_and_self_contained(tmp_path):
    problem, out = tmp_path / "a&b.toml", tmp_path / "new" / "solution.html"
    problem.write_bytes((EXAMPLES / "costs.toml").read_bytes())
    assert strict_json(run(problem, "--out", out, "--json"))["min_risk_action"] == 3
    page = html.fromstring(out.read_text(encoding="utf-8"))
    assert page.findtext(".//title").endswith("a&b.toml")
    assert len(page.findall(".//figure")) == 3
    assert len(page.find_class("answer")) == 4
    assert all(link.startswith("data:") for _, _, link, _ in page.iterlinks())


def test_errors_name_the_file_and_field(tmp_path):
    path = tmp_path / "p.toml"
    path.write_text("means = [0, 1]\ncovariance = 1")
    with pytest.raises(ExgenError, match=re.escape(f"{path}: priors: missing")):
        run(path)
    with pytest.raises(ExgenError, match=r"must end in \.html"):
        run(path, "--out", path)


@pytest.mark.parametrize(
    ("given", "sentence"),
    [
        (PAIR, "It ties exactly with ω₂"),
        (PAIR | {"x": 1e6}, "too extreme to divide"),
        (PAIR | {"means": [1e20, "1e20 + 1"], "x": None}, "P(correct) ≈ 0.308538"),
        (PAIR | {"means": [0, 0]}, "equally likely everywhere"),
        (PAIR | {"reject_cost": 0}, "The decision is the same for every x: reject."),
        (PAIR | {"reject_cost": 2}, "Rejecting is never best."),
        (PAIR | {"covariance": None, "covariances": [1e-6, 1e6]}, "MAP decision: ω₂"),
        (PAIR | {"costs": [[0, 0], [0, 0]]}, "Bayes risk: R ≈ 0."),
        (PAIR | {"means": list(range(12)), "priors": ["1/12"] * 12, "reject_cost": 0.5}, "ω₁₂"),
        (PLANE | {"means": [[0, 0]] * 2, "priors": [0.4, 0.6]}, "ω₂ is likelier everywhere"),
        (PLANE | {"costs": [[0, 2], [1, 0]], "x": [1e6, 0]}, "ln((C₁₂ − C₂₂)/(C₂₁ − C₁₁)) ≈ 0.693147"),
        (PLANE | {"means": [[0, 0], ["sqrt(2)", 1]], "reject_cost": 0.1}, "x₁ + (√2/2) x₂ < 3√2/4"),
        (PLANE | {"covariance": [[1.23456789012345, 0.1], [0.1, 9.87654321098765]]}, "Σ⁻¹ ≈ [0.810665, "),
        (PLANE | {"means": [[0, 0], [2, 0], [0, 2]], "priors": ["1/3"] * 3}, "quasi-Monte Carlo"),
        ({"likelihoods": [0, 1], "priors": [0.5, 0.5]}, "MAP decision: ω₂"),
        (CASES["murphy_5_4_reject"].given, "Least-risk action: reject"),
        (CASES["johnson_wichern_three_class_costs"].given, "The costs overturn the MAP decision."),
        (CASES["dhs_example1_parabola"].given, "g₁ − g₂ = −(3/4) x₁² + (9/2) x₁ + 4 x₂ − 59/4 + ln 2"),
        (CASES["fukunaga_I_I"].given, "Δ² = (μ₁ − μ₂)ᵀΣ⁻¹(μ₁ − μ₂) = 6.5536"),
        (CASES["gutierrez_osuna_bayes_risk"].given, "1.267949 < x < 4.732051 ω₂"),
        (
            PAIR
            | {
                "means": [[0] * 9, [1] * 9],
                "covariance": [[int(i == j) for i in range(9)] for j in range(9)],
                "x": [0] * 9,
            },
            "P(correct) ≈ 0.066807",
        ),
    ],
)
def test_every_kind_of_problem_is_written_out(given, sentence):
    solution = solve(given)
    text = " ".join(" ".join(plain_lines(solved_blocks(solution, figures=False), 80)).split())
    assert sentence in text
    assert not re.search(r"[\\${}]|\b(nan|None)\b", text)
    assert not re.search(r"\bnan\b", solved_page(solution, "p").partition("<body>")[2])


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a + b}{2 c}", "(a + b)/(2c)"),
        (r"\frac{\ln 3}{2} - \ln \frac{3}{2}", "(ln 3)/2 − ln(3/2)"),
        (r"\frac{1}{\sqrt{a} (b + c)}", "1/(√(a)(b + c))"),
        (r"-\frac{3}{4}\,x_1^2", "−(3/4) x₁²"),
        (r"e^{-d/2} \lt 1.5 \times 10^{-12}", "e^(−d/2) < 1.5 × 10⁻¹²"),
        (r"\begin{pmatrix} 1 & -2 \\ -2 & 5 \end{pmatrix}", "[1, −2; −2, 5]"),
        (exact("-log(3)/2 - (1 - sqrt(2))/3"), "−½ ln 3 − (1 − √2)/3"),
        ("R " + about(0.43684412, 4e-5), "R = 0.43684 ± 0.00004"),
    ],
)
def test_maths_on_one_line_keeps_its_meaning(latex, text):
    assert plain_maths(latex) == text

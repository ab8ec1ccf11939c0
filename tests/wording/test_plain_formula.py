import pytest

from linreg.session.lessons import built_in
from linreg.wording.plain_formula import plain_formula


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"J = \frac{1}{2n} \sum_i (y_i - w x_i)^2", "J = (1/(2n)) Σᵢ (yᵢ − w xᵢ)²"),
        (r"\frac{a + b}{c}^{-1}", "((a + b)/c)⁻¹"),
        (r"$e^{k x} \text{ per half-life}$", "e^(k x) per half-life"),
    ],
)
def test_a_formula_reads_as_it_would_be_typeset(latex, text):
    assert plain_formula(latex) == text


@pytest.mark.parametrize("latex", [r"\sqrt{x - 1}", r"\frac{1}", "x^", "{" * 5000, "a \\"])
def test_a_formula_that_is_not_understood_stays_as_it_was_typed(latex):
    assert plain_formula(latex) == latex


def test_no_built_in_lesson_is_left_in_latex():
    assert [each.words.title for each in built_in() if "\\" in plain_formula(each.words.formula)] == []

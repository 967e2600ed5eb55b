import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailgroup.analysis.quantities.parsing import quantities, respelled


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("two hundred and five, twenty-one, a dozen", ["205", "21", "12"]),
        ("half a million or two million three hundred thousand", ["500000", "2300000"]),
        (
            "$3.5bn, £4m, 1.2M cars, 40 per cent",
            ["3500000000 dollar", "4000000 pound", "1200000", "40 percent"],
        ),
        (
            "Sept. 5th at 3 p.m., or 2024-03-05 15:00",
            ["September", "5", "15:00", "5", "March", "2024", "15:00"],
        ),
        ("more than 40, dozens, nearly 16km", ["over 40", "over 24", "about 16 km"]),
        ("up .5 percent, $5 million two years ago", ["0.5 percent", "5000000 dollar", "2 year"]),
        ("between two hundred and three hundred", ["200", "300"]),
        ("someone may attend", []),
        ("$890M, USD 890 million, $0.89bn", ["890000000 dollar"] * 3),
        ("Rs 2 crore or 20 million rupees", ["20000000 rupee"] * 2),
        ("50 basis points, 50bps, half a percentage point, 0.5 percentage points", ["0.5 point"] * 4),
        ("6.2%, 6.2 per cent, 6.2pc", ["6.2 percent"] * 3),
        (
            "two thirds say, a third of voters, down by a quarter",
            ["66.7 percent", "33.3 percent", "25 percent"],
        ),
        ("a third term, half of it, a quarter-point cut", ["3", "0.25 point"]),
    ],
)
def test_figures_are_read_by_value(text, keys):
    assert [quantity.key for quantity in quantities(text)] == keys


@pytest.mark.parametrize(
    ("text", "claim", "follows"),
    [
        ("47", "over 40", True),
        ("47", "over 50", False),
        ("47", "about 50", True),
        ("over 40", "40", False),
        ("10 miles", "16 km", True),
        ("10 miles", "10 km", False),
        ("12,345", "12,000", False),
    ],
)
def test_what_a_figure_supports(text, claim, follows):
    assert (next(quantities(claim)).key in next(quantities(text)).supports) == follows


@given(st.integers(0, 10**12))
def test_digit_grouping_does_not_change_a_value(number):
    assert [quantity.value for quantity in quantities(f"{number:,} or {number}")] == [number, number]


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [("It is 16 km long.", "It is 10 miles long."), ("It is 10 km long.", "It is 10 km long.")],
)
def test_only_an_equal_measure_is_respelled(hypothesis, expected):
    assert respelled("The tunnel runs for 10 miles.", hypothesis) == expected

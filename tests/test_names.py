"""Who and where matter: other names part facts and events, and other spellings do not."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_facts import partition, sets

import entailgroup
from entailgroup.analysis import names
from entailgroup.analysis.cleaning import cleaned
from entailgroup.analysis.parser import parse
from entailgroup.analysis.quantities.parsing import in_digits
from entailgroup.training.shipped import templates
from entailgroup.training.shipped.data import Data
from entailgroup.training.shipped.edits import Editor


def doc(text):
    return parse(cleaned([text], "en"))[0]


@pytest.mark.parametrize("style", [str, str.title, str.upper])
def test_names_are_found_in_any_letter_case(style):
    sentence = doc(style("Tellorin shuts factory in Porto after fire"))
    assert (names.actors(sentence), names.locations(sentence)) == (["tellorin"], ["porto"])


@pytest.mark.parametrize(
    ("text", "other", "agree"),
    [
        ("Lyon", "France", True),
        ("French", "France", True),
        ("Kyiv", "Kiev", True),
        ("Lyon", "Marseille", False),
    ],
)
def test_a_place_agrees_with_its_country_and_its_other_names(text, other, agree):
    [place] = names.locations(doc(f"Storm hits {other} homes"))
    assert (place in names.supported_participants(doc(f"Storm hits {text} homes"))) == agree


@pytest.mark.parametrize("scorer", ["fast", "default"])
@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Okafor broke the course record.", "Lindqvist broke the course record."),
        ("Hailstorm Ruins Vineyards In Tavrin", "Hailstorm Ruins Vineyards In Oskeld"),
        ("Council approves the harbour tunnel", "Council rejects the harbour tunnel"),
        ("The dam at Orsk burst in 2006.", "The dam at Orsk burst in 2013."),
        ("Will Tellorin close its Porto factory?", "Tellorin closes its Porto factory"),
    ],
)
def test_another_name_an_opposite_or_a_question_is_another_fact(scorer, text, other):
    assert len(entailgroup.cluster([text, other], scorer=scorer).groups("fact")) == 2
    assert entailgroup.score(text, other, scorer=scorer).label in ("neutral", "contradiction")


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Yusuf Karimov won the chess title.", "Yousuf Karimov has won the chess title."),
        ("France's parliament passed the budget.", "The French parliament passed the budget."),
        ("The European Central Bank held rates.", "The ECB held rates."),
    ],
)
def test_another_spelling_or_a_short_form_is_the_same_fact(text, other):
    assert len(entailgroup.cluster([text, other]).groups("fact")) == 1


def test_one_frame_with_other_firms_is_other_events():
    texts = [
        "Tellorin Cuts Full-Year Forecast As Orders Dry Up",
        "Weak orders force Tellorin to lower its outlook",
        "Baskero Cuts Full-Year Forecast As Orders Dry Up",
        "Baskero shares fall after forecast cut",
        "Undvik Cuts Full-Year Forecast As Orders Dry Up",
        "Otter cubs born at Tartu aquarium",
    ]
    assert partition(entailgroup.cluster(texts).labels()) == sets({0, 1}, {2, 3}, {4}, {5})


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("3万辆", "30000辆"),
        ("三万五千", "35000"),
        ("十二人", "12人"),
        ("1万2345人", "12345人"),
        ("一百零五", "105"),
        ("1.5亿", "150000000"),
        ("一家", "一家"),
    ],
)
def test_chinese_numerals(text, digits):
    assert in_digits(text) == digits


@given(st.integers(0, 50))
def test_a_template_feed_is_filled_in_and_repeatable(seed):
    lines = templates.feed(Data(Path()), seed, 1)
    assert lines == templates.feed(Data(Path()), seed, 1)
    assert not any(mark in line.text for line in lines for mark in "{}[]|")


def test_a_script_swaps_the_name_and_nothing_else():
    text = "Floods close schools in Passau"
    editor = Editor([text, "Snow falls on Oslo"], "en")
    swapped, (forward, backward, _) = editor.swapped(editor.docs[text])
    assert swapped.startswith("Floods close schools in ")
    assert ("Passau" not in swapped, forward, backward) == (True, 0, 0)

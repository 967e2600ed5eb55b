"""Telling languages apart, and analysing text that no parser reads."""

import random
from pathlib import Path

import pytest

from entailgroup import EntailgroupError
from entailgroup.analysis import stances, terms, words
from entailgroup.analysis.languages.detection import choose_language
from entailgroup.analysis.parser import parse
from entailgroup.features.evidence import EVIDENCE
from entailgroup.features.pairs import views_of
from entailgroup.features.papers.pakray import PAKRAY
from entailgroup.grouping import profiles

NEWS = (Path(__file__).parents[1] / "corpora" / "news.txt").read_text(encoding="utf-8").splitlines()
PORTUGUESE = [f"A prefeitura fechou {count} escolas por causa da chuva forte." for count in range(2, 202)]
HINDI = "तेज हवा के कारण पुल बंद कर दिया गया।"
TAMIL = "பலத்த காற்றால் பாலம் மூடப்பட்டது."


def doc(text, language):
    return parse([text], language)[0]


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        (NEWS, "en"),
        (PORTUGUESE, "pt"),
        (["O gato dorme.", "O gato não dorme."], "pt"),
        ([HINDI], "hi"),
        ([TAMIL], "ta"),
        (["Die Brücke wurde wegen des Sturms gesperrt."], "de"),
        ([*NEWS, HINDI, TAMIL, *PORTUGUESE[:5]], "en"),
        ([*NEWS[:5], PORTUGUESE[0]], "en"),
        ([*PORTUGUESE, *NEWS[:5]], "pt"),
        ([*NEWS, *PORTUGUESE], "mul"),
        ([NEWS[0], HINDI], "mul"),
        (["João Gonçalves visits São José dos Campos", "João Gonçalves is in São José dos Campos"], "en"),
        (["Juan de la Cruz Meets Maria dos Santos", "Juan de la Cruz Meets Pedro"], "en"),
        (["nil", "N/A", "17", "?", "\x00\ud800"], "en"),
    ],
)
def test_detection(texts, language):
    assert choose_language(texts, None) == language


def test_detection_ignores_the_order_at_the_edge_of_mixed():
    texts = [f"{line} ({copy})" for copy in range(5) for line in NEWS] + PORTUGUESE[:187]
    shuffles = (random.Random(seed).sample(texts, len(texts)) for seed in range(8))
    assert len({choose_language(shuffled, None) for shuffled in shuffles}) == 1


@pytest.mark.parametrize(
    ("asked", "code"),
    [("pt-BR", "pt"), ("PT", "pt"), ("Portuguese", "pt"), ("en_GB", "en"), ("he", "he"), ("mixed", "mul")],
)
def test_a_language_can_be_asked_for(asked, code):
    assert choose_language([HINDI], asked) == code


@pytest.mark.parametrize("asked", ["elvish", "", "zz", "-"])
def test_an_unknown_language_is_refused(asked):
    with pytest.raises(EntailgroupError, match="Unknown language"):
        choose_language([], asked)


def test_words_keep_their_vowel_signs_and_lose_the_danda():
    assert words.words(doc("पुल बंद है।सड़क खुली है|", "hi")) == ["पुल", "बंद", "है", "सड़क", "खुली", "है"]
    assert words.words(doc(TAMIL, "ta")) == TAMIL.removesuffix(".").split()


def test_stems_and_stop_words_are_the_language_s_own():
    assert words.stems(doc("as escolas fecharam", "pt")) == words.stems(doc("a escola fechou", "pt"))


@pytest.mark.parametrize(
    ("text", "language", "keys"),
    [
        ("2,5 milhões, 1.200 e 1.200,75", "pt", ["2500000", "1200", "1200.75"]),
        ("mais de vinte e cinco mil no sábado", "pt", ["over 25000", "Saturday"]),
        ("R$ 0,125 ou 7,5 por cento", "pt", ["0.125 real", "7.5 percent"]),
        ("४० से अधिक, 1,50,000 रुपये और तीन करोड़", "hi", ["over 40", "150000 rupee", "30000000"]),
        ("௨௫ வீடுகள், ரூ.3 கோடி", "ta", ["25", "30000000 rupee"]),
        ("12 000 habitants", "fr", ["12000"]),
    ],
)
def test_figures_are_read_by_value(text, language, keys):
    assert [figure.key for figure in terms.figures_in(doc(text, language))] == keys


@pytest.mark.parametrize(
    ("text", "language", "count"),
    [
        ("A ponte não abriu.", "pt", 1),
        ("A ponte abriu no verão.", "pt", 0),
        ("A ponte do bairro abriu no verão.", "mul", 0),
        ("The bridge didn't open.", "mul", 1),
        ("पुल नहीं खुला।", "hi", 1),
        ("பாலம் திறக்கப்படவில்லை.", "ta", 1),
    ],
)
def test_negators(text, language, count):
    assert len(stances.negators(doc(text, language))) == count


def test_english_wordnet_is_not_asked_about_other_languages():
    assert words.related_words(sentence := doc("time come sale", "pt")) == words.lemmas(sentence)
    assert stances.opposites(sentence) == []


@pytest.mark.parametrize("language", ["pt", "ta", "sw", "ja", "mul"])
@pytest.mark.parametrize("text", ["", " ", "?", "9" * 400, " a\n\tb  ", "橋は閉鎖された。", HINDI])
def test_every_view_works_unparsed(text, language):
    assert (sentence := doc(text, language)).text == text
    for view in [*views_of([*PAKRAY, *EVIDENCE]), *profiles.SENTENCES.views]:
        assert all(isinstance(key, str) for key in view(sentence))

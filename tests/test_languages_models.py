"""Grouping and scoring in other languages, with the real models."""

import json

import numpy as np
import pytest

import entailgroup
from entailgroup.neural import load_embedder
from entailgroup.scoring.model import shipped

SCORERS = ["fast", pytest.param("default", marks=pytest.mark.large)]
# A claim, its paraphrase and its denial; two rival figures; and something else.
NEWS = {
    "pt": [
        "O tribunal suspendeu a construção da barragem.",
        "A construção da barragem foi suspensa pelo tribunal.",
        "O tribunal não suspendeu a construção da barragem.",
        "O incêndio destruiu 35 lojas no mercado central.",
        "O incêndio destruiu 60 lojas no mercado central.",
        "A cantora lançou um disco de samba.",
    ],
    "hi": [
        "अदालत ने बांध के निर्माण पर रोक लगाई।",
        "बांध के निर्माण पर अदालत ने रोक लगा दी है।",
        "अदालत ने बांध के निर्माण पर रोक नहीं लगाई।",
        "मुख्य बाजार में आग से 35 दुकानें जल गईं।",
        "मुख्य बाजार में आग से ६० दुकानें जल गईं।",
        "गायिका का नया एल्बम जारी हुआ।",
    ],
    "ta": [
        "அணை கட்டுவதற்கு நீதிமன்றம் தடை விதித்தது.",
        "நீதிமன்றம் அணை கட்ட தடை விதித்துள்ளது.",
        "அணை கட்டுவதற்கு நீதிமன்றம் தடை விதிக்கவில்லை.",
        "மத்திய சந்தையில் தீயால் 35 கடைகள் நாசமாகின.",
        "மத்திய சந்தையில் தீயால் 60 கடைகள் நாசமாகின.",
        "பாடகி புதிய பாடலை வெளியிட்டார்.",
    ],
}


def members(run, level):
    return sorted(sorted(group.members) for group in run.groups(level))


@pytest.mark.parametrize("scorer", SCORERS)
@pytest.mark.parametrize("language", NEWS)
def test_denials_and_rival_figures_conflict_inside_their_events(language, scorer):
    run = entailgroup.cluster(NEWS[language], scorer=scorer)
    assert run.settings.language == language
    assert members(run, "fact") == [[0, 1], [2], [3], [4], [5]]
    assert members(run, "event") == [[0, 1, 2], [3, 4], [5]]
    conflicts = sorted(sorted([conflict.first, conflict.second]) for conflict in run.conflicts)
    assert conflicts in ([[0, 2], [3, 4]], [[1, 2], [3, 4]])


@pytest.mark.parametrize("scorer", SCORERS)
@pytest.mark.parametrize("language", NEWS)
def test_one_pair_is_scored_in_its_language(language, scorer):
    claim, paraphrase, denial, *_, other = NEWS[language]
    same, denied, unrelated = (
        entailgroup.score(claim, text, scorer=scorer, explain=True) for text in (paraphrase, denial, other)
    )
    assert max(same.forward, same.backward) > 0.5
    assert (denied.label, unrelated.label) == ("contradiction", "neutral")


@pytest.mark.large
def test_a_mixed_file_joins_translations():
    texts = [NEWS["pt"][0], "The court suspended the construction of the dam.", NEWS["hi"][5], NEWS["ta"][3]]
    run = entailgroup.cluster(texts)
    assert run.settings.language == "mul"
    assert "en_core_web_sm" not in run.models
    assert members(run, "fact") == [[0, 1], [2], [3]]


def test_a_run_remembers_its_language(command, tmp_path):
    (tmp_path / "news.txt").write_text("\n".join(NEWS["pt"]), encoding="utf-8")
    assert command("cluster", "news.txt", "--scorer", "fast", "--language", "pt-BR")[0] == 0
    assert json.loads((tmp_path / "news.groups/run.json").read_bytes())["settings"]["language"] == "pt"


@pytest.mark.parametrize("options", [{"paper": True}, {"scorer": "pakray"}])
def test_the_classic_scorer_refuses_other_languages(options):
    with pytest.raises(entailgroup.EntailgroupError, match="English only"):
        entailgroup.cluster(NEWS["hi"], **options)


def test_the_models_share_one_embedder_and_it_tells_tamil_sentences_apart():
    [name] = {shipped(f"multilingual-{job}").card.embedder for job in ("fast", "default", "linker")}
    embedder = load_embedder(name)
    vectors = embedder.embed([*NEWS["ta"], *NEWS["pt"]])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > 0.5 > 0.2 > vectors[0] @ vectors[5]
    assert (embedder.embed(NEWS["ta"][:1]) == vectors[:1]).all()

"""Score pairs on their own, outside a corpus, and explain the scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from entailgroup.analysis.corpus import parse
from entailgroup.analysis.distinct import distinct
from entailgroup.analysis.languages import choose_language
from entailgroup.errors import EntailgroupError
from entailgroup.features.pairs import Pairs, feature_table
from entailgroup.features.pakray import PAKRAY
from entailgroup.parallel import Workers
from entailgroup.reading import check_text
from entailgroup.scoring.scorers import Scorer
from entailgroup.scoring.scores import Scores
from entailgroup.settings import Settings


@dataclass(frozen=True)
class PairScore:
    label: str  # paraphrase, entailment, contradiction or neutral
    forward: float  # The probability that the text entails the hypothesis.
    backward: float
    contradiction: float
    similarity: float | None
    features: dict[str, float] | None = None
    matched: dict[str, list[str]] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


def score(
    text: str,
    hypothesis: str,
    *,
    scorer: str = Settings.scorer,
    language: str | None = None,
    explain: bool = False,
    progress: bool = False,
) -> PairScore:
    """Does the text entail the hypothesis? `explain` adds the 31 features and what they matched."""
    [result] = score_pairs(
        [text], [hypothesis], scorer=scorer, language=language, explain=explain, progress=progress
    )
    return replace(result, matched=_matched(text, hypothesis, scorer)) if explain else result


def score_pairs(
    texts: Sequence[str],
    hypotheses: Sequence[str],
    *,
    scorer: str = Settings.scorer,
    language: str | None = None,
    explain: bool = False,
    jobs: int = -1,
    progress: bool = False,
) -> list[PairScore]:
    """Score each text against the hypothesis beside it."""
    _check(texts, hypotheses)
    workers, chosen = (
        Workers(jobs, progress),
        Scorer.load(scorer, progress, choose_language([*texts, *hypotheses], language)),
    )
    sentences, places = distinct([*texts, *hypotheses])
    first, second = np.split(places, 2)
    corpus = chosen.analyse(sentences, [], workers)
    scores = chosen.score_in_full(corpus, first, second, workers)
    labels = _labels(scores, chosen.thresholds)
    values = _rounded(np.c_[scores.entails, scores.contradiction, scores.similarity])
    results = [PairScore(label, *row) for label, row in zip(labels, values, strict=True)]
    if not explain:
        return results
    names = [feature.name for feature in PAKRAY]
    table = _rounded(feature_table(PAKRAY, Pairs(corpus, first, second)).T)
    return [
        replace(result, features=dict(zip(names, row, strict=True)))
        for result, row in zip(results, table, strict=True)
    ]


def _check(texts: Sequence[str], hypotheses: Sequence[str]) -> None:
    if isinstance(texts, str) or isinstance(hypotheses, str) or not 0 < len(texts) == len(hypotheses):
        raise EntailgroupError("Pass two lists of one length: the texts, and a hypothesis for each.")
    for side, sentences in [("text", texts), ("hypothesis", hypotheses)]:
        for number, sentence in enumerate(sentences, 1):
            check_text(sentence, where := f"The {side} of pair {number}")
            if not sentence.strip():
                raise EntailgroupError(f"{where} is empty; give two sentences.")


def _labels(scores: Scores, thresholds: dict[str, float]) -> list[str]:
    forward, backward = scores.entails.T
    entails = forward >= thresholds["pair"]
    cases = {
        "paraphrase": entails & (backward >= max(thresholds["pair"], thresholds["edge"])),
        "entailment": entails,
        "contradiction": scores.contradiction >= thresholds.get("pair_conflict", 1),
    }
    return np.select(list(cases.values()), list(cases), "neutral").tolist()


def _rounded(table: np.ndarray) -> list[list[Any]]:
    return np.where(np.isnan(table), np.array(None), table.astype(float).round(4)).tolist()


def _matched(text: str, hypothesis: str, scorer: str) -> dict[str, list[str]]:
    """For each feature, the keys of the hypothesis that the text offers too."""
    sentences, places = distinct([text, hypothesis])
    docs = parse(Scorer.load(scorer).prepare(sentences))
    matched = {}
    for feature in PAKRAY:
        offered = set(feature.offered(docs[places[0]]))
        matched[feature.name] = [
            key for key in dict.fromkeys(feature.wanted(docs[places[1]])) if key in offered
        ]
    return matched

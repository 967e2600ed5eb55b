"""Score pairs on their own, outside a corpus, and explain the scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

import numpy as np

from entailgroup.analysis.languages.detection import choose_language
from entailgroup.analysis.parser import parse
from entailgroup.analysis.sentences import distinct
from entailgroup.errors import EntailgroupError
from entailgroup.features.pairs import Feature, Pairs, feature_table
from entailgroup.features.papers.pakray import PAKRAY
from entailgroup.parallel import Workers
from entailgroup.reading import check_text
from entailgroup.scoring.cascade import Scorer
from entailgroup.scoring.inputs import analysed_pairs, analyser_for
from entailgroup.scoring.scorers import load_scorer
from entailgroup.scoring.scores import Scores
from entailgroup.scoring.trained import TrainedScorer
from entailgroup.settings import SCORERS, Settings


@dataclass(frozen=True)
class PairScore:
    """What a scorer has no way to tell is None, or for the label ""."""

    label: str  # paraphrase, entailment, contradiction or neutral, or one of a trained model's.
    forward: float | None  # The probability that the text entails the hypothesis.
    backward: float | None
    contradiction: float
    similarity: float | None  # The embeddings' cosine, or a trained model's grade.
    probabilities: dict[str, float] | None = None  # Of each of a trained model's labels.
    features: dict[str, float] | None = None
    matched: dict[str, list[str]] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value not in (None, "")}


def score(
    text: str,
    hypothesis: str,
    *,
    scorer: str | PathLike[str] = Settings.scorer,
    language: str | None = None,
    positive: Sequence[str] | None = None,
    nli_model: str | None = None,
    explain: bool = False,
    jobs: int = -1,
    progress: bool = False,
    scheduler: str | None = None,
    device: str = "cpu",
) -> PairScore:
    """Say whether the text entails the hypothesis.

    Args:
        text: What is given.
        hypothesis: What may follow from it.
        scorer, language, positive, nli_model: The model, as for `cluster`.
        explain: Add the features, and what they matched.
        jobs, progress, scheduler, device: Where and how it runs, as for `cluster`.
    """
    workers = Workers(jobs, progress, scheduler, device)
    chosen = _load([text], [hypothesis], str(scorer), language, positive, nli_model, workers)
    [result] = _score(chosen, [text], [hypothesis], explain, workers)
    return replace(result, matched=_matched(text, hypothesis, chosen, workers)) if explain else result


def score_pairs(
    texts: Sequence[str],
    hypotheses: Sequence[str],
    *,
    scorer: str | PathLike[str] = Settings.scorer,
    language: str | None = None,
    positive: Sequence[str] | None = None,
    nli_model: str | None = None,
    explain: bool = False,
    jobs: int = -1,
    progress: bool = False,
    scheduler: str | None = None,
    device: str = "cpu",
) -> list[PairScore]:
    """Score each text against the hypothesis beside it. The options are those of `score`."""
    workers = Workers(jobs, progress, scheduler, device)
    chosen = _load(texts, hypotheses, str(scorer), language, positive, nli_model, workers)
    return _score(chosen, texts, hypotheses, explain, workers)


def _load(
    texts: Sequence[str],
    hypotheses: Sequence[str],
    name: str,
    language: str | None,
    positive: Sequence[str] | None,
    nli_model: str | None,
    workers: Workers,
) -> Scorer:
    """A trained model knows its language better than a guess from one short pair does."""
    check_pairs(texts, hypotheses)
    if language or name in SCORERS:
        language = choose_language([*texts, *hypotheses], language)
    options = {"scorer": name, "language": language, "positive": positive, "nli_model": nli_model}
    return load_scorer(Settings.choose(options), workers)


def _score(
    scorer: Scorer, texts: Sequence[str], hypotheses: Sequence[str], explain: bool, workers: Workers
) -> list[PairScore]:
    pairs = analysed_pairs(analyser_for(scorer.card, scorer.language, workers), texts, hypotheses, workers)
    if isinstance(scorer, TrainedScorer):
        results = _in_own_labels(scorer, pairs, workers)
    else:
        scores = scorer.score_in_full(pairs, workers)
        values = _rounded(np.c_[scores.entails, scores.contradiction, scores.similarity])
        results = [
            PairScore(label, *row)
            for label, row in zip(_labels(scores, scorer.thresholds), values, strict=True)
        ]
    if not explain:
        return results
    names, table = [feature.name for feature in _explained(scorer)], feature_table(_explained(scorer), pairs)
    return [
        replace(result, features=dict(zip(names, row, strict=True)))
        for result, row in zip(results, _rounded(table.T), strict=True)
    ]


def _in_own_labels(scorer: TrainedScorer, pairs: Pairs, workers: Workers) -> list[PairScore]:
    card, outputs = scorer.card, scorer.outputs(pairs, workers)
    (entails, contradicts), forward = scorer.relations(outputs), outputs[:, 0]
    values = np.c_[
        entails if scorer.makes_edges else entails * np.nan, contradicts[:, 0], card.grades_of(forward)
    ]
    return [
        replace(PairScore(label, *row), probabilities=dict(zip(card.labels, shares, strict=False)) or None)
        for label, row, shares in zip(
            card.labels_of(forward), _rounded(values), _rounded(forward), strict=True
        )
    ]


def _explained(scorer: Scorer) -> list[Feature]:
    """A trained model's own features. Of a shipped scorer's, the classic 31 if it has them."""
    features = scorer.card.resolved
    return list(PAKRAY) if not scorer.card.recipe and set(PAKRAY) <= set(features) else features


def check_pairs(texts: Sequence[str], hypotheses: Sequence[str]) -> None:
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


def _matched(text: str, hypothesis: str, scorer: Scorer, workers: Workers) -> dict[str, list[str]]:
    """For each feature, the keys of the hypothesis that the text offers too."""
    sentences, indices = distinct(
        analyser_for(scorer.card, scorer.language, workers).claims([text, hypothesis])
    )
    docs = parse(sentences, scorer.language)
    matched = {}
    for feature in _explained(scorer):
        offered = set(feature.offered(docs[indices[0]]))
        matched[feature.name] = [
            key for key in dict.fromkeys(feature.wanted(docs[indices[1]])) if key in offered
        ]
    return matched

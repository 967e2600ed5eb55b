"""Where scores come from: a scorer by its name, or a table that the user brings."""

from collections.abc import Sequence
from threading import Thread

import numpy as np

from entailgroup.analysis.corpus import Corpus
from entailgroup.analysis.languages.detection import model_name
from entailgroup.errors import EntailgroupError
from entailgroup.features.evidence import similarity
from entailgroup.features.pairs import Pairs
from entailgroup.neural import CrossEncoder
from entailgroup.parallel import ALL_CORES, Workers
from entailgroup.reading.edges import GivenEdge
from entailgroup.scoring.cascade import Scorer
from entailgroup.scoring.inputs import cross_encoder_for
from entailgroup.scoring.model import shipped
from entailgroup.scoring.scores import Scores
from entailgroup.scoring.trained import TrainedScorer
from entailgroup.settings import SCORERS, Settings

ANY_NLI = "any-nli"  # The model that judges a cross-encoder by its three logits alone.


def load_scorer(settings: Settings, workers: Workers = ALL_CORES) -> Scorer:
    """With no language set, a shipped scorer is English, and a trained one has its own."""
    name, language = settings.scorer, settings.language or "en"
    if name not in SCORERS:
        return TrainedScorer.from_file(name, workers, settings.language, settings.positive)
    if settings.positive:
        raise EntailgroupError("--positive is for a model from `train`; name one with --scorer.")
    card = (model := shipped(model_name(ANY_NLI if settings.nli_model else name, language))).card
    reader = (
        CrossEncoder.load(settings.nli_model, workers, torch=True)
        if settings.nli_model
        else cross_encoder_for(card, workers)
    )
    if reader and not workers.scheduler and workers.count > 1:  # It loads while the parser does.
        Thread(target=reader.runtime.warm_up).start()
    quick, careful = (shipped(model_name("fast", language)), model) if reader else (model, None)
    return Scorer(name, language, card.thresholds, quick, careful, reader)


def given_scores(edges: Sequence[GivenEdge], corpus: Corpus, of_item: np.ndarray) -> Scores:
    """From pairs that were scored elsewhere."""
    source, target, score, contradicts = map(np.array, zip(*edges, strict=True))
    source, target = of_item[source], of_item[target]
    ends, pair = np.unique(np.sort(np.c_[source, target], axis=1), axis=0, return_inverse=True)
    table = np.zeros((2, len(ends), 2), np.float32)
    np.maximum.at(table, (contradicts * 1, pair, (source > target) * 1), score)
    first, second = ends.T
    close = similarity(Pairs(corpus, first, second))
    scores = Scores(
        first, second, close, table[0], np.maximum(table[1], table[1, :, ::-1]), np.zeros(ends.shape, bool)
    )
    return scores[(first != second) & (corpus.reach.allows(first, second) if corpus.reach else True)]

"""Load a scorer by name. Everything is fetched here, so a missing model stops the work before it starts."""

from entailgroup.analysis import parser
from entailgroup.analysis.languages import model_name
from entailgroup.errors import EntailgroupError
from entailgroup.neural import CrossEncoder, load_embedder
from entailgroup.parallel import ALL_CORES, Workers
from entailgroup.scoring.cascade import Scorer
from entailgroup.scoring.model import shipped
from entailgroup.scoring.trained import TrainedScorer
from entailgroup.settings import SCORERS, Settings

ANY_NLI = "any-nli"  # The model that judges a cross-encoder by its three logits alone.


def load_scorer(settings: Settings, workers: Workers = ALL_CORES, reads: bool = True) -> Scorer:
    """With no language set, a shipped scorer is English, and a trained one has its own.

    One that `reads` nothing, as in regrouping, does without its cross-encoder.
    """
    name, language = settings.scorer, settings.language or "en"
    if name not in SCORERS:
        return TrainedScorer.from_file(name, workers, settings.language, settings.positive)
    if settings.positive:
        raise EntailgroupError("--positive is for a model from `train`; name one with --scorer.")
    card = (model := shipped(model_name(ANY_NLI if settings.nli_model else name, language))).card
    parser.fetch(language)
    reader = reads and (settings.nli_model or card.cross_encoder)
    cross_encoder = CrossEncoder.load(reader, workers, torch=bool(settings.nli_model)) if reader else None
    embedder = load_embedder(card.embedder, workers) if card.embedder else None
    quick, careful = (shipped(model_name("fast", language)), model) if reader else (model, None)
    return Scorer(name, language, card.thresholds, quick, careful, embedder, cross_encoder)

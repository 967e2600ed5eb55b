"""The main job."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from entailgroup.checkpoints import Checkpoints
from entailgroup.parallel import Workers
from entailgroup.reading import Items
from entailgroup.reading.edges import read_edges
from entailgroup.run import Run
from entailgroup.scoring.given import given_scores
from entailgroup.scoring.scores import Scores
from entailgroup.screening import candidates
from entailgroup.settings import Settings
from entailgroup.stages import Stages


def cluster(
    texts: Iterable[str] | Items,
    *,
    jobs: int = -1,
    progress: bool = False,
    scheduler: str | None = None,
    device: str = "cpu",
    checkpoints: Path | None = None,
    **options: Any,
) -> Run:
    """Group the texts into facts, events and topics. The options are the fields of `Settings`.

    With a `checkpoints` folder, a run that was killed goes on from its last finished stage.
    """
    items = texts if isinstance(texts, Items) else Items.from_texts(texts)
    settings, saved = Settings.choose(**options), Checkpoints(checkpoints)
    given = read_edges(Path(settings.edges), items.ids) if settings.edges else None
    stages = Stages.load(settings, items, Workers(jobs, progress, scheduler, device))

    analysed = stages.analyse(items, items, saved.load("analysis"))
    saved.store("analysis", analysed.arrays)
    if given:
        scores = given_scores(given, analysed.corpus, analysed.places)
        return stages.group(analysed, scores, 2 * len(scores))

    blocks = stages.pick_candidates(analysed.corpus)
    name = saved.name("scores", analysed.arrays["key"], settings, stages.revisions, analysed.corpus.timeline)
    scores = Scores(**arrays) if (arrays := saved.load(name)) else stages.score(analysed.corpus, blocks)
    saved.store(name, vars(scores))
    return stages.group(analysed, scores, candidates.count_ordered(blocks))

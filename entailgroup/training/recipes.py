"""Our own recipes, and the published systems."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from entailgroup.analysis.languages.detection import model_name
from entailgroup.errors import EntailgroupError
from entailgroup.features.evidence import EDIT_DISTANCE, SURFACE
from entailgroup.features.pairs import Feature
from entailgroup.features.papers.asapp import ASAPP
from entailgroup.features.papers.bhole import BHOLE
from entailgroup.features.papers.kec import KEC
from entailgroup.features.papers.malakasiotis import DEPENDENCIES, INIT, INIT_WN
from entailgroup.features.papers.pakray import PAKRAY
from entailgroup.scoring.model import Card, shipped
from entailgroup.settings import check_choice
from entailgroup.training import steps
from entailgroup.training.steps import Learner, after, best_of, boosted, gaussian_process, mean, vote

# For a trained model's probabilities. The screen is only a line, so its doubts reach further than `fast`'s.
THRESHOLDS = {"edge": 0.5, "fact": 0.5, "pair_conflict": 0.5, "conflict": 0.75}
GATE = {"unlikely": 0.08, "sure": 0.97, "unlikely_conflict": 0.2}

LINEAR = after(steps.standardised, partial(steps.linear, penalty=3))
SVM = after(steps.standardised, steps.svm)
KERNEL_SVM = after(steps.kernel, steps.svm)
KERNEL_LINEAR = after(steps.kernel, partial(steps.linear, penalty=0.1))
BLEND = mean(
    after(steps.standardised, partial(steps.linear, penalty=100)), after(steps.without_states, boosted)
)


@dataclass(frozen=True)
class Recipe:
    features: Sequence[Feature]
    classifier: Learner
    regressor: Learner = LINEAR
    parsed: bool = False  # It needs the English parser.
    builds_on: str | None = None  # A shipped scorer, whose features and neural models it takes as well.

    def card(self, name: str, language: str) -> Card:
        """What the recipe reads in this language."""
        if self.parsed and language != "en":
            raise EntailgroupError(
                f"The recipe {name} needs English, and these pairs are in {language!r}; "
                "choose another --recipe, or pass --language en."
            )
        base = shipped(model_name(self.builds_on, language)).card if self.builds_on else Card([], [], {}, [])
        return Card(
            [*base.features, *(feature.name for feature in self.features)],
            labels=[],
            thresholds=THRESHOLDS | (GATE if base.cross_encoder else {}),
            sources=[],
            both_ways=base.both_ways,
            embedder=base.embedder,
            cross_encoder=base.cross_encoder,
            recipe=name,
            language=language,
        )


RECIPES = {
    "default": Recipe(SURFACE, BLEND, BLEND, builds_on="default"),
    "fast": Recipe(SURFACE, BLEND, BLEND, builds_on="fast"),
    "accurate": Recipe(SURFACE, BLEND, BLEND, builds_on="accurate"),
    "edit-distance": Recipe([EDIT_DISTANCE], LINEAR),
    "pakray": Recipe(PAKRAY, SVM, parsed=True),
    "malakasiotis-init": Recipe(INIT, LINEAR, parsed=True),
    "malakasiotis-wn": Recipe(INIT_WN, LINEAR, parsed=True),
    "malakasiotis": Recipe(INIT_WN + DEPENDENCIES, LINEAR, parsed=True),
    "asapp-1": Recipe(ASAPP, vote(LINEAR, KERNEL_LINEAR, boosted), boosted),
    "asapp-2": Recipe(
        ASAPP,
        vote(LINEAR, KERNEL_LINEAR, boosted, SVM, KERNEL_SVM),
        best_of(LINEAR, boosted, gaussian_process),
    ),
    "asapp-3": Recipe(ASAPP, after(steps.selected, LINEAR), gaussian_process),
    "kec": Recipe(KEC, LINEAR),
    "kec-svm": Recipe(KEC, SVM),
    "bhole": Recipe(BHOLE, SVM),
}
RECIPES["asapp"] = RECIPES["asapp-2"]  # The paper's most accurate run.


def find_recipe(name: str) -> Recipe:
    check_choice("recipe", name, tuple(RECIPES))
    return RECIPES[name]

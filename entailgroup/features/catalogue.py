"""Every feature, by the name that a model's card knows it by."""

from entailgroup.features.alignment import ALIGNMENT
from entailgroup.features.evidence import EVIDENCE, SURFACE
from entailgroup.features.papers.asapp import ASAPP
from entailgroup.features.papers.bhole import BHOLE
from entailgroup.features.papers.kec import KEC
from entailgroup.features.papers.malakasiotis import DEPENDENCIES, INIT, INIT_WN
from entailgroup.features.papers.pakray import PAKRAY

# Raise it when a name's meaning changes, or a model may name something new. Older models must still work.
FEATURE_VERSION = 2
CATALOGUE = {
    feature.name: feature
    for features in (PAKRAY, EVIDENCE, ALIGNMENT, SURFACE, INIT, INIT_WN, DEPENDENCIES, ASAPP, KEC, BHOLE)
    for feature in features
}

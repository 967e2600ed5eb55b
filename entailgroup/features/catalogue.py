"""Every feature that a model's card may name: the shipped scorers' and the recipes'."""

from entailgroup.features.asapp import ASAPP
from entailgroup.features.bhole import BHOLE
from entailgroup.features.kec import KEC
from entailgroup.features.library import LIBRARY
from entailgroup.features.malakasiotis import DEPENDENCIES, INIT, INIT_WN
from entailgroup.features.surface import SURFACE

CATALOGUE = LIBRARY | {
    feature.name: feature for feature in (*INIT, *INIT_WN, *DEPENDENCIES, *ASAPP, *KEC, *BHOLE, *SURFACE)
}

"""Scores against gold groups, gold edges and gold pair labels."""

from entailgroup.evaluation.comparison import Evaluation, evaluate, gold_labels
from entailgroup.evaluation.disputes import DisputeScores, score_disputes
from entailgroup.evaluation.edges import EdgeScores, score_edges
from entailgroup.evaluation.groups import GroupScores, score_groups
from entailgroup.evaluation.labels import LabelScores, check_labels, evaluate_labels

__all__ = [
    "DisputeScores",
    "EdgeScores",
    "Evaluation",
    "GroupScores",
    "LabelScores",
    "check_labels",
    "evaluate",
    "evaluate_labels",
    "gold_labels",
    "score_disputes",
    "score_edges",
    "score_groups",
]

"""A linear SVM with calibrated probabilities."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from entailgroup.scoring.model import Card
from entailgroup.training.export import Graph


@dataclass(frozen=True)
class CalibratedSVM:
    weights: np.ndarray
    bias: float
    ceiling: np.ndarray  # Distances grow with length; past what training saw, a line would say anything.
    out_of_fold: np.ndarray  # Each training row's probability, from a fit that did not see it.

    @classmethod
    def fit(cls, rows: np.ndarray, entails: np.ndarray, texts: np.ndarray, folds: int = 5) -> Self:
        """Platt scaling on out-of-fold margins. Rows that share a text share a fold."""
        # "Nothing to compare" is -1 but no worse than a mismatch, so it gets a weight of its own.
        inputs = np.c_[rows, np.minimum(rows, 0)]
        svm = make_pipeline(StandardScaler(), LinearSVC(C=0.1, random_state=0))
        margins = cross_val_predict(
            svm, inputs, entails, groups=texts, cv=GroupKFold(folds), method="decision_function"
        )[:, None]
        platt = LogisticRegression().fit(margins, entails)
        scaler, line = svm.fit(inputs, entails)
        weights = line.coef_[0] / scaler.scale_
        slope, offset = platt.coef_.item(), platt.intercept_.item()
        bias = slope * (line.intercept_.item() - weights @ scaler.mean_) + offset
        return cls(slope * weights, bias, rows.max(axis=0), platt.predict_proba(margins)[:, 1])

    def export(self, card: Card) -> bytes:
        graph = Graph()
        bounded = graph.add("Min", "features", self.ceiling)
        inputs = graph.add("Concat", bounded, graph.add("Min", bounded, np.zeros(1)), axis=1)
        graph.add("Sigmoid", graph.add("Gemm", inputs, self.weights[:, None], np.array([self.bias])))
        return graph.finish(card)

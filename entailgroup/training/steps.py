"""What a recipe's learner is made of. Each step fits with scikit-learn and adds what it learnt to a graph."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression, Ridge, RidgeCV
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import KFold
from sklearn.svm import LinearSVC

from entailgroup.scoring.model import Card, Model
from entailgroup.training.learners import TREES, Graph, Trees
from entailgroup.training.selection import select

LANDMARKS = 400
INNER_FOLDS = 4


@dataclass(frozen=True)
class Flow:
    """A value in the graph, what it holds for the training pairs, and the answers to learn."""

    graph: Graph
    name: str
    rows: np.ndarray
    truth: np.ndarray  # Label numbers from 0, none missing, or grades as floats.
    states: int = 0  # How many of the last columns are a cross-encoder's final states.

    @property
    def graded(self) -> bool:
        return self.truth.dtype.kind == "f"

    @property
    def targets(self) -> np.ndarray:
        """A column of grades, or one of 0 and 1 for each label."""
        return self.truth[:, None] if self.graded else np.eye(self.truth.max() + 1)[self.truth]

    def then(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        return self.graph.add(operator, self.name, *inputs, **attributes)

    def columns(self, chosen: np.ndarray) -> Self:
        return replace(self, name=self.then("Gather", chosen, axis=1), rows=self.rows[:, chosen], states=0)


Step = Callable[[Flow], Flow]
Learner = Callable[[Flow], str]  # The name of its probabilities, or of its grade.


def after(step: Step, learner: Learner) -> Learner:
    return lambda flow: learner(step(flow))


def standardised(flow: Flow) -> Flow:
    """Held within what training saw, since past that a line says anything, and with long tails drawn in."""
    squashed = np.arcsinh(flow.rows)
    centre, scale = squashed.mean(axis=0), 1 / (squashed.std(axis=0) + 1e-3)
    add = flow.graph.add
    bounded = add("Min", flow.then("Max", flow.rows.min(axis=0)), flow.rows.max(axis=0))
    name = add("Mul", add("Sub", add("Asinh", bounded), centre), scale)
    return replace(flow, name=name, rows=(squashed - centre) * scale)


def kernel(flow: Flow) -> Flow:
    """Nystroem's map, after which a linear learner has a Gaussian kernel."""
    flow = standardised(flow)
    gamma, add = 0.25 / flow.rows.shape[1], flow.graph.add
    marks = np.random.default_rng(0).permutation(flow.rows)[:LANDMARKS].astype(float)
    # The graph works in single precision, so directions that are nearly flat are damped.
    values, axes = np.linalg.eigh(rbf_kernel(marks, gamma=gamma))
    whitening = axes / np.sqrt(values + 1e-3)
    closeness = flow.then("Gemm", 2 * marks.T, -(marks**2).sum(axis=1))
    exponent = add("Mul", add("Sub", closeness, flow.then("ReduceSumSquare", axes=[1])), np.array(gamma))
    rows = rbf_kernel(flow.rows, marks, gamma=gamma) @ whitening
    return replace(flow, name=add("MatMul", add("Exp", exponent), whitening), rows=rows)


def without_states(flow: Flow) -> Flow:
    """Trees make little of many weak columns."""
    return flow.columns(np.arange(flow.rows.shape[1] - flow.states))


def selected(flow: Flow) -> Flow:
    return flow.columns(np.array(select(flow.rows, flow.targets, most=flow.rows.shape[1])))


def linear(flow: Flow, penalty: float = 1.0) -> str:
    """Maximum entropy for labels, and ridge regression for grades."""
    model = Ridge(penalty) if flow.graded else LogisticRegression(alpha=penalty, max_iter=1000)
    line = _line(flow, model.fit(flow.rows, flow.truth))
    return line.name if flow.graded else line.then("Softmax")


def svm(flow: Flow) -> str:
    """A linear SVM, whose margins are scaled into probabilities."""
    return linear(_line(flow, LinearSVC(C=0.1, random_state=0).fit(flow.rows, flow.truth)))


def gaussian_process(flow: Flow) -> str:
    """The posterior mean, on landmarks, with the noise level that has the least leave-one-out error."""
    flow = kernel(flow)
    return _line(flow, RidgeCV(np.logspace(-2, 1, 7)).fit(flow.rows, flow.truth)).name


def boosted(flow: Flow) -> str:
    """Boosted trees: for labels, each against the rest."""
    options = {"max_iter": 120, "max_depth": 4, "learning_rate": 0.05}
    options["min_samples_leaf"] = min(20, 1 + len(flow.rows) // 10)
    if flow.graded:
        fitted = HistGradientBoostingRegressor(**TREES | options).fit(flow.rows, flow.truth)
        return Trees(fitted).log_odds(flow.graph, flow.name)
    add, two_way = flow.graph.add, flow.truth.max() == 1
    odds = [
        Trees.fit(flow.rows, target, np.ones(len(target)), **options).log_odds(flow.graph, flow.name)
        for target in flow.targets.T[int(two_way) :]
    ]
    shares = add("Sigmoid", add("Concat", *([add("Neg", odds[0]), *odds] if two_way else odds), axis=1))
    return add("LpNormalization", shares, p=1)


def mean(*learners: Learner) -> Learner:
    return lambda flow: flow.graph.add("Mean", *(learner(flow) for learner in learners))


def vote(*learners: Learner) -> Learner:
    """The majority's label. The voters' mean probabilities count as one more vote, which settles ties."""

    def voting(flow: Flow) -> str:
        add, voters = flow.graph.add, [learner(flow) for learner in learners]
        return add("Mean", *(add("Hardmax", voter) for voter in voters), add("Mean", *voters))

    return voting


def best_of(*learners: Learner) -> Learner:
    """The one with the least squared error under cross-validation."""

    def error(learner: Learner, flow: Flow) -> float:
        total = 0.0
        for seen, held in KFold(INNER_FOLDS, shuffle=True, random_state=0).split(flow.rows):
            learner(Flow(graph := Graph(), "features", flow.rows[seen], flow.truth[seen]))
            guesses = Model.from_bytes(graph.finish(Card([], [], {}, []))).predict(flow.rows[held])
            total += ((guesses - flow.targets[held]) ** 2).sum()
        return total

    return lambda flow: min(learners, key=lambda learner: error(learner, flow))(flow)


def _line(flow: Flow, fitted: Any) -> Flow:
    weights, bias = np.atleast_2d(fitted.coef_).T, np.atleast_1d(fitted.intercept_)
    if not flow.graded and len(bias) == 1:  # Of two labels, scikit-learn weighs only the second.
        weights, bias = weights * [-0.5, 0.5], bias * [-0.5, 0.5]
    return replace(flow, name=flow.then("Gemm", weights, bias), rows=flow.rows @ weights + bias)

"""`evaluate`: a run, or any system's labels, against gold groups or gold edges."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from entailgroup.errors import EntailgroupError
from entailgroup.evaluation.bootstrap import Difference, bootstrap
from entailgroup.evaluation.disputes import DisputeScores, score_disputes
from entailgroup.evaluation.edges import Edge, EdgeScores, score_edges
from entailgroup.evaluation.groups import (
    FURTHER_HEADINGS,
    HEADINGS,
    GroupScores,
    Labels,
    format_table,
    score_groups,
)
from entailgroup.evaluation.matching import match_items
from entailgroup.reading import Items
from entailgroup.reading.corrections import is_corrected
from entailgroup.reading.edges import relations_in
from entailgroup.reading.groups import (
    Labelling,
    group_or_blank,
    labels_in,
    read_group_files,
    read_label_table,
)
from entailgroup.reading.table import Table
from entailgroup.run import Run
from entailgroup.settings import LEVELS, check_choice
from entailgroup.store.state import load

LEGEND = (
    "* is the level scored; the others are for comparison. B3: B-cubed. ARI: adjusted Rand index.\n"
    "CoNLL: the mean F1 of MUC, B3 and CEAF-e. NMI, AMI: normalised and adjusted mutual information."
)


@dataclass(frozen=True)
class Coverage:
    """How many of the predicted and of the gold items were scored, and how they were matched."""

    scored: int
    predicted: int
    gold: int
    matched_by: str
    blank_gold_labels: int = 0

    def __str__(self) -> str:
        notes = [f"Scored {self.scored:,} of {self.predicted:,} items, matched by {self.matched_by}."]
        if self.gold > self.scored:
            notes.append(f"Gold items left out, as they have no prediction: {self.gold - self.scored:,}.")
        if self.blank_gold_labels:
            notes.append(f"Blank gold labels, taken as lone items: {self.blank_gold_labels:,}.")
        return "\n".join(notes)


@dataclass(frozen=True)
class Evaluation:
    """`scores` belongs to `level`. `levels` has every predicted level, and `gold_columns` what each met."""

    scores: GroupScores | EdgeScores
    coverage: Coverage
    level: str | None = None
    levels: dict[str, GroupScores] = field(default_factory=dict)
    gold_columns: dict[str, str] = field(default_factory=dict)
    disputes: DisputeScores | None = None  # If the gold has `claim` and `side` columns.
    difference: Difference | None = None  # From another run, if one was named.

    @property
    def precision(self) -> float:
        return self.scores.precision

    @property
    def recall(self) -> float:
        return self.scores.recall

    @property
    def f1(self) -> float:
        return self.scores.f1

    def to_dict(self) -> dict[str, Any]:
        levels = {
            name: {**scores.to_dict(), "gold_column": self.gold_columns[name]}
            for name, scores in self.levels.items()
        }
        return {
            **self.scores.to_dict(),
            "level": self.level,
            "coverage": asdict(self.coverage),
            "levels": levels,
            **{name: asdict(part) for name in ("disputes", "difference") if (part := getattr(self, name))},
        }

    def __str__(self) -> str:
        parts = [self._table(), *filter(None, [self.disputes, self.difference])]
        return "\n\n".join(map(str, parts))

    def _table(self) -> str:
        if not self.levels:
            return f"{self.coverage}\n\n{self.scores}"
        rows = [
            (f"{name} *" if name == self.level else name, self.gold_columns[name], *scores.row())
            for name, scores in self.levels.items()
        ]
        table = format_table([("level", "gold", *HEADINGS), *rows])
        further = [(name, *scores.further_row()) for name, scores in self.levels.items()]
        tables = f"{table}\n\n{format_table([('level', *FURTHER_HEADINGS), *further])}"
        return f"Level {self.level}: pairwise F1 {self.f1:.3f}. {self.coverage}\n\n{tables}\n\n{LEGEND}"


def evaluate(
    predicted: str | PathLike[str] | Labels,
    gold: str | PathLike[str] | Labels,
    *,
    gold_column: str | None = None,
    level: str | None = None,
    scope: Mapping[str, Hashable] | None = None,
    against: str | PathLike[str] | Labels | None = None,
) -> Evaluation:
    """Score a run's folder or a table of labels against a gold file or folder, or labels against labels.

    Args:
        predicted: A run's folder, a table of labels, or a label for each item.
        gold: A table of groups or edges, a folder of group files, or a label for each item.
        gold_column: The column that holds the gold groups.
        level: The level to score. By default it is the run's own.
        scope: For gold edges: only those between ids that it maps to the same value count.
        against: A second prediction, of the same sort, to compare with.
    """
    check_choice("level", level or "event", LEVELS)
    if against is not None and isinstance(against, str | PathLike) != isinstance(predicted, str | PathLike):
        raise EntailgroupError(
            "A path cannot be compared with a list of labels; pass two paths or two lists."
        )
    if not isinstance(predicted, str | PathLike) and not isinstance(gold, str | PathLike):
        scores, coverage = (
            score_groups(predicted, gold),
            Coverage(len(gold), len(gold), len(gold), "position"),
        )
        other = None if isinstance(against, str | PathLike) else against
        return Evaluation(
            scores, coverage, difference=None if other is None else bootstrap(predicted, other, gold)
        )
    if not isinstance(predicted, str | PathLike) or not isinstance(gold, str | PathLike):
        raise EntailgroupError("A path cannot be matched with a list of labels; pass two paths or two lists.")

    path, gold_path = Path(predicted), Path(gold)
    run, ours = _read_prediction(path)
    theirs = _read_gold(gold_path, gold_column, run.history.reading if run else {})
    if isinstance(theirs, Labelling):
        result = _compare_groups(ours, theirs, level, column_chosen=bool(gold_column))
        if isinstance(against, str | PathLike):
            column = theirs.column_for(None if gold_column else result.level)
            result = replace(
                result, difference=_difference(ours, Path(against), theirs, column, result.level)
            )
        return (
            replace(result, disputes=_compare_disputes(run, ours, theirs))
            if run and theirs.claims
            else result
        )
    if against is not None:
        raise EntailgroupError(f"{gold_path} holds edges; a comparison of two runs needs gold groups.")
    if not run:
        raise EntailgroupError(f"{gold_path} has edges and {path} has none; name a run's folder instead.")
    entails, ids = run.edges[run.edges.relation == "entails"], run.items.ids
    found = [(ids[source], ids[target]) for source, target, *_ in entails.rows()]
    return _compare_edges(ours, found, theirs, gold_path, scope)


def gold_labels(
    items: Items, gold: Path, *, level: str, gold_column: str | None = None, reading: Mapping[str, Any] = {}
) -> list[str | None] | None:
    """Each item's gold group: "" for a lone item, None if the gold lacks it. Gold edges give just None.

    This fails as `evaluate` would, so call it before a slow run.
    """
    check_choice("level", level or "event", LEVELS)
    ours = Labelling(Path("the input"), items.ids, items.texts, {})
    theirs = _read_gold(gold, gold_column, reading)
    if not isinstance(theirs, Labelling):
        _known_ids(ours, theirs, gold)
        return None
    matches, _ = match_items(ours, theirs)
    column = theirs.columns[theirs.column_for(None if gold_column else level)]
    labels = {item: group_or_blank(column[row]) for row, item in matches.items()}
    return [labels.get(item) for item in range(len(items.ids))]


def _difference(ours: Labelling, path: Path, gold: Labelling, column: str, level: str | None) -> Difference:
    """On the items that all three have."""
    predictions = ours, _read_prediction(path)[1]
    matches = [match_items(predicted, gold)[0] for predicted in predictions]
    rows = sorted(matches[0].keys() & matches[1].keys())
    one, other = (
        [predicted.columns[predicted.column_for(level)][items[row]] for row in rows]
        for predicted, items in zip(predictions, matches, strict=True)
    )
    return bootstrap(one, other, [gold.columns[column][row] for row in rows])


def _compare_disputes(run: Run, ours: Labelling, gold: Labelling) -> DisputeScores:
    claims = {item: gold.claims[row] for row, item in match_items(ours, gold)[0].items()}
    return score_disputes(((conflict.first, conflict.second) for conflict in run.conflicts), claims)


def _read_prediction(path: Path) -> tuple[Run | None, Labelling]:
    run = load(path, analysis=False) if path.is_dir() else None
    return run, _labelling(run, path) if run else labels_in(read_label_table(path))


def _labelling(run: Run, folder: Path) -> Labelling:
    labels: dict[str, Sequence[str]] = {level: list(map(str, run.labels(level).tolist())) for level in LEVELS}
    return Labelling(folder, run.items.ids, run.items.texts, labels, level=run.settings.level)


def _edges_in(table: Table) -> list[Edge] | None:
    """The table's edges, or None if it is not a table of edges."""
    source, target = (table.find([{name}]) for name in ("source", "target"))
    if source is None or target is None:
        return None
    rows = zip(table.stripped(source), table.stripped(target), relations_in(table), strict=True)
    return [(first, second) for first, second, name in rows if name in ("entails", "entailment")]


def _read_gold(path: Path, column: str | None, reading: Mapping[str, Any]) -> Labelling | list[Edge]:
    if is_corrected(path):
        return _read_prediction(path)[1]
    if path.is_dir():
        return read_group_files(path, column)
    table = read_label_table(path, column, reading)
    edges = None if column else _edges_in(table)
    return labels_in(table, column) if edges is None else edges


def _compare_groups(
    predicted: Labelling, gold: Labelling, level: str | None, column_chosen: bool
) -> Evaluation:
    matches, key = match_items(predicted, gold)
    level = level or _default_level(predicted, gold)
    column = gold.column_for(None if column_chosen else level)
    columns = {name: name if name in gold.columns else column for name in LEVELS if name in predicted.columns}
    if level:
        columns[level] = column

    def score(name: str | None, gold_name: str) -> GroupScores:
        ours, theirs = predicted.columns[predicted.column_for(name)], gold.columns[gold_name]
        return score_groups([ours[row] for row in matches.values()], [theirs[row] for row in matches])

    levels = {name: score(name, gold_name) for name, gold_name in columns.items()} if level else {}
    blanks = sum(not gold.columns[column][row] for row in matches)
    coverage = Coverage(len(matches), len(predicted), len(gold), key, blanks)
    return Evaluation(levels[level] if level else score(None, column), coverage, level, levels, columns)


def _default_level(predicted: Labelling, gold: Labelling) -> str | None:
    """The prediction's own level, unless the gold speaks of just one."""
    if gold.general:
        return gold.general if gold.general in LEVELS else predicted.level
    return predicted.level if predicted.level and len(gold.columns) > 1 else gold.level


def _compare_edges(
    run: Labelling, found: list[Edge], gold: list[Edge], gold_path: Path, scope: Mapping[str, Hashable] | None
) -> Evaluation:
    texts = dict(zip(run.ids or (), run.texts or (), strict=True))
    known, unknown = _known_ids(run, gold, gold_path)
    edges = [edge for edge in gold if known.issuperset(edge)]
    scores = score_edges(found, edges, texts=texts, scope=scope)
    # An item in no gold edge is still scored: the gold says that it entails nothing.
    return Evaluation(scores, Coverage(len(texts), len(texts), len(texts) + unknown, "id"))


def _known_ids(run: Labelling, gold: list[Edge], gold_path: Path) -> tuple[set[str], int]:
    """The ids in the gold edges that the run has, and how many it lacks."""
    named = {item for edge in gold for item in edge}
    known = named.intersection(run.ids or ())
    if 2 * len(known) <= min(len(named), len(run)):
        raise EntailgroupError(
            f"Only {len(known):,} of the {len(named):,} ids in {gold_path} are in {run.path}; "
            "give gold edges between the run's ids."
        )
    return known, len(named - known)

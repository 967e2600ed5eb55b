"""What every part of the benchmark shares: its inputs, and the form of its tables."""

from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import entailgroup

FACTS = ["translations", "rte", "scrambled"]
EVENTS = ["ecb", "headlines", "leads", "stories", "shootings"]
ARTICLES = ["shootings", "politics", "cited", "vietnamese"]
DOCS = Path(__file__).parents[1] / "docs"


@dataclass(frozen=True)
class Bench:
    data: Path
    peers: str  # The Python of the peers' environment.
    split: str
    scratch: Path

    def table(self, name):
        return self.data / name / f"{self.split}.tsv"

    def lines(self, name):
        return (self.data / "bulk" / name).read_text(encoding="utf-8").rstrip("\n").split("\n")

    def write(self, name, lines):
        (path := self.scratch / name).write_text("\n".join(lines), encoding="utf-8")
        return path


def read(path):
    items = entailgroup.read_items([path])
    assert len(items.ids) == path.read_bytes().count(b"\n") - 1, f"Rows were lost in {path}"
    return items


def f1(run, level, column="group"):
    return entailgroup.evaluate(run.labels(level), run.items.columns[column]).f1


def figure(value):
    return f"{value:.3f}"


def with_mean(scores):
    return [*map(figure, scores), figure(mean(scores))]

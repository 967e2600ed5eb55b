"""The public data folder and our own corpora, with a record of the files that were read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from entailgroup.reading import Items, PairFile, read_items, read_pairs

Block = tuple[str, list[list[str]]]  # A base sentence, and each variant's letter and text.

OURS = Path(__file__).parents[3] / "corpora" / "training"
EVENT_SETS = ["ecb", "stories", "headlines", "leads", "shootings"]
PARALLEL = "facts/parallel/dev"


@dataclass(frozen=True)
class Data:
    """No test split is read, and nothing non-commercial."""

    folder: Path
    files: dict[str, Path] = field(default_factory=dict)

    def items(self, name: str) -> Items:
        return read_items([self._table(name)])

    def pairs(self, name: str) -> PairFile:
        return read_pairs(self._table(name))

    def lines(self, name: str) -> list[str]:
        return self._table(name).read_text(encoding="utf-8").splitlines()

    def ours(self, name: str) -> str:
        return self.files.setdefault(f"corpora/training/{name}", OURS / name).read_text(encoding="utf-8")

    def blocks(self, name: str = "contrasts") -> Iterator[Block]:
        for block in self.ours(f"{name}.txt").strip().split("\n\n"):
            base, *lines = block.split("\n")
            yield base, [line.split("\t") for line in lines]

    def _table(self, name: str) -> Path:
        if "test" in name:
            raise ValueError(f"{name} is a test split.")
        return self.files.setdefault(f"{name}.tsv", self.folder / f"{name}.tsv")


def drawn[Thing](things: Iterable[Thing], most: int) -> list[Thing]:
    listed = list(things)
    return Random(0).sample(listed, min(most, len(listed)))

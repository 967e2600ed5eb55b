"""Arrays on disk that can be worked out again, and so may be missing or damaged."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np


@dataclass(frozen=True)
class Checkpoints:
    folder: Path | None

    def name(self, stage: str, *inputs: object) -> str:
        import joblib

        return f"{stage}-{joblib.hash(inputs)}" if self.folder else stage

    def load(self, name: str) -> dict[str, np.ndarray]:
        if not self.folder:
            return {}
        try:
            with np.load(self.folder / f"{name}.npz") as arrays:
                return dict(arrays)
        except OSError, ValueError, EOFError, BadZipFile:
            return {}

    def store(self, name: str, arrays: Mapping[str, np.ndarray]) -> None:
        if self.folder and arrays:
            self.folder.mkdir(parents=True, exist_ok=True)
            np.savez(self.folder / f"{name}.npz", allow_pickle=False, **arrays)


NOWHERE = Checkpoints(None)

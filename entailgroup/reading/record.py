"""A run's run.json, checked for its format."""

import json
from pathlib import Path
from typing import Any

from entailgroup.errors import EntailgroupError
from entailgroup.settings import RUN_FORMAT


def read_record(folder: Path) -> dict[str, Any]:
    """A damaged file raises OSError, ValueError, KeyError or TypeError, as a run's other files do."""
    if not (folder / "run.json").is_file():
        raise EntailgroupError(f"{folder} has no run.json; name a folder that `entailgroup cluster` wrote.")
    record = json.loads((folder / "run.json").read_bytes())
    if record["format"] > RUN_FORMAT:
        raise EntailgroupError(
            f"{folder} has the newer format {record['format']}; upgrade entailgroup to read it."
        )
    return record

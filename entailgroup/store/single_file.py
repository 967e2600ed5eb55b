"""Write one file whole, and only over an earlier file of its kind."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from entailgroup.errors import EntailgroupError


def check_file(path: Path, earlier: re.Pattern[bytes], kind: str) -> None:
    if not path.parent.is_dir():
        raise EntailgroupError(
            f"There is no folder {path.parent}; create it, or choose another file with -o."
        )
    if path.exists() and not (
        path.is_file() and (not path.stat().st_size or earlier.match(path.read_bytes()))
    ):
        raise EntailgroupError(f"{path} is not {kind}; choose another name with -o.")


def write_whole(path: Path, content: bytes) -> None:
    with TemporaryDirectory(dir=path.parent, prefix=".entailgroup-") as scratch:
        (draft := Path(scratch, "draft")).write_bytes(content)
        draft.replace(path)

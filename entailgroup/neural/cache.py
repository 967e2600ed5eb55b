"""Whether the files of a cached model are still whole."""

import json
from pathlib import Path
from tempfile import NamedTemporaryFile
from zlib import crc32

SEAL = ".seal"
SAMPLES, SAMPLE_BYTES = 128, 4096


def checksum(folder: Path) -> int:
    """Of all the bytes in a folder. It is to notice damage, not tampering."""
    value = 0
    for file in _files(folder):
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                value = crc32(block, value)
    return value


def seal(folder: Path, record: Path) -> None:
    """Write down what the folder holds now."""
    record.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile("w", dir=record.parent, suffix=SEAL, delete=False) as draft:
        json.dump({"glance": _glance(folder), "checksum": checksum(folder)}, draft)
    Path(draft.name).chmod(0o644)
    Path(draft.name).replace(record)


def is_intact(folder: Path, record: Path, thorough: bool = False) -> bool:
    """Whether the folder is as sealed. Unless `thorough`, it is read whole only if it looks changed."""
    try:
        sealed = json.loads(record.read_bytes())
        return (not thorough and sealed["glance"] == _glance(folder)) or sealed["checksum"] == checksum(
            folder
        )
    except OSError, ValueError, KeyError, TypeError:
        return False


def _glance(folder: Path) -> int:
    """Sizes and times, and samples of the bytes, since a crash can zero a file and keep both."""
    value = 0
    for file in _files(folder):
        status = file.stat()
        value = crc32(repr((status.st_size, status.st_mtime_ns)).encode(), value)
        with file.open("rb", buffering=0) as stream:
            for offset in range(0, status.st_size, max(SAMPLE_BYTES, status.st_size // SAMPLES)):
                stream.seek(offset)
                value = crc32(stream.read(SAMPLE_BYTES), value)
    return value


def _files(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("[!.]*") if path.is_file() and path.suffix != SEAL)
    return sorted(found, key=Path.as_posix)

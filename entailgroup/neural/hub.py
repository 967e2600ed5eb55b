"""Fetch a model from huggingface.co, unless the Hugging Face cache holds it whole."""

import fnmatch
import hashlib
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tqdm import tqdm

from entailgroup.errors import EntailgroupError
from entailgroup.neural.cache import SEAL, is_intact, seal
from entailgroup.settings import cache_folder

# The commits that the shipped models are built on. Their cards record them.
PINNED = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "cross-encoder/nli-deberta-v3-base": "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli": "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
}
LONGEST_WAIT = 86_400  # Seconds. Users of mirrors set decades, which overflows the HTTP client's timer.
SETTINGS_FILE = re.compile(r"(1_Pooling/)?[^/]+\.(json|txt|model)")  # All that is needed beside the weights.
TOKENIZER_FILE = re.compile(r"tokenizer\.json|vocab\.\w+|.*\.model")
REFUSALS = {
    401: "it is private, or there is none of that name; check the name, or log in with `hf auth login`",
    403: "access is forbidden; accept the model's terms and log in with `hf auth login`, or check your proxy",
    404: "there is none of that name; check the name",
    429: "there were too many requests; wait a few minutes, or log in with `hf auth login`",
}


def download(name: str, progress: bool, commit: str | None = None) -> Path:
    """The model's snapshot in the Hugging Face cache, named after its commit."""
    snapshot = _cached(name, commit)
    if snapshot and is_intact(snapshot, _record(snapshot)):
        return snapshot
    damaged = _damaged_files(snapshot) if snapshot else []
    if damaged or not (snapshot and _is_complete(snapshot)):
        with _explained(name, is_damaged=bool(damaged)):
            snapshot = _fetch(name, commit, damaged, progress)
    seal(snapshot, _record(snapshot))
    return snapshot


def weight_files(files: list[str]) -> list[str]:
    return sorted(fnmatch.filter(files, "model*.safetensors") or fnmatch.filter(files, "pytorch_model*.bin"))


def _cached(name: str, commit: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    with _explained(name):
        found = try_to_load_from_cache(name, "config.json", revision=commit)
    return Path(found).parent if isinstance(found, str) else None


def _record(snapshot: Path) -> Path:
    return cache_folder() / "snapshots" / f"{snapshot.parents[1].name}-{snapshot.name}{SEAL}"


def _is_complete(snapshot: Path) -> bool:
    """Another program may have fetched only a part."""
    files = [path.name for path in snapshot.iterdir() if path.is_file()]
    shards = re.search(r"-of-(\d+)", " ".join(weights := weight_files(files)))
    return len(weights) >= (int(shards[1]) if shards else 1) and any(map(TOKENIZER_FILE.fullmatch, files))


def _damaged_files(snapshot: Path) -> list[str]:
    """The cache names a file's content by its SHA-256 or, if it is small, as git does."""

    def is_sound(path: Path) -> bool:
        if not path.is_symlink():  # As on Windows, where only a broken seal shows damage.
            return not _record(snapshot).exists()
        expected = path.resolve().name
        digest = hashlib.sha256() if len(expected) == 64 else hashlib.sha1(b"blob %d\0" % path.stat().st_size)
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, lambda: digest).hexdigest() == expected

    files = (path for path in snapshot.rglob("*") if path.is_file() and not is_sound(path))
    return [path.relative_to(snapshot).as_posix() for path in files]


def _fetch(name: str, commit: str | None, damaged: list[str], progress: bool) -> Path:
    import huggingface_hub as hub
    from huggingface_hub import constants

    class Bar(tqdm):
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings | {"desc": name, "disable": not progress, "leave": False})

    constants.HF_HUB_DISABLE_TELEMETRY = True  # For a program that loaded the client before this package.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, LONGEST_WAIT)
    # One quick question first, since a download retries for long when there is no network.
    info = hub.model_info(name, revision=commit, timeout=constants.HF_HUB_ETAG_TIMEOUT)
    listed = [file.rfilename for file in info.siblings or []]
    for file in [*filter(SETTINGS_FILE.fullmatch, listed), *weight_files(listed)]:
        if file != "config.json":
            hub.hf_hub_download(name, file, revision=info.sha, force_download=file in damaged, tqdm_class=Bar)
    # It comes last, and by branch if there is no commit, since `_cached` goes by it.
    config = hub.hf_hub_download(
        name, "config.json", revision=commit, force_download="config.json" in damaged, tqdm_class=Bar
    )
    return Path(config).parent


@contextmanager
def _explained(name: str, is_damaged: bool = False) -> Iterator[None]:
    """One message in place of the client's logs and errors."""
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    except Exception as error:  # The hub's and its HTTP client's errors share no base class.
        responses = (getattr(cause, "response", None) for cause in (error, error.__cause__))
        status = next((response.status_code for response in responses if response is not None), None)
        if status:
            cause = f"HTTP {status}, {REFUSALS.get(status, 'the server failed; try again later')}"
        else:
            detail = (str(error).splitlines() or [type(error).__name__])[0].rstrip(".")
            cause = f"{detail}; check its name and run `entailgroup download` when online"
        damage = "The cached copy is damaged. " if is_damaged else ""
        raise EntailgroupError(
            f"{damage}Cannot fetch the model {name} from huggingface.co: "
            f"{cause}, or set ENTAILGROUP_MODELS to a folder that holds its folder."
        ) from error
    finally:
        logger.setLevel(level)

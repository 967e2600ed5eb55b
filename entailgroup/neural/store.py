"""Find a model's files, and keep its prepared form in the cache."""

import fnmatch
import hashlib
import logging
import os
import re
import tempfile
from pathlib import Path
from typing import Any

from tqdm import tqdm

from entailgroup.cache import cache_folder
from entailgroup.errors import EntailgroupError
from entailgroup.neural.runtime import Role

BUILDER_VERSION = 3  # Raise it whenever graph.py or prepare.py would write something else.
REQUIRED_FILES = ("config.json", "tokenizer.json", "model.safetensors")
OPTIONAL_FILES = ("sentence_bert_config.json", "1_Pooling/config.json")
SETTINGS_FILE = re.compile(r"(1_Pooling/)?[^/]+\.(json|txt|model)")  # All that is needed beside the weights.


def prepared_folder(name: str, role: Role, quantised: bool, progress: bool) -> Path:
    """The folder of the model's prepared form, which is made on first use."""
    source = local_folder(name)
    if source and (missing := [file for file in REQUIRED_FILES if not (source / file).is_file()]):
        raise EntailgroupError(f"The model folder {source} lacks {', '.join(missing)}; copy the whole model.")
    key = repr((BUILDER_VERSION, name, role, quantised, source and fingerprint(source)))
    folder = cache_folder() / "models" / f"{Path(name).name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    if folder.exists():
        return folder

    from entailgroup.neural.prepare import prepare  # It imports onnx, which a warm start can do without.

    source, revision = find_model(name, progress)
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder.parent) as scratch:
        draft = Path(scratch, "model")
        draft.mkdir()
        prepare(source, draft, name=name, revision=revision, role=role, quantised=quantised)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():  # Otherwise another process finished first.
                raise
    return folder


def find_model(name: str, progress: bool) -> tuple[Path, str]:
    """The model's folder, and its commit or else the checksum of its weights."""
    if not (folder := local_folder(name)):
        folder = download(name, progress)
        return folder, folder.name
    digest = hashlib.sha256()
    for file in _weights([path.name for path in folder.iterdir()]):
        with (folder / file).open("rb") as weights:
            hashlib.file_digest(weights, lambda: digest)
    return folder, f"sha256:{digest.hexdigest()}"


def _weights(files: list[str]) -> list[str]:
    return sorted(fnmatch.filter(files, "model*.safetensors") or fnmatch.filter(files, "pytorch_model*.bin"))


def local_folder(name: str) -> Path | None:
    """The folder that `name` is, or that has this name (with or without its owner) in $ENTAILGROUP_MODELS."""
    places = [Path(name).expanduser()]
    if shelf := os.environ.get("ENTAILGROUP_MODELS"):
        places += [Path(shelf, name), Path(shelf, Path(name).name)]
    return next((place for place in places if place.is_dir()), None)


def fingerprint(folder: Path) -> list[tuple[Path, int, int]]:
    files = [folder.resolve() / file for file in REQUIRED_FILES + OPTIONAL_FILES]
    return [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.exists()]


def download(name: str, progress: bool) -> Path:
    """The model's snapshot in the Hugging Face cache, named after its commit."""
    import huggingface_hub as hub

    class Bar(tqdm):
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings | {"desc": name, "disable": not progress, "leave": False})

    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        try:  # One quick question first, since a download retries for long when there is no network.
            info = hub.model_info(name, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
        except Exception:
            return Path(hub.hf_hub_download(name, "config.json", local_files_only=True)).parent
        listed = [file.rfilename for file in info.siblings or []]
        for file in [*filter(SETTINGS_FILE.fullmatch, listed), *_weights(listed)]:
            if file != "config.json":
                hub.hf_hub_download(name, file, revision=info.sha, tqdm_class=Bar)
        # It comes last and by branch, since the offline look-up above goes by it.
        return Path(hub.hf_hub_download(name, "config.json", tqdm_class=Bar)).parent
    except Exception as error:  # The hub's and its HTTP client's errors share no base class.
        raise EntailgroupError(
            f"Cannot fetch the model {name} from huggingface.co: check its name and run "
            "`entailgroup download` when online, or set ENTAILGROUP_MODELS to a folder that holds its folder."
        ) from error
    finally:
        logger.setLevel(level)

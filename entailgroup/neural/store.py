"""Find a model's files, and keep its prepared form in the cache."""

import hashlib
import logging
import os
import tempfile
from pathlib import Path
from typing import Any, Literal

from tqdm import tqdm

from entailgroup.cache import cache_folder
from entailgroup.errors import EntailgroupError

BUILDER_VERSION = 3  # Raise it whenever graph.py or prepare.py would write something else.
REQUIRED_FILES = ("config.json", "tokenizer.json", "model.safetensors")
OPTIONAL_FILES = ("sentence_bert_config.json", "1_Pooling/config.json")

Role = Literal["embedder", "cross-encoder"]


def prepared_folder(name: str, role: Role, quantised: bool, progress: bool) -> Path:
    """The folder of the model's prepared form, which is made on first use."""
    source = local_folder(name)
    key = repr((BUILDER_VERSION, name, role, quantised, source and fingerprint(source)))
    folder = cache_folder() / "models" / f"{Path(name).name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    if folder.exists():
        return folder

    from entailgroup.neural.prepare import prepare  # It imports onnx, which a warm start can do without.

    if source:
        with (source / "model.safetensors").open("rb") as weights:
            revision = f"sha256:{hashlib.file_digest(weights, 'sha256').hexdigest()}"
    else:
        source = download(name, progress)
        revision = source.name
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


def local_folder(name: str) -> Path | None:
    """The folder that `name` is, or that has this name (with or without its owner) in $ENTAILGROUP_MODELS."""
    places = [Path(name).expanduser()]
    if shelf := os.environ.get("ENTAILGROUP_MODELS"):
        places += [Path(shelf, name), Path(shelf, Path(name).name)]
    folder = next((place for place in places if place.is_dir()), None)
    if folder and (missing := [file for file in REQUIRED_FILES if not (folder / file).is_file()]):
        raise EntailgroupError(f"The model folder {folder} lacks {', '.join(missing)}; copy the whole model.")
    return folder


def fingerprint(folder: Path) -> list[tuple[Path, int, int]]:
    files = [folder.resolve() / file for file in REQUIRED_FILES + OPTIONAL_FILES]
    return [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.exists()]


def download(name: str, progress: bool) -> Path:
    """The model's snapshot in the Hugging Face cache. The folder is named after its commit."""
    import huggingface_hub as hub

    class Bar(tqdm):
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings | {"desc": name, "disable": not progress, "leave": False})

    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        try:  # One quick question first, since a download retries for long when there is no network.
            commit = hub.model_info(name, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT).sha
        except Exception:
            commit = None
        for file in OPTIONAL_FILES + REQUIRED_FILES:
            try:
                path = hub.hf_hub_download(
                    name, file, revision=commit, local_files_only=not commit, tqdm_class=Bar
                )
            except hub.errors.EntryNotFoundError:
                if file in REQUIRED_FILES:
                    raise
        return Path(path).parent
    except Exception as error:  # The hub's and its HTTP client's errors share no base class.
        raise EntailgroupError(
            f"Cannot fetch the model {name} from huggingface.co: check its name and run "
            "`entailgroup download` when online, or set ENTAILGROUP_MODELS to a folder that holds its folder."
        ) from error
    finally:
        logger.setLevel(level)

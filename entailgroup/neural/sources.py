"""Find a model's files, and keep its prepared form in the cache."""

import hashlib
import os
import shutil
import tempfile
from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.neural.cache import SEAL, is_intact, seal
from entailgroup.neural.hub import download, weight_files
from entailgroup.neural.runtime import Role
from entailgroup.settings import cache_folder

BUILDER_VERSION = 5  # Raise it whenever graph.py or prepare.py would write something else.
REQUIRED_FILES = ("config.json", "tokenizer.json", "model.safetensors")
OPTIONAL_FILES = ("sentence_bert_config.json", "1_Pooling/config.json", "modules.json")


def prepared_folder(name: str, role: Role, quantised: bool, commit: str | None, progress: bool) -> Path:
    """The folder of the model's prepared form, which is made on first use and whenever it is damaged."""
    source = local_folder(name)
    if source and (missing := [file for file in REQUIRED_FILES if not (source / file).is_file()]):
        raise EntailgroupError(f"The model folder {source} lacks {', '.join(missing)}; copy the whole model.")
    key = repr((BUILDER_VERSION, name, role, quantised, fingerprint(source) if source else commit))
    folder = cache_folder() / "models" / f"{Path(name).name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    if is_intact(folder, folder / SEAL):
        return folder

    from entailgroup.neural.prepare import prepare  # It imports onnx, which a warm start can do without.

    source, revision = find_model(name, commit, progress)
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder.parent) as scratch:
        draft = Path(scratch, "model")
        draft.mkdir()
        prepare(source, draft, name=name, revision=revision, role=role, quantised=quantised)
        seal(draft, draft / SEAL)
        if folder.exists() and not is_intact(folder, folder / SEAL):
            shutil.rmtree(folder, ignore_errors=True)
        try:
            draft.rename(folder)
        except OSError:
            if not is_intact(folder, folder / SEAL):  # Otherwise another process finished first.
                raise
    return folder


def find_model(name: str, commit: str | None, progress: bool) -> tuple[Path, str]:
    """The model's folder, and its commit or else the checksum of its weights."""
    if not (folder := local_folder(name)):
        folder = download(name, progress, commit)
        return folder, folder.name
    digest = hashlib.sha256()
    for file in weight_files([path.name for path in folder.iterdir()]):
        with (folder / file).open("rb") as weights:
            hashlib.file_digest(weights, lambda: digest)
    return folder, f"sha256:{digest.hexdigest()}"


def discard_damaged() -> None:
    """Read every prepared model whole, and drop those that have changed, so that they are made again."""
    for folder in (cache_folder() / "models").glob("[!.]*"):
        if not is_intact(folder, folder / SEAL, thorough=True):
            shutil.rmtree(folder, ignore_errors=True)


def local_folder(name: str) -> Path | None:
    """The folder that `name` is, or that has this name (with or without its owner) in $ENTAILGROUP_MODELS."""
    places = [Path(name).expanduser()]
    if shelf := os.environ.get("ENTAILGROUP_MODELS"):
        places += [Path(shelf, name), Path(shelf, Path(name).name)]
    return next((place for place in places if place.is_dir()), None)


def fingerprint(folder: Path) -> list[tuple[Path, int, int]]:
    files = [folder.resolve() / file for file in REQUIRED_FILES + OPTIONAL_FILES]
    return [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.exists()]

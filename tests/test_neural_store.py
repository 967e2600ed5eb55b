"""Finding, preparing and caching models, online and offline."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from numpy.testing import assert_array_equal

from entailgroup.errors import EntailgroupError
from entailgroup.neural import CrossEncoder, Embedder
from entailgroup.neural.store import download

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
LOAD = f"""
import sys
from entailgroup.neural import Embedder
Embedder.load({MINILM!r}).embed(["Hello."])
print(*sorted({{"huggingface_hub", "onnx"}} & set(sys.modules)))
"""


def load_in_new_process(**variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run([sys.executable, "-c", LOAD], env=environment, capture_output=True, text=True)


@pytest.fixture
def offline(tmp_path):
    return {"HF_HUB_OFFLINE": 1, "HF_HUB_CACHE": tmp_path / "hub"}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ENTAILGROUP_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("ENTAILGROUP_MODELS", raising=False)
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(download(MINILM, progress=False), tmp_path / "shelf" / MINILM)


def test_a_model_is_loaded_once():
    assert Embedder.load(MINILM).runtime is Embedder.load(MINILM).runtime
    assert Embedder.load(MINILM).runtime.name == MINILM


def test_two_first_uses_at_once_are_quiet_and_then_the_model_works_offline(cache, offline):
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(load_in_new_process) for _ in range(2)]
    assert [(run.result().returncode, run.result().stderr) for run in runs] == [(0, "")] * 2
    assert len(list((cache / "models").iterdir())) == 1
    warm = load_in_new_process(**offline)
    assert (warm.returncode, warm.stdout.strip(), warm.stderr) == (0, "", "")


def test_offline_without_a_cache_says_what_to_do(cache, offline):
    last_line = load_in_new_process(**offline).stderr.splitlines()[-1]
    for words in ("EntailgroupError", MINILM, "`entailgroup download`", "ENTAILGROUP_MODELS"):
        assert words in last_line


def test_a_folder_of_models_serves_a_machine_with_no_network(cache, offline, folder):
    assert load_in_new_process(**offline, ENTAILGROUP_MODELS=folder.parents[1]).returncode == 0


def test_a_folder_gives_the_same_model_and_is_prepared_again_when_changed(cache, folder):
    local = Embedder.load(folder)
    assert local.runtime.revision.startswith("sha256:")
    assert_array_equal(local.embed(["Hello."]), Embedder.load(MINILM).embed(["Hello."]))
    (folder / "sentence_bert_config.json").write_text(json.dumps({"max_seq_length": 64}))
    assert (local.runtime.window, Embedder.load(folder).runtime.window) == (256, 64)


def test_unusable_folders_are_explained_and_leave_nothing_behind(cache, folder):
    with pytest.raises(EntailgroupError, match="model_type is bert"):
        CrossEncoder.load(folder)
    (folder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(EntailgroupError, match="Cannot use"):
        Embedder.load(folder)
    (folder / "model.safetensors").unlink()
    with pytest.raises(EntailgroupError, match=r"lacks model\.safetensors"):
        Embedder.load(folder)
    assert not list((cache / "models").iterdir())

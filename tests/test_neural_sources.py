"""Finding, preparing and caching models, online and offline."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
from numpy.testing import assert_array_equal

from entailgroup.analysis import parser
from entailgroup.errors import EntailgroupError
from entailgroup.neural import CrossEncoder, Embedder
from entailgroup.neural.cache import checksum
from entailgroup.neural.hub import PINNED, download
from entailgroup.neural.sources import prepared_folder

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
    return shutil.copytree(download(MINILM, False, PINNED[MINILM]), tmp_path / "shelf" / MINILM)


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


def zero(path, start=0, keep_time=True):
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(start)
        file.write(bytes(before.st_size - start if keep_time else 64))
    if keep_time:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    "damage",
    [
        zero,
        lambda path: zero(path, 10_000, keep_time=False),
        lambda path: path.write_bytes(b"cut"),
        Path.unlink,
    ],
)
def test_a_damaged_prepared_model_is_made_again(cache, damage):
    weights = prepared_folder(MINILM, "embedder", True, PINNED[MINILM], False) / "weights.bin"
    whole = weights.read_bytes()
    damage(weights)
    assert prepared_folder(MINILM, "embedder", True, PINNED[MINILM], False) == weights.parent
    assert weights.read_bytes() == whole


def test_download_finds_damage_that_a_glance_misses(cache, command):
    weights = prepared_folder(MINILM, "embedder", True, PINNED[MINILM], False) / "weights.bin"
    whole, before = weights.read_bytes(), weights.stat()
    zero(weights, 10_000, keep_time=False)
    os.utime(weights, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert command("download", "--scorer", "fast")[0] == 0
    assert weights.read_bytes() == whole


def test_damaged_downloads_are_named_offline_and_fetched_again_online(cache, tmp_path):
    snapshot = download(MINILM, False, PINNED[MINILM])
    copy = shutil.copytree(snapshot.parents[1], tmp_path / "hub" / snapshot.parents[1].name, symlinks=True)
    weights = copy / "snapshots" / snapshot.name / "model.safetensors"
    assert weights.resolve().is_relative_to(tmp_path.resolve())
    zero(weights, 1_000_000)
    assert (
        "damaged" in load_in_new_process(HF_HUB_CACHE=copy.parent, HF_HUB_OFFLINE=1).stderr.splitlines()[-1]
    )
    assert load_in_new_process(HF_HUB_CACHE=copy.parent).returncode == 0
    assert weights.read_bytes() == (snapshot / "model.safetensors").read_bytes()


def test_a_timeout_that_means_no_limit_still_downloads(cache, tmp_path):
    loaded = load_in_new_process(HF_HUB_CACHE=tmp_path / "hub", HF_HUB_ETAG_TIMEOUT=1_500_000_000)
    assert (loaded.returncode, loaded.stderr) == (0, "")


@pytest.mark.parametrize(("status", "cause"), [(403, "forbidden"), (429, "too many requests")])
def test_the_hub_s_refusal_keeps_its_cause(cache, tmp_path, status, cause):
    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status)

    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        errors = load_in_new_process(HF_ENDPOINT=address, HF_HUB_CACHE=tmp_path / "hub").stderr
        server.shutdown()
    assert f"HTTP {status}" in errors.splitlines()[-1]
    assert cause in errors.splitlines()[-1]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("1_Pooling/config.json", {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}),
        ("1_Pooling/config.json", {"pooling_mode": "cls"}),
        ("modules.json", [{"type": "sentence_transformers.models.Dense"}]),
    ],
)
def test_an_embedder_that_is_no_plain_mean_is_refused(cache, folder, file, content):
    (folder / file).write_text(json.dumps(content))
    with pytest.raises(EntailgroupError, match=r"pooling|Dense"):
        Embedder.load(folder)


def test_the_parser_is_fetched_inside_a_notebook_s_event_loop_and_over_a_damaged_copy(cache):
    folder = cache / f"{parser.NAME}-{parser.VERSION}"
    folder.mkdir(parents=True)
    (folder / "config.cfg").write_text("cut")

    async def cell():
        return parser.locate()

    assert checksum(asyncio.run(cell())) == parser.CHECKSUM


def test_a_stalled_download_of_the_parser_ends(cache, monkeypatch):
    monkeypatch.setattr(parser, "_fetch", lambda _: asyncio.sleep(60))
    monkeypatch.setattr(parser, "PATIENCE", 0.1)
    with pytest.raises(EntailgroupError, match="not done after"):
        parser.locate()

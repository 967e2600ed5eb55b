"""A real scheduler and two worker processes on loopback."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from distributed import Client

import entailgroup
from entailgroup import EntailgroupError
from entailgroup.analysis import corpus
from entailgroup.neural import Embedder
from entailgroup.parallel import Workers, dask_cluster
from entailgroup.screening import candidates

NEWS = Path(__file__).parents[1] / "corpora" / "news.txt"
LINES = NEWS.read_text(encoding="utf-8").splitlines()
DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def started(folder, workers, **settings):
    """The workers have their own working folder and model cache, so they share no files with the run."""
    environment = os.environ | {"ENTAILGROUP_CACHE": str(folder / "cache"), **settings}
    quiet = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": folder}
    file = folder / "scheduler.json"
    processes = [
        subprocess.Popen([*DASK, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", file], **quiet)
    ]
    worker = [*DASK, "worker", *LOOPBACK, "--scheduler-file", file, "--nthreads", "1", "--no-nanny"]
    processes += [subprocess.Popen(worker, **quiet) for _ in range(workers)]
    try:
        with Client(scheduler_file=str(file), set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=60)
            address = json.loads(file.read_bytes())["address"]
            yield SimpleNamespace(
                address=address, client=client, scheduler=processes[0], workers=processes[1:]
            )
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with started(tmp_path_factory.mktemp("cluster"), 2) as running:
        yield running


def same(one, other):
    return one.levels == other.levels and list(one.edges.rows()) == list(other.edges.rows())


def test_the_command_does_its_heavy_work_on_the_workers(cluster, command, monkeypatch):
    command("cluster", NEWS, "-o", "here")
    monkeypatch.delattr("entailgroup.analysis.parser.pipeline")
    monkeypatch.delattr("entailgroup.neural.on_onnx.OnnxRuntime._session")
    monkeypatch.delattr("entailgroup.scoring.model.Card.inputs")
    assert command("cluster", NEWS, "-o", "there", "--scheduler", cluster.address)[::2] == (0, "")
    for name in ["sentences.jsonl", "edges.jsonl"]:
        assert Path("there", name).read_bytes() == Path("here", name).read_bytes()


def test_tiles_of_all_pairs_and_added_sentences_give_the_local_result(cluster, monkeypatch):
    monkeypatch.setattr(candidates, "TILE", 50)
    here = entailgroup.cluster(LINES[:120], paper=True)
    assert same(here, entailgroup.cluster(LINES[:120], paper=True, scheduler=cluster.address))
    grown = (entailgroup.add(here, LINES[120:], scheduler=where).run for where in (None, cluster.address))
    assert same(*grown)


def test_pairs_get_the_local_scores(cluster):
    score = partial(entailgroup.score_pairs, LINES[:20], LINES[1:21])
    assert score(scheduler=cluster.address) == score()


def test_training_and_a_trained_model_give_the_local_result(cluster, tmp_path):
    rows = [
        f"{line}\t{LINES[number - number % 2]}\t{['yes', 'no'][number % 2]}"
        for number, line in enumerate(LINES[:30])
    ]
    (tmp_path / "pairs.tsv").write_text("\n".join(["text\thypothesis\tlabel", *rows]), encoding="utf-8")
    for name, where in [("here", None), ("there", cluster.address)]:
        entailgroup.train(tmp_path / "pairs.tsv", tmp_path / name, folds=0, scheduler=where)
    assert (tmp_path / "here").read_bytes() == (tmp_path / "there").read_bytes()
    grouped = partial(entailgroup.cluster, LINES[:30], scorer=str(tmp_path / "here"))
    assert same(grouped(), grouped(scheduler=cluster.address))


def test_a_worker_with_another_revision_is_refused(cluster, monkeypatch):
    embedder = Embedder.load("sentence-transformers/all-MiniLM-L6-v2")
    monkeypatch.setattr(embedder.runtime, "revision", "older")
    with pytest.raises(EntailgroupError, match="not older"):
        embedder.embed(["Hello."], Workers(scheduler=cluster.address))


def test_a_run_outlives_a_worker(cluster, monkeypatch):
    """This is the last test to use the shared cluster."""
    monkeypatch.setattr(corpus, "BLOCK", 4)
    monkeypatch.setattr(candidates, "LIST", 100)
    with ThreadPoolExecutor() as pool:
        run = pool.submit(entailgroup.cluster, LINES, scheduler=cluster.address)
        while not all(cluster.client.processing().values()):
            assert not run.done()
        cluster.workers[0].kill()
        assert same(run.result(timeout=120), entailgroup.cluster(LINES))
    assert len(cluster.client.nthreads()) == 1


@pytest.mark.parametrize("lost", ["scheduler", "workers"])
def test_a_lost_cluster_ends_the_run_with_a_message(tmp_path, monkeypatch, lost):
    with started(tmp_path, 1) as cluster:
        monkeypatch.setattr(dask_cluster, "STALLED", 5)
        results = Workers(scheduler=cluster.address).spread(time.sleep, np.full(100, 0.3), "")
        next(results)
        (cluster.scheduler if lost == "scheduler" else cluster.workers[0]).kill()
        with pytest.raises(EntailgroupError, match="same command"):
            list(results)


def test_a_task_that_kills_its_workers_is_reported_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(dask_cluster, "STALLED", 30)
    impatient = started(tmp_path, 1, DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="0")
    with impatient as cluster, pytest.raises(EntailgroupError, match="keep dying"):
        list(Workers(scheduler=cluster.address).spread(os._exit, [1], ""))


def test_no_scheduler(command, monkeypatch):
    monkeypatch.setattr(dask_cluster, "PATIENCE", 1)
    code, _, errors = command("cluster", NEWS, "--scheduler", "nonsense://")
    assert (code, errors.count("\n")) == (1, 1)
    assert "dask scheduler" in errors
    assert not list(Path().iterdir())

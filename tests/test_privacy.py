"""Nothing about a user leaves the machine, or goes into a file that they may share."""

import os
import subprocess
import sys
from pathlib import Path

from entailgroup.parallel import Workers

NEWS = Path(__file__).parents[1] / "corpora" / "news.txt"
SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")
WATCHED = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("NETWORK", arguments, file=sys.stderr)
        raise OSError("No network in this test")

sys.addaudithook(refuse)
from entailgroup.cli import program
program()
"""


def network_calls(arguments, folder, **variables):
    """Those that a command tries to make. None is let through."""
    environment = {name: value for name, value in os.environ.items() if name not in SWITCHES} | variables
    done = subprocess.run(
        [sys.executable, "-c", WATCHED, *arguments],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return [line for line in done.stderr.splitlines() if line.startswith("NETWORK")]


def test_with_its_models_cached_a_run_makes_no_call_and_stores_no_device_id(command, tmp_path):
    from entailgroup.settings import cache_folder

    command("download")
    (home := tmp_path / "home").mkdir()
    places = {"HOME": str(home), "XDG_CACHE_HOME": str(home), "ENTAILGROUP_CACHE": str(cache_folder())}
    assert network_calls(["cluster", NEWS], tmp_path, **places) == []
    assert list(home.iterdir()) == []


def test_workers_have_telemetry_off():
    assert list(Workers(2).map(os.getenv, SWITCHES, "", prefer="processes")) == ["1", "1"]


def test_a_trained_model_holds_no_path(command, tmp_path):
    lines = NEWS.read_text(encoding="utf-8").splitlines()
    rows = [f"{text}\t{other}\t{text == other}" for text in lines[:10] for other in (text, lines[-1])]
    (pairs := tmp_path / "pairs.tsv").write_text("\n".join(["text\thypothesis\tlabel", *rows]), "utf-8")
    assert command("train", pairs, "--recipe", "edit-distance", "-o", "model.onnx")[0] == 0
    content = Path("model.onnx").read_bytes()
    assert b"pairs.tsv" in content
    assert tmp_path.name.encode() not in content

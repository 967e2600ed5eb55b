"""Kills, Ctrl-C, full disks, rival runs and closed pipes."""

import errno
import subprocess
import sys
from pathlib import Path

import pytest

from entailgroup.stages import Stages
from entailgroup.writing import folder

TEXTS = "The storm in Cork destroyed 14 boats.\nFourteen boats were destroyed in the Cork storm.\n"
COMMAND = [sys.executable, "-m", "entailgroup"]


def contents():
    return {path: path.read_bytes() for path in Path("in.groups").rglob("*") if path.is_file()}


@pytest.fixture
def earlier(command):
    Path("in.txt").write_text(TEXTS)
    command("cluster", "in.txt")
    Path("in.txt").write_text(f"{TEXTS}A cellist won a prize.")
    return contents()


def killed_at(patch):
    """Run `cluster` in a process that dies, with no clean-up, where the patch calls `die`."""
    script = (
        f"import os, pathlib, entailgroup.cli, entailgroup.stages\ndie = lambda *_: os._exit(9)\n{patch}\n"
    )
    assert (
        subprocess.run(
            [sys.executable, "-c", f"{script}entailgroup.cli.main(['cluster', 'in.txt'])"]
        ).returncode
        == 9
    )


@pytest.mark.parametrize(
    ("fault", "code"), [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "No space"), 1)]
)
def test_a_failed_write_leaves_the_earlier_run(command, earlier, monkeypatch, fault, code):
    def fail(*_):
        raise fault

    monkeypatch.setattr("entailgroup.writing.files.write_report", fail)
    assert command("cluster", "in.txt")[0] == code
    assert contents() == earlier


def test_ctrl_c_ends_quietly_while_threads_are_inside_a_model(tmp_path):
    (tmp_path / "pairs.tsv").write_text(
        "\n".join(["text\thypothesis", *(f"{'Snow fell. ' * words}\tIt snowed." for words in range(1, 120))])
    )
    script = """import os, signal, threading, entailgroup.cli, entailgroup.neural as neural
read, ctrl_c = neural.CrossEncoder.read, threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT])
neural.CrossEncoder.read = lambda *arguments: ctrl_c.start() or read(*arguments)
entailgroup.cli.program()"""
    arguments = ["score", "--pairs", tmp_path / "pairs.tsv", "--jobs", "2"]
    ended = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)
    assert (ended.returncode, ended.stderr) == (130, b"")


def test_a_kill_in_the_middle_of_the_swap_is_undone(earlier):
    killed_at(
        "P = pathlib.Path; move = P.rename; P.rename = lambda a, b: die() if a.name == 'new' else move(a, b)"
    )
    assert not Path("in.groups").exists()
    with folder.claimed(Path("in.groups")):
        assert contents() == earlier


def test_a_killed_run_resumes_and_gives_the_same_groups(command, earlier, monkeypatch):
    command("cluster", "in.txt", "-o", "whole")
    killed_at("entailgroup.stages.Stages.group = die")
    assert contents() == earlier
    monkeypatch.delattr(Stages, "_analyse")
    monkeypatch.delattr(Stages, "score")
    assert command("cluster", "in.txt")[0] == 0
    assert Path("in.groups/edges.jsonl").read_bytes() == Path("whole/edges.jsonl").read_bytes()
    assert sorted(path.name for path in Path().iterdir()) == ["in.groups", "in.txt", "whole"]


def test_a_second_run_on_one_folder_is_refused(earlier):
    with folder.claimed(Path("in.groups")):
        rival = subprocess.run([*COMMAND, "cluster", "in.txt"], capture_output=True, text=True)
    assert "Another run" in rival.stderr
    assert contents() == earlier


def test_standard_input_and_a_closed_pipe(tmp_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "cluster", "-", "--sentences"], cwd=tmp_path, **pipes) as process:
        process.stdout.close()
        _, errors = process.communicate(TEXTS.replace("\n", " ").encode())
    assert (process.returncode, errors) == (0, b"")
    [group] = tmp_path.glob("stdin.groups/groups/001-*")
    assert len(group.read_text().splitlines()) == 2


def test_help_loads_no_heavy_library():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "cluster", "--help"],
        capture_output=True,
        text=True,
    )
    assert "examples:" in shown.stdout
    assert "numpy" not in shown.stderr

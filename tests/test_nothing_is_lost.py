"""Kills, Ctrl-C, full disks, rival runs and closed pipes."""

import errno
import gzip
import json
import os
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import entailgroup
from entailgroup.store import folder

TEXTS = "The storm in Cork destroyed 14 boats.\nFourteen boats were destroyed in the Cork storm.\n"
COMMAND = [sys.executable, "-m", "entailgroup"]


def contents():
    return {
        path: path.read_bytes()
        for path in Path("in.groups").rglob("*")
        if path.is_file() and ".unfinished" not in path.parts
    }


@pytest.fixture
def earlier(command):
    Path("in.txt").write_text(TEXTS)
    command("cluster", "in.txt")
    Path("in.txt").write_text(f"{TEXTS}A cellist won a prize.")
    return contents()


def killed_at(patch):
    """Run `cluster` in a process that dies, with no clean-up, where the patch calls `die`."""
    script = (
        f"import os, pathlib, entailgroup.cli, entailgroup.pipeline\ndie = lambda *_: os._exit(9)\n{patch}\n"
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

    monkeypatch.setattr("entailgroup.store.state.write_record", fail)
    assert command("cluster", "in.txt")[0] == code
    assert contents() == earlier


def test_ctrl_c_ends_quietly_while_threads_are_inside_a_model(tmp_path):
    (tmp_path / "pairs.tsv").write_text(
        "\n".join(["text\thypothesis", *(f"{'Snow fell. ' * words}\tIt snowed." for words in range(1, 120))])
    )
    # The models are imported inside the program, as in the real command, for the order of the exit hooks.
    script = """import os, signal, threading, entailgroup.cli as cli
def interrupted(main=cli.main):
    from entailgroup.neural import CrossEncoder
    read, ctrl_c = CrossEncoder.read, threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT])
    CrossEncoder.read = lambda *arguments: ctrl_c.start() or read(*arguments)
    return main()
cli.main = interrupted
cli.program()"""
    arguments = ["score", "--pairs", tmp_path / "pairs.tsv", "--jobs", "2"]
    ended = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)
    assert (ended.returncode, ended.stderr) == (130, b"")


@pytest.mark.parametrize(("moment", "items"), [("leaving/groups", 2), ("in.groups/groups", 3)])
def test_a_kill_in_the_middle_of_the_swap_leaves_one_whole_run(earlier, moment, items):
    killed_at(
        "P = pathlib.Path; move = P.rename\n"
        f"P.rename = lambda a, b: die() if b.match({moment!r}) else move(a, b)"
    )
    assert not Path("in.groups/run.json").exists()
    with folder.claimed(Path("in.groups")) as target:
        assert len(entailgroup.load("in.groups").items.ids) == items
        target.check(entailgroup.read_items([Path("in.txt")]))  # Every file is there, and of that run.


def test_a_killed_run_resumes_and_gives_the_same_groups(command, earlier, monkeypatch):
    command("cluster", "in.txt", "-o", "whole")
    killed_at("entailgroup.pipeline.stages.find_facts = die")
    assert contents() == earlier
    monkeypatch.delattr("entailgroup.analysis.analyser.Analyser._analyse")
    monkeypatch.delattr("entailgroup.scoring.cascade.Scorer.score_candidates")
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


def test_a_rerun_keeps_an_added_row_whose_text_the_first_file_has_too(command):
    Path("mon.csv").write_text("text,outlet\nSnow shuts Oslo airport,Post\n")
    Path("tue.csv").write_text("text,outlet\nSnow shuts Oslo airport,Herald\n")
    command("cluster", "mon.csv", "-o", "run")
    command("add", "run", "tue.csv")
    assert "would be lost" in command("cluster", "mon.csv", "-o", "run")[2]
    assert command("cluster", "mon.csv", "tue.csv", "-o", "run")[0] == 0
    assert entailgroup.load("run").items.columns["outlet"] == ("Post", "Herald")


def test_a_row_that_two_new_files_share_is_added_once(command, earlier):
    for name in ("a.txt", "b.txt"):
        Path(name).write_text(f"Snow shuts Oslo airport\nOnly {name} has this line\n")
    assert "Added 3 sentences" in command("add", "in.groups", "a.txt", "b.txt")[1]


def test_add_remembers_the_encoding_and_still_reads_utf8(command):
    texts = ["Дождь закрыл мост в Твери", "Снег закрыл школы в Пскове", "Туман закрыл порт в Сочи"]
    for name, text, encoding in zip("abc", texts, ["cp1251", "cp1251", "utf-8"], strict=True):
        Path(f"{name}.txt").write_text(text, encoding)
    command("cluster", "a.txt", "--encoding", "cp1251", "--language", "en", "--scorer", "fast")
    command("add", "a.groups", "b.txt", "c.txt")
    assert list(entailgroup.load("a.groups").items.texts) == texts


def test_the_folder_itself_stays_with_its_permissions(command, earlier):
    """That is also what lets it be a mount point, which cannot be renamed."""
    run = Path("in.groups")
    run.chmod(0o700), (run / "groups.csv").chmod(0o600)
    inode = run.stat().st_ino
    assert command("add", run, "in.txt")[0] == 0
    assert [stat.S_IMODE(path.stat().st_mode) for path in (run, run / "groups.csv")] == [0o700, 0o600]
    assert run.stat().st_ino == inode


def test_nothing_crosses_the_edge_of_a_mount_point(command, monkeypatch):
    Path("in.txt").write_text(TEXTS)
    Path("volume/lost+found").mkdir(parents=True)
    volume, rename = Path("volume").resolve(), Path.rename

    def within_one_device(source, target):
        if not all(volume in path.resolve().parents for path in (source, target)):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", within_one_device)
    assert [command("cluster", "in.txt", "-o", "volume")[0] for _ in range(2)] == [0, 0]


def test_office_locks_do_not_block_add_and_its_refusals_name_no_option(command, earlier):
    for name in ("~$groups.csv", ".~lock.groups.csv#"):
        Path("in.groups", name).write_text("Ana")
    assert command("add", "in.groups", "in.txt")[0] == 0
    Path("in.groups/notes.txt").write_text("Mine")
    assert command("add", "in.groups", "in.txt")[2].endswith("is not part of a run; move it away.\n")


def test_a_read_only_file_is_named_and_kept(command, earlier):
    Path("in.groups/groups.csv").chmod(0o444)
    assert "groups.csv or its folder is read-only" in command("add", "in.groups", "in.txt")[2]
    assert contents() == earlier


def test_a_file_that_is_locked_at_the_last_moment_is_named_and_all_is_kept(command, earlier, monkeypatch):
    rename = Path.rename

    def locked(source, target):
        if source == Path("in.groups/groups.csv"):
            raise PermissionError(errno.EACCES, "In use by another process")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", locked)
    assert "groups.csv (In use by another process); close" in command("add", "in.groups", "in.txt")[2]
    assert contents() == earlier


@pytest.mark.parametrize(("ending", "code"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_workers_end_with_the_command(tmp_path, ending, code):
    (tmp_path / "in.txt").write_text(
        "".join(f"Snow shut {count} roads near Oslo.\n" for count in range(30_000))
    )
    with subprocess.Popen([*COMMAND, "cluster", "in.txt", "--paper", "--jobs", "2"], cwd=tmp_path) as process:
        workers = []
        while process.poll() is None and sum("LokyProcess" in str(one.cmdline()) for one in workers) < 2:
            time.sleep(0.2)
            workers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(ending)
    assert process.returncode == code
    _, left = psutil.wait_procs(workers, timeout=15)
    assert [one for one in left if one.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize(("piece", "cause"), [(b"word ", "a line over the limit"), (b"a\n", "lines")])
def test_a_small_gzip_of_huge_content_is_refused(command, piece, cause):
    Path("in.txt.gz").write_bytes(gzip.compress(piece * 1_000_000) * 190)
    assert cause in command("cluster", "in.txt.gz")[2]


def test_redirected_json_is_utf8_whatever_the_code_page(tmp_path):
    (tmp_path / "pairs.tsv").write_text("id\ttext\thypothesis\né₹\tSnow fell.\tIt snowed.\n", "utf-8")
    arguments = ["score", "--pairs", tmp_path / "pairs.tsv", "--scorer", "pakray"]
    output = subprocess.check_output([*COMMAND, *arguments], env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert json.loads(output.decode("utf-8"))["id"] == "é₹"

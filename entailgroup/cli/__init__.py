"""The `entailgroup` command: a thin layer over the Python functions.

Each command is a module with EXAMPLES, `arguments` and `run`. Slow imports wait in `run`, for --help's sake.
"""

import atexit
import gc
import io
import os
import signal
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from entailgroup.cli import add, cluster, correct, download, evaluate, regroup, score, train, why
from entailgroup.errors import EntailgroupError
from entailgroup.memory import share_heaps

COMMANDS = [cluster, add, correct, regroup, why, score, evaluate, train, download]
INTERRUPTED, TERMINATED = 130, 143


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise EntailgroupError(f"{message}; see `{self.prog} --help`.")


def build_parser() -> Parser:
    epilog = "start with: entailgroup cluster news.txt"
    parser = Parser(prog="entailgroup", description="Group sentences and articles by meaning.", epilog=epilog)
    parser.add_argument("--version", action="version", version=f"entailgroup {version('entailgroup')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in COMMANDS:
        name, summary = module.__name__.rpartition(".")[2], module.__doc__
        epilog = "examples:" + "".join(f"\n  entailgroup {name} {example}" for example in module.EXAMPLES)
        command = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=epilog,
            formatter_class=RawDescriptionHelpFormatter,
        )
        module.arguments(command)
        command.add_argument("-q", "--quiet", action="store_true", help="no progress bars and no summary")
        command.set_defaults(run=module.run)
    return parser


def program() -> NoReturn:
    gc.set_threshold(100_000)  # Loading models makes many objects and little garbage.
    sys.setswitchinterval(0.0005)  # A thread that returns from a model waits so long for its turn.
    share_heaps()
    code = 0
    # After Ctrl-C a thread may still be inside a model, and would abort Python's teardown. This runs last.
    atexit.register(lambda: code in (INTERRUPTED, TERMINATED) and os._exit(code))
    signal.signal(signal.SIGTERM, _terminate)
    code = main()
    gc.freeze()  # Collecting them on the way out would only add to the wait.
    sys.exit(code)


def _terminate(*_: object) -> NoReturn:
    raise KeyboardInterrupt(TERMINATED)  # So that it cleans up as after Ctrl-C.


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write a file or a pipe in its code page, and JSON must be UTF-8.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        arguments = build_parser().parse_args(argv)
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # `| head` has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (EntailgroupError, OSError) as error:
        print(f"entailgroup: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print("entailgroup: There is not enough memory; free some, or split the input.", file=sys.stderr)
        return 1
    except KeyboardInterrupt as stop:
        return TERMINATED if TERMINATED in stop.args else INTERRUPTED
    return 0

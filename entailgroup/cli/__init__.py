"""The `entailgroup` command: a thin layer over the Python functions."""

import io
import os
import sys
from collections.abc import Sequence

from entailgroup.cli.arguments import build_parser
from entailgroup.errors import EntailgroupError


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = build_parser().parse_args(argv)
        from entailgroup.cli import commands  # Slow to import, and --help does not need it.

        getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # `| head` has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (EntailgroupError, OSError) as error:
        print(f"entailgroup: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0

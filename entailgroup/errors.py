"""The exceptions that carry messages meant for users."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class EntailgroupError(Exception):
    """A problem that the user can mend. Its one line names the cause and the way out."""


class EmptyFileError(EntailgroupError):
    """A file with no items, which may be left out of a folder."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Around the imports of an optional dependency."""
    try:
        yield
    except ImportError as error:
        raise EntailgroupError(
            f"{purpose} needs the `{extra}` extra; in the clone, run: "
            f"{shlex.quote(sys.executable)} -m pip install '.[{extra}]'"
        ) from error

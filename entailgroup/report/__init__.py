"""report.html: the data, the style and the scripts of a run in one self-contained page."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from string import Template

from entailgroup.report.data import gold_data, run_data
from entailgroup.run import Run

PAGE = Path(__file__).with_name("page")
# The scripts share one scope, and each uses only those before it.
SCRIPTS = "elements run words pieces disputes layout graph story group views review why gold navigation"


def write_report(run: Run, path: Path, gold: Sequence[str | None] | None = None) -> None:
    """Write a run as one page.

    Args:
        run: A finished run.
        path: The file to write.
        gold: A label for each item at the run's level: None if unknown, and "" for a lone item.
    """
    path.write_bytes(report_page(run, gold))


def report_page(run: Run, gold: Sequence[str | None] | None = None) -> bytes:
    data = run_data(run) | {"gold": None if gold is None else gold_data(run, gold)}
    style, script = _read("style.css"), "\n".join(_read(f"{name}.js") for name in SCRIPTS.split())
    page = Template(_read("page.html")).substitute(
        # With no "<" in it, no text can close the script element or open a comment.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )
    return page.encode()  # As bytes: no system may change the hashed line ends.


def _read(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """What the Content-Security-Policy knows an inline source by."""
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"

"""Put the data, the style and the scripts into one file."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from string import Template

from entailgroup.report.data import run_data
from entailgroup.report.gold import gold_data
from entailgroup.run import Run

PAGE = Path(__file__).with_name("page")
# The scripts share one scope, and each uses only those before it.
SCRIPTS = "elements run words pieces layout graph group views why gold navigation"


def write_report(run: Run, path: Path, gold: Sequence[str | None] | None = None) -> None:
    """`gold` has a label for each item at the run's level: None if unknown, and "" for a lone item."""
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
    path.write_bytes(page.encode())  # As bytes: no system may change the hashed line ends.


def _read(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """What the Content-Security-Policy knows an inline source by."""
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"

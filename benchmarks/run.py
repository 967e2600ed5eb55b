"""Rerun quality and speed beside the peers, and rewrite the tables and the plot in the docs.

Usage: python benchmarks/run.py DATA_FOLDER PEERS_PYTHON [PART...] [--dev]

With --dev it reads the development splits, and only prints.
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import desk
import quality
import races
import scale
import sizes
from bench import DOCS, Bench

# Each part yields tables, as a name and rows. The docs mark each table's place with its name.
PARTS = {
    "speed": races.speed,
    "races": races.tables,
    "quality": quality.tables,
    "articles": races.articles,
    "disputes": desk.disputes,
    "upkeep": desk.upkeep,
    "scale": scale.tables,
    "sizes": sizes.tables,
}


def markdown(rows):
    header, *body = (f"| {' | '.join(map(str, row))} |\n" for row in rows)
    return header + "|---" * len(rows[0]) + "|\n" + "".join(body)


def publish(name, table):
    page, place = DOCS / "benchmarks.md", re.compile(rf"(?<=<!-- {name} -->\n)(\|.*\n)*")
    text, found = place.subn(lambda _: table, page.read_text(encoding="utf-8"))
    assert found == 1, f"{page} has no place for the table {name}"
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    data, peers, *chosen = (argument for argument in sys.argv[1:] if argument != "--dev")
    with TemporaryDirectory() as scratch:
        bench = Bench(Path(data), peers, "dev" if "--dev" in sys.argv else "test", Path(scratch))
        for part in [PARTS[name] for name in chosen or PARTS]:
            for name, rows in part(bench):
                print(f"{name}\n{markdown(rows)}", flush=True)
                if bench.split == "test":
                    publish(name, markdown(rows))

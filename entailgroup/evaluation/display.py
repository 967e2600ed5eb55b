"""Small tables for the terminal."""

from collections.abc import Iterable, Sequence


def format_table(rows: Iterable[Sequence[object]]) -> str:
    """The first column to the left, the others to the right, fractions to three places."""
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in cells)

"""Texts with their gold groups, to learn from."""

from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.reading.items import read_items
from entailgroup.reading.table import fold

GROUP_COLUMNS = ("event", "group", "cluster", "story", "label")


def read_groups(
    path: Path, text_column: str | None, gold_column: str | None, encoding: str | None
) -> tuple[tuple[str, ...], list[str]]:
    """A blank label or -1 comes back as "", and means that the item stands alone."""
    items = read_items([path], text_column=text_column, encoding=encoding)
    columns = {fold(name): cells for name, cells in items.columns.items()}
    for name in [fold(gold_column)] if gold_column else GROUP_COLUMNS:
        if name in columns:
            return items.texts, ["" if cell.strip() == "-1" else cell.strip() for cell in columns[name]]
    raise EntailgroupError(
        f"{path} has no column {gold_column or 'group'!r}; name the groups with --gold-column."
    )

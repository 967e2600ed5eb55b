"""Lines to rows of cells, telling real quoting from quotation marks that belong to the text."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from entailgroup.reading.files import MAX_FILE_BYTES

csv.field_size_limit(MAX_FILE_BYTES)  # Long items get our own message, with their line.

Row = tuple[int, list[str]]  # The index of its first line, and its cells.


def split_line(line: str, separator: str) -> list[str]:
    """One line's cells, read leniently: for finding the header."""
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def split_rows(lines: Sequence[str], separator: str) -> list[Row]:
    """All rows of a table whose first line is its header."""
    width = len(split_line(lines[0], separator))
    records = list(_records(lines, separator, width))
    if separator == "\t" and not _is_quoted_tsv(lines, records, width):
        return [(index, line.rstrip("\r\n").split("\t")) for index, line in enumerate(lines)]
    return [
        (index, _split_stray(lines[index], separator, width) if cells is None else cells)
        for index, cells in records
    ]


def _records(lines: Sequence[str], separator: str, width: int) -> Iterator[tuple[int, list[str] | None]]:
    """Strict CSV records, with None for each line whose quoting is not well formed."""
    spaced = separator != "\t" and f"{separator} " in lines[0]
    start = 0
    while start < len(lines):
        origin = start
        rest = (lines[index] for index in range(origin, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=spaced, strict=True)
        try:
            for cells in reader:
                span = lines[start : origin + reader.line_num]
                if _counts_up(span, separator) or (len(span) > 2 and are_whole_rows(span, separator, width)):
                    raise csv.Error
                yield start, cells
                start = origin + reader.line_num
        except csv.Error:
            yield start, None
            # The stray mark swallowed these lines. Reading each alone keeps the time linear.
            resume = max(start + 1, origin + reader.line_num - 1)
            for index in range(start + 1, resume):
                yield index, next(_records([lines[index]], separator, width))[1]
            start = resume


def _counts_up(span: Sequence[str], separator: str) -> bool:
    """Whether one record's lines are numbered in order: rows between two stray marks that happen to match."""
    starts = [line.partition(separator)[0] for line in span]
    return len(span) > 1 and all(
        len(above) < 20 and above.isdecimal() and below == str(int(above) + 1)
        for above, below in pairwise(starts)
    )


def are_whole_rows(span: Sequence[str], separator: str, width: int) -> bool:
    """Whether each of one record's lines is a row by itself, but for two marks that happen to match.

    A comma in prose has a space after it, or stands inside a number.
    """
    if len(span) < 2 or width < 2 or sum(line.count('"') for line in span) != 2:
        return False
    boundary = re.compile(rf"{re.escape(separator)}(?! |(?<=\d,)\d{{3}} )")
    return all(len(boundary.findall(line)) == width - 1 for line in span if line.strip())


def _is_quoted_tsv(lines: Sequence[str], records: list[tuple[int, list[str] | None]], width: int) -> bool:
    """Most TSV has no quoting, so it counts only where the whole file is as a spreadsheet writes it."""
    ends = [index for index, _ in records[1:]] + [len(lines)]
    for (index, cells), end in zip(records, ends, strict=True):
        if cells is None:
            return False
        span = lines[index:end]
        if any('"' in cell for cell in cells) and not any('""' in line for line in span):
            return False  # A writer that quotes would have doubled this mark.
        if len(span) > 1 and all(line.count("\t") + 1 >= width for line in span if line.strip()):
            return False  # Two stray marks that happen to match, around whole rows.
        if '"' in span[0] and '"' not in lines[0] and not re.search(r'[",;\t\r\n]', "".join(cells)):
            return False  # Nothing here needs quoting, and this writer does not quote everything.
    return True


def _split_stray(line: str, separator: str, width: int) -> list[str]:
    """A line whose marks are text. Surplus separators belong to the cell that opens with a mark."""
    cells = line.rstrip("\r\n").split(separator)
    opening = [index for index, cell in enumerate(cells) if cell.lstrip().startswith('"')]
    if len(opening) == 1 and len(cells) > width:
        merged = slice(opening[0], opening[0] + len(cells) - width + 1)
        cells[merged] = [separator.join(cells[merged])]
    return cells

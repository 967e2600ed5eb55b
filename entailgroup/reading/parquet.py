"""A Parquet file as a table."""

import io
from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.reading.files import MAX_LINES, check_size
from entailgroup.reading.json_records import record_cells
from entailgroup.reading.table import Table

PARQUET_MAGIC = b"PAR1"


def parse_parquet(path: Path, data: bytes, wanted: set[str]) -> Table:
    """Rows are numbered from 1, and read as JSON's objects are."""
    from arro3.io import read_parquet

    damaged = EntailgroupError(f"{path} is not a whole Parquet file; fetch or write it again.")
    if not (data.startswith(PARQUET_MAGIC) and data.endswith(PARQUET_MAGIC)):
        raise damaged
    records: dict[int, dict[str, str]] = {}
    size = 0
    try:
        for batch in read_parquet(io.BytesIO(data)):
            size += batch.nbytes
            check_size(path, size)
            if len(records) > MAX_LINES:
                raise EntailgroupError(f"{path} is over the limit of {MAX_LINES:,} rows; split the file.")
            for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                number, row = len(records) + 1, dict(zip(batch.column_names, values, strict=True))
                records[number] = record_cells(row, f"{path}, row {number}", wanted)
    except (EntailgroupError, KeyboardInterrupt, MemoryError):
        raise
    except BaseException:  # The library reports some damage as a panic, which is no Exception.
        raise damaged from None
    return Table.of_records(path, records, "row")

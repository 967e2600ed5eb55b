"""Pairs of a text and a hypothesis, perhaps labelled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.reading.files import read_lines
from entailgroup.reading.items import check_text
from entailgroup.reading.quoting import split_line
from entailgroup.reading.table import ID_NAMES, Header, Names, Table, find_header, parse_table

FIRST_NAMES: Names = [{"text", "premise", "sentence1", "sentencea", "text1", "texta", "1string"}]
SECOND_NAMES: Names = [{"hypothesis", "sentence2", "sentenceb", "text2", "textb", "2string"}]
LABEL_NAMES: Names = [
    {"goldlabel"},
    {"label"},
    {"gold", "entailment", "entailmentjudgment", "entailmentlabel"},
]


@dataclass(frozen=True)
class PairFile:
    """Aligned pairs. `labels` is None when the file has none."""

    ids: tuple[str, ...]
    texts: tuple[str, ...]
    hypotheses: tuple[str, ...]
    labels: tuple[str, ...] | None


def read_pairs(path: Path, *, encoding: str | None = None) -> PairFile:
    """Pairs from a table with named columns, or with just two columns and no header."""
    lines = read_lines(path, encoding)
    header = find_header(lines, [*ID_NAMES, *FIRST_NAMES, *SECOND_NAMES, *LABEL_NAMES])
    table = parse_table(path, lines, header) if header.known else _without_header(path, lines, header)
    first, second = table.find(FIRST_NAMES), table.find(SECOND_NAMES)
    if first is None or second is None:
        raise EntailgroupError(
            f"{path} has no clear pair of columns among {table.listing}; name them 'text' and 'hypothesis'."
        )
    if not table.rows:
        raise EntailgroupError(f"{path} has a header but no pairs; add one pair a row.")
    texts, hypotheses = table.texts(first), table.texts(second)
    for line, *pair in zip(table.line_numbers, texts, hypotheses, strict=True):
        for text in pair:
            check_text(text, f"{path}, line {line}")
            if not text.strip():
                raise EntailgroupError(
                    f"{path}, line {line} lacks a text or a hypothesis; fill or remove that row."
                )
    id_index, label_index = table.find(ID_NAMES), table.find(LABEL_NAMES)
    given_ids = [""] * len(texts) if id_index is None else table.stripped(id_index)
    ids = tuple(given or str(line) for given, line in zip(given_ids, table.line_numbers, strict=True))
    labels = () if label_index is None else tuple(table.stripped(label_index))
    return PairFile(ids, tuple(texts), tuple(hypotheses), labels if any(labels) else None)


def _without_header(path: Path, lines: Sequence[str], first_row: Header) -> Table:
    # The rarest separator in prose goes first. A row of two single words is a header that we don't know.
    for separator in "\t|;,":
        cells = [cell for cell in split_line(lines[first_row.index], separator) if cell.strip()]
        if len(cells) > 1:
            break
    prose = separator != "\t" and path.suffix.lower() != ".csv"
    if prose or len(cells) != 2 or all(len(cell.split()) == 1 and cell.isascii() for cell in cells):
        raise EntailgroupError(
            f"{path} has no clear pair of columns; add a header row that names 'text' and 'hypothesis'."
        )
    return parse_table(path, lines, replace(first_row, separator=separator), implied=["text", "hypothesis"])

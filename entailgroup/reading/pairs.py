"""Pairs of a text and a hypothesis, perhaps labelled or graded."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from entailgroup.errors import EntailgroupError
from entailgroup.reading.delimited import Header, find_header, parse_table
from entailgroup.reading.files import check_text, suffix_of
from entailgroup.reading.formats import read_content
from entailgroup.reading.pair_xml import parse_pair_xml
from entailgroup.reading.quoting import split_line
from entailgroup.reading.table import HEADER_SEARCH_ROWS, ID_NAMES, Names, Table, fold, wanted_names

FIRST_NAMES: Names = [{"text", "premise", "sentence1", "sentencea", "text1", "texta", "1string", "question1"}]
SECOND_NAMES: Names = [{"hypothesis", "sentence2", "sentenceb", "text2", "textb", "2string", "question2"}]
PAIR_ID_NAMES: Names = [*ID_NAMES, {"index", "idx"}]
SICK_LABELS, PARAPHRASE_FLAGS = {"entailmentjudgment", "entailmentlabel"}, {"quality", "isduplicate"}
LABEL_NAMES: Names = [
    {"goldlabel"},
    {"label"},
    {"gold", "entailment", *SICK_LABELS},
    {"class"},
    PARAPHRASE_FLAGS,
]
SCORE_NAMES: Names = [{"similarity", "similarityscore", "relatedness", "relatednessscore"}, {"score"}]
WANTED = wanted_names([*PAIR_ID_NAMES, *FIRST_NAMES, *SECOND_NAMES, *LABEL_NAMES, {"question", "sentence"}])

PLACEHOLDERS = {"XX", "-", "hidden"}
NO_SCORE = {"nan", "na", "n/a", "-"}
FLAG_LABELS = {"1": "paraphrase", "0": "not_paraphrase"}
LANGUAGE_CODES = {
    "english": "en",
    "portuguese": "pt",
    "hindi": "hi",
    "tamil": "ta",
    "malayalam": "ml",
    "punjabi": "pa",
}
MSR_ROW = re.compile(r'"?[01]"?([\t,;|])("?\d+"?\1){2}')
MSR_HEADINGS = ("Quality", "#1 ID", "#2 ID", "#1 String", "#2 String")


@dataclass(frozen=True)
class PairFile:
    """Aligned pairs. `labels` and `scores` are None when the file has none; one pair's gap is "" or NaN."""

    ids: tuple[str, ...]
    texts: tuple[str, ...]
    hypotheses: tuple[str, ...]
    labels: tuple[str, ...] | None
    scores: tuple[float, ...] | None = None
    language: str | None = None  # A code such as "hi", if the file states one language.


def read_pairs(path: Path, *, encoding: str | None = None, sheet: str | None = None) -> PairFile:
    """Pairs from a published corpus, a table with named columns, or two columns with no header."""
    content = read_content(path, WANTED, encoding, sheet)
    table = content if isinstance(content, Table) else _parse(path, content)
    first, second = table.find(FIRST_NAMES), table.find(SECOND_NAMES)
    if first is None and second is None:  # In GLUE's QNLI, the sentence entails an answer to the question.
        first, second = table.find([{"sentence"}]), table.find([{"question"}])
    if first is None or second is None:
        raise EntailgroupError(
            f"{path} has no clear pair of columns among {table.listing}; name them 'text' and 'hypothesis'."
        )
    if not table.rows:
        raise EntailgroupError(f"{path} has a header but no pairs; add one pair a row.")
    texts, hypotheses = (tuple(map(str.strip, table.texts(index))) for index in (first, second))
    for row, pair in enumerate(zip(texts, hypotheses, strict=True)):
        for text in pair:
            check_text(text, table.place(row))
            if not text:
                raise EntailgroupError(f"{table.place(row)} lacks a text or a hypothesis; fill or remove it.")
    return PairFile(_ids(table), texts, hypotheses, _labels(table), _scores(table), _language(table))


def _parse(path: Path, lines: Sequence[str]) -> Table:
    if suffix_of(path) == ".xml" or re.match(r"\s*<(\?xml|entailment-corpus|Data\b)", "".join(lines[:10])):
        return parse_pair_xml(path, "".join(lines))
    header = find_header(lines, WANTED)
    return parse_table(path, lines, header) if header.known else _without_header(path, lines, header)


def _without_header(path: Path, lines: Sequence[str], first_row: Header) -> Table:
    for index, line in enumerate(lines[:HEADER_SEARCH_ROWS]):
        if msr := MSR_ROW.match(line):
            return parse_table(path, lines, replace(first_row, index=index, separator=msr[1]), MSR_HEADINGS)
        if len(re.split("[\t,;|]+", line.strip())) >= len(MSR_HEADINGS):
            break  # A damaged first row is no title.
    # The rarest separator in prose goes first. A row of two single words is a header that we don't know.
    for separator in "\t|;,":
        cells = [cell for cell in split_line(lines[first_row.index], separator) if cell.strip()]
        if len(cells) > 1:
            break
    prose = separator != "\t" and suffix_of(path) != ".csv"
    if prose or len(cells) != 2 or all(len(cell.split()) == 1 and cell.isascii() for cell in cells):
        raise EntailgroupError(
            f"{path} has no clear pair of columns; add a header row that names 'text' and 'hypothesis'."
        )
    return parse_table(path, lines, replace(first_row, separator=separator), implied=["text", "hypothesis"])


def _ids(table: Table) -> tuple[str, ...]:
    given = table.cells(PAIR_ID_NAMES)
    if not any(given):
        given = [
            f"{a}_{b}" if a else ""
            for a, b in zip(table.cells([{"1id"}]), table.cells([{"2id"}]), strict=True)
        ]
    ids = [name or str(number) for name, number in zip(given, table.numbers, strict=True)]
    copies = Counter(ids)  # MNLI repeats some of its ids.
    return tuple(
        f"{name}:{number}" if copies[name] > 1 else name
        for name, number in zip(ids, table.numbers, strict=True)
    )


def _labels(table: Table) -> tuple[str, ...] | None:
    if (index := table.find(LABEL_NAMES)) is None:
        return None
    heading = fold(table.names[index])
    labels = ["" if label in PLACEHOLDERS else label for label in table.stripped(index)]
    if heading in PARAPHRASE_FLAGS:
        labels = [FLAG_LABELS.get(label, label) for label in labels]
    elif heading in SICK_LABELS:
        labels = [label.lower() for label in labels]
    return tuple(labels) if any(labels) else None


def _scores(table: Table) -> tuple[float, ...] | None:
    cells = ["" if cell.lower() in NO_SCORE else cell for cell in table.cells(SCORE_NAMES)]
    for row, cell in enumerate(cells):
        if cell and not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?", cell):
            raise EntailgroupError(
                f"{table.place(row)} has the score {cell[:40]!r}; write a number such as 3.5, or nothing."
            )
    return (
        tuple(float(cell.replace(",", ".")) if cell else math.nan for cell in cells) if any(cells) else None
    )


def _language(table: Table) -> str | None:
    code, *others = {
        LANGUAGE_CODES.get(cell.lower(), cell.lower()) for cell in table.cells([{"language"}, {"lang"}])
    }
    return code if len(code) == 2 and not others else None

"""Users' files to items and pairs: bytes, then lines, then cells, then named columns."""

from entailgroup.reading.dates import read_days
from entailgroup.reading.files import check_text
from entailgroup.reading.groups import read_groups
from entailgroup.reading.inputs import read_items
from entailgroup.reading.items import Items
from entailgroup.reading.pairs import PairFile, read_pairs

__all__ = ["Items", "PairFile", "check_text", "read_days", "read_groups", "read_items", "read_pairs"]

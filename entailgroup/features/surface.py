"""Measures of wording that need no parser, and so serve every language."""

from entailgroup.analysis import spelling
from entailgroup.analysis.corpus import View
from entailgroup.features import overlap, sequences
from entailgroup.features.overlap import match, missing
from entailgroup.features.pairs import measure

VIEWS: dict[str, View] = {
    "written_words": spelling.words,
    "numerals": spelling.numerals,
    "capitals": spelling.capitals,
    **{f"letters_{length}": spelling.Letters(length) for length in (2, 3, 4, 6)},
}
EDIT_DISTANCE = measure("edit_distance", sequences.edit_rate, spelling.words)
SURFACE = (
    *(match(f"{name}_share", view) for name, view in VIEWS.items()),
    *(missing(f"{name}_missing", view) for name, view in VIEWS.items()),
    *(measure(f"{name}_cosine", overlap.cosine, view) for name, view in VIEWS.items()),
    measure("written_length", sequences.length, spelling.words),
    measure("written_subsequence", sequences.common_subsequence, spelling.words),
    measure("letter_subsequence", sequences.common_subsequence, spelling.Letters(1)),
    EDIT_DISTANCE,
)

"""Which predicted item each gold row is about."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from entailgroup.errors import EntailgroupError
from entailgroup.reading.corrections import INERT
from entailgroup.reading.groups import Labelling


def match_items(predicted: Labelling, gold: Labelling) -> tuple[dict[int, int], str]:
    """Gold rows mapped to predicted rows, and whether "id" or "text" matched them."""
    if not (predicted.ids and gold.ids) and not (predicted.texts and gold.texts):
        raise EntailgroupError(
            f"{predicted.path} and {gold.path} share no key; give both ids, or both texts."
        )
    ours, theirs = _comparable(predicted.texts), _comparable(gold.texts)
    by_id, by_text = _pair_up(predicted.ids or (), gold.ids or ()), _pair_up(ours, theirs)
    clashes = [row for row, at in by_id.items() if ours and theirs and theirs[row] not in ("", ours[at])]
    # A few clashes mean that one file was edited. Many mean that the two number their items differently.
    if gold.ids and 0 < 2 * len(clashes) < len(by_id):
        raise EntailgroupError(
            f"The id {gold.ids[clashes[0]]!r} has another text in {gold.path} than in {predicted.path}; "
            "mend it, or drop the gold's id column or its text column."
        )
    matches, key = (by_text, "text") if clashes or len(by_text) > len(by_id) else (by_id, "id")
    if 2 * len(matches) < min(len(predicted), len(gold)):
        raise EntailgroupError(
            f"Only {len(matches):,} of the {len(gold):,} items in {gold.path} are in {predicted.path}; "
            "give gold labels for the same sentences."
        )
    return matches, key


def _comparable(texts: Sequence[str] | None) -> list[str]:
    return [" ".join(unicodedata.normalize("NFC", INERT.sub("", text)).split()) for text in texts or ()]


def _pair_up(ours: Sequence[str], theirs: Sequence[str]) -> dict[int, int]:
    """Equal keys, with the copies of a key paired in order."""
    waiting = defaultdict(list)
    for row in reversed(range(len(ours))):
        waiting[ours[row]].append(row)
    return {row: waiting[key].pop() for row, key in enumerate(theirs) if key and waiting.get(key)}

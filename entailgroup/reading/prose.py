"""Prose to sentences: lines, then paragraphs, then sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from statistics import fmean

from entailgroup.reading.boundaries import sentence_starts

STOP = r"""[.!?।॥。]["'”’»)\]]*"""
NO_ABBREVIATION = r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bvs)"
ENDS_IN_STOP, ANY_STOP = re.compile(STOP + "$"), re.compile(NO_ABBREVIATION + STOP + r"(?: |$)")
BULLET = re.compile(r"[-*•] ")
SAMPLE_LINES = 5000

Lines = list[tuple[int, str]]  # Each with its number.


def split_sentences(lines: Sequence[str], language: str) -> Iterator[tuple[int, str]]:
    """Each sentence, with the number of the line that it starts on."""
    for paragraph in _paragraphs(lines):
        for passage in _passages(paragraph):
            text = " ".join(line for _, line in passage)
            line_ends = list(accumulate(len(line) + 1 for _, line in passage))
            for start, end in pairwise([*sentence_starts(text, language), len(text)]):
                yield passage[bisect_right(line_ends, start)][0], text[start:end].strip()


def looks_wrapped(lines: Sequence[str]) -> bool:
    """Whether many lines break off inside a sentence."""
    paragraphs = list(_paragraphs(lines[:SAMPLE_LINES]))
    wraps = sum(_wraps([line for _, line in passage]) for whole in paragraphs for passage in _passages(whole))
    return 4 * wraps > sum(len(paragraph) - 1 for paragraph in paragraphs)


def _wraps(texts: Sequence[str]) -> int:
    """Breaks inside a sentence, if the passage has an even margin and ends in a full stop."""
    starts = [below[0] for above, below in pairwise(texts) if not ENDS_IN_STOP.search(above)]
    if not starts or not ENDS_IN_STOP.search(texts[-1]) or _share_full(texts) < 0.85:
        return 0
    # Without letter case, it takes more lines to tell prose from headlines.
    return sum(
        start.islower() or (len(texts) > 4 and start.isalpha() and not start.isupper()) for start in starts
    )


def _fullness(texts: Sequence[str]) -> list[float]:
    """How near the margin each line but the last would come with the next word."""
    width = max(map(len, texts))
    return [len(f"{above} {below.split(maxsplit=1)[0]}") / width for above, below in pairwise(texts)]


def _share_full(texts: Sequence[str]) -> float:
    return fmean(fullness > 0.9 for fullness in _fullness(texts))


def _paragraphs(lines: Sequence[str]) -> Iterator[Lines]:
    numbered = enumerate(map(str.strip, lines), 1)
    return (list(run) for filled, run in groupby(numbered, key=lambda line: bool(line[1])) if filled)


def _passages(paragraph: Lines) -> list[Lines]:
    """Runs of lines that were wrapped. Titles, bullets and lists of headlines end without a full stop."""
    texts = [line for _, line in paragraph]
    has_stops = any(map(ANY_STOP.search, texts))
    is_list = not has_stops or (len(texts) > 5 and _share_full(texts) < 0.5)
    passages = [paragraph[:1]]
    for (number, line), fullness in zip(paragraph[1:], _fullness(texts), strict=True):
        ended = is_list or (line[0].isupper() and fullness < 0.5) or BULLET.match(line)
        if ended and (not line[0].islower() or texts[0].islower()):  # Some lists are all in lower case.
            passages.append([])
        passages[-1].append((number, line))
    return passages

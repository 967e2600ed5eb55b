"""Tell a corpus's language, and which models serve it."""

from collections import Counter
from collections.abc import Sequence
from heapq import nsmallest
from zlib import crc32

import pycld2
import regex

from entailgroup.analysis import wordnet
from entailgroup.analysis.words import stem
from entailgroup.errors import EntailgroupError

ENGLISH = "en"
MIXED = "mul"  # ISO 639's code for several languages.
SAMPLE = 500
OPENING = 400  # The characters of a text that are looked at.
FEW_LINES = 8  # Among fewer, a name or two could tip the vote.
STRAY_SHARE = 0.1
STRAY_LINES = 3  # In a small file, so many lines are strays if they are under a third of it.
CURRENT_CODES = {"iw": "he", "jw": "jv", "nb": "no", "zh-Hant": "zh", "sr-ME": "sr"}
DETECTED = set(pycld2.DETECTED_LANGUAGES)
CODES = {
    spelling.lower(): CURRENT_CODES.get(code, code)
    for name, code in pycld2.LANGUAGES
    if name in DETECTED and not name.startswith("X_")
    for spelling in (name, code, CURRENT_CODES.get(code, code))
} | {"mixed": MIXED, MIXED: MIXED, "nb": "no", "eng": "en", "por": "pt", "hin": "hi", "tam": "ta"}
NOT_PROSE = regex.compile(r"\p{C}|https?://\S+")  # CLD2 refuses control characters.
NAME = regex.compile(r"(?=\p{Latin})\p{Lu}\S*(?:(?: \p{Ll}{1,3}){1,2}(?= \p{Lu}))?")  # With its "de la".
WORD = regex.compile(r"[\p{L}\p{M}]{3,}")


def choose_language(texts: Sequence[str], asked: str | None) -> str:
    """The code of the language asked for, or else of the texts'. In doubt it is English."""
    if asked is None:
        return _detect(texts)
    if code := CODES.get(regex.sub(r"[-_]\w{2,4}$", "", asked.strip().lower())):
        return code
    raise EntailgroupError(
        f"Unknown language {asked!r}; give a code such as en, pt, hi or ta, a name such as Portuguese, "
        "or mixed."
    )


def model_name(name: str, language: str) -> str:
    """The shipped model that does this job in this language."""
    if language == ENGLISH:
        return name
    if name == "pakray":
        raise EntailgroupError(
            f"--paper and the pakray scorer work on English only, and the language here is {language!r}; "
            "use another scorer, or --language en if the text is English."
        )
    return f"multilingual-{'default' if name == 'accurate' else name}"


def language_of(text: str, likely: str | None = None, guess: bool = False) -> str | None:
    """CLD2's verdict. It gives none on a few words, unless told to guess."""
    hint = {"hintLanguageHTTPHeaders": likely} if likely else {}
    _, _, [(_, code, *_), *_] = pycld2.detect(NOT_PROSE.sub(" ", text), True, bestEffort=guess, **hint)
    return CODES.get(code.lower())


def _detect(texts: Sequence[str]) -> str:
    """The lines vote. A sample by hash does not depend on their order."""
    openings = {text[:OPENING] for text in texts}
    lines = nsmallest(SAMPLE, openings, key=lambda line: (crc32(line.encode(errors="replace")), line))
    nameless = [NAME.sub("", line) for line in lines]
    likely = _likely(" ".join(nameless))
    verdicts = [language_of(line, likely if likely != ENGLISH else None) for line in lines]
    if len(lines) < FEW_LINES:
        verdicts = [
            verdict if verdict in {ENGLISH, likely} else _likely(line, likely)
            for verdict, line in zip(verdicts, nameless, strict=True)
        ]
    votes = Counter(verdict or likely for verdict in verdicts or [likely])
    [(leader, count)] = votes.most_common(1)
    strays = votes.total() - count
    if leader == ENGLISH:  # CLD2 takes a headline full of names for Malay or Danish.
        doubted = (
            line for verdict, line in zip(verdicts, lines, strict=True) if (verdict or likely) != ENGLISH
        )
        strays -= sum(
            2 * familiar >= words > 0 for familiar, words in map(_familiar, map(str.lower, doubted))
        )
    few_strays = strays <= max(STRAY_SHARE * votes.total(), STRAY_LINES) and 2 * strays < count
    return leader if few_strays else MIXED


def _likely(text: str, otherwise: str = ENGLISH) -> str:
    """CLD2 errs on a few words, so its verdict is held against the share of everyday English in them."""
    familiar, words = _familiar(text)
    if 3 * familiar >= 2 * words > 0:
        return ENGLISH
    return language_of(text, guess=words >= 3 * (familiar + 1)) or otherwise


def _familiar(text: str) -> tuple[int, int]:
    """How many of the distinct words are everyday English, and how many there are."""
    words = set(WORD.findall(text)[:SAMPLE])
    return sum(wordnet.is_everyday(stem(word)) for word in words), len(words)

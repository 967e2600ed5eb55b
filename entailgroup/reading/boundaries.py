"""Where sentences start: sentencex proposes, and the word after a doubtful full stop decides."""

from functools import cache

import regex

from entailgroup.analysis.languages.detection import MIXED, language_of, spacy_module, stop_words

BAR_AS_DANDA = regex.compile(r"(?<=\p{Devanagari} ?)\|")
ABBREVIATIONS = set(  # Neither sentencex nor spaCy knows them.
    "Av. Cllr. Dra. Mme. Mlle. Pres. Rs. Sra. Srs. approx. n. डॉ. प्रो. रु. ரூ. திரு. திருமதி.".split()  # noqa: SIM905
)
ORDINALS_WITH_STOP = {
    "bs",
    "cs",
    "da",
    "de",
    "et",
    "fi",
    "hr",
    "hu",
    "is",
    "lv",
    "no",
    "pl",
    "sk",
    "sl",
    "sr",
    "tr",
}
ORDINAL, INITIAL = regex.compile(r"\d{1,3}\."), regex.compile(r"\p{Lu}\.")
CLOCK = regex.compile(r"[ap]\.m\.$")
AFTER_CLOCK = regex.compile(r"\w+day\b|[A-Z]{2,4}\b|Eastern|Central|Pacific|[A-Z]\w+\.? \d")
WORD = regex.compile(r"\W*(\w*)")
CONTEXT = 40  # The characters that are looked at on each side.


def sentence_starts(text: str, language: str) -> list[int]:
    import sentencex

    if language == MIXED:
        language = language_of(text) or "en"
    text = BAR_AS_DANDA.sub("।", text)
    starts, end = [0], 0
    for sentence in filter(None, map(str.strip, sentencex.segment(language, text))):
        start = max(text.find(sentence, end), end)
        before, after = text[max(starts[-1], start - CONTEXT) : start], text[start : start + CONTEXT]
        if any(map(str.isalpha, before)) and _is_boundary(before, after, language):
            starts.append(start)
        end = start + len(sentence)
    return starts


def _is_boundary(before: str, after: str, language: str) -> bool:
    last, following = before.split()[-1].lstrip("\"'“‘«(["), WORD.findall(after)[0]
    if after[0].islower() and not before.islower():  # "Why?" he asked.
        return False
    if CLOCK.search(last):  # At 9 a.m. Monday
        return not AFTER_CLOCK.match(after)
    is_ordinal = language in ORDINALS_WITH_STOP and ORDINAL.fullmatch(last)
    if is_ordinal or INITIAL.fullmatch(last) or last in _abbreviations(language):
        return following.istitle() and following.lower() in stop_words(language)
    return True


@cache
def _abbreviations(language: str) -> set[str]:
    try:
        known = spacy_module(language, "tokenizer_exceptions").TOKENIZER_EXCEPTIONS
    except ImportError, AttributeError:
        known = {}
    # "Inc." and "Calif." often end a sentence, and sentencex judges English ones well.
    return ABBREVIATIONS | {word for word in known if word.endswith(".") and language != "en"}

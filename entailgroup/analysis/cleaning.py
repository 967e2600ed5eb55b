"""Strip what feeds, pages and posts wrap around a claim. Only the analysis sees the result."""

import html
import re
from collections.abc import Sequence

import regex

from entailgroup.analysis.languages import gazetteer
from entailgroup.analysis.languages.detection import ENGLISH, stop_words
from entailgroup.analysis.outlets import without_outlets
from entailgroup.analysis.quantities.parsing import in_digits

ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,30});")
MOST_ESCAPES = 3
# By name, since newswire puts firms and tickers between angle brackets too.
ATTRIBUTES = r"(?:\s+[\w:-]+=[^<>]*)?\s*/?>"
INLINE_TAG = re.compile(
    rf"</?(?:a|abbr|b|cite|code|em|font|i|mark|q|s|small|span|strong|su[bp]|u){ATTRIBUTES}", re.I
)
BLOCK_TAG = re.compile(
    rf"</?(?:article|blockquote|[bh]r|div|fig(?:ure|caption)|h[1-6]|iframe|img|li|[ou]l|p|pre|script|section|style"
    rf"|table|tbody|t[dhr]){ATTRIBUTES}|<!\[CDATA\[|\]\]>|<!--[^<>]*-->",
    re.I,
)
UNSHOWN = re.compile(rf"<(script|style){ATTRIBUTES}(?:(?!</?\1).)*</\1>", re.I | re.S)
PLAIN_MARKS = str.maketrans("‘’“”", "''\"\"", "\u00ad\u200b\u2060\ufeff")
REPEATED_MARK = re.compile(r"([^\w\s]|_)\1{3,}")

# GDELT writes "$1 , 500", "6 . 5 %" and "U . S .", and typesetters "12 000".
SPACED_FIGURE = re.compile(
    r"(?<![\d.,])\d{1,3}(?: , \d{3}(?!\d))*(?: \. \d+| , \d\d?(?= %)| : \d\d\b)?(?: %)?"
)
SPACED_INITIALS = re.compile(r"\b(?:[A-Za-z] \.(?: |$)){2,}")
SPACED_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:[\u00a0\u2009\u202f]\d{3}|(?: \d{3})* 000)+(?!\d)")

LINK = re.compile(r"(?:\bhttps?://|\bwww\.[\w.-]+/|\bpic\.twitter\.com/|\bt\.co/)\S+")
REPOST = re.compile(r"^(?:(?:RT|MT) @\w+:? ?)+| \(?via @\w+\)?$")
HASHTAG = regex.compile(r"#\w*\p{L}\w*")
HANDLE = regex.compile(r"(?<![\w&])[#@](\w*\p{L}\w*)")
CAMEL_HUMP = regex.compile(r"(?<=\p{Ll}{2})(?=\p{Lu})|_")
GENERIC_TAGS = {"breaking", "breakingnews", "news", "latest", "live", "local", "trending", "update", "viral"}

WIRE_TAGS = re.compile(
    r"^(?:(?:(?:UPDATE|WRAPUP|RPT|CORRECTED|REFILE|EXCLUSIVE)(?: \d+)?-"
    r"|(?i:update(?: \d+)?|breaking(?: news)?|exclusive|just in|video|watch|photos):) ?)+"
)
UPDATE_NUMBER = re.compile(r"^\d(?:st|nd|rd|th) L[dD]: | -- (?:\d(?:st|nd|rd|th) )?Update$")
CASED_WORD = regex.compile(r"(?<![\w.&$])\p{L}+(?![\w&]|\.\w)")  # Not "U.S.", "AT&T" or "$NRV".
CUT_OFF = re.compile(r" ?(?:\.\.\.|…)(?: \[\+\d+ chars\])?$")


def cleaned(texts: Sequence[str], language: str, outlets: Sequence[str] | None = None) -> list[str]:
    """Each text's claim, or the text itself if it has none.

    With `outlets`, the publishers' names if any are known, the texts are one corpus and teach more names.
    """
    claims = {text: _claim(text, language) for text in set(texts)}
    bare = without_outlets(set(claims.values()), outlets)
    if language == ENGLISH:
        bare = {
            claim: _in_sentence_case(rest) if is_capitalised(rest) else rest for claim, rest in bare.items()
        }
    return [bare[claims[text]] or text for text in texts]


def is_capitalised(text: str) -> bool:
    """Whether it is in Title Case or in capitals, where a capital says nothing of a word."""
    words = CASED_WORD.findall(text)[1:]
    lower = sum(word.islower() for word in words if len(word) > 4)
    common = sum(word[0].isupper() and gazetteer.is_common(word.lower()) for word in words)
    return text.isupper() or (
        common > 0 and 4 * lower <= common - 1 and common > sum(map(str.islower, words)) - 1
    )


def _in_sentence_case(text: str) -> str:
    """So that only names keep their capitals."""
    shouted = text.isupper()

    def recased(found: regex.Match[str]) -> str:
        word = found[0]
        if not (shouted or word.istitle()) or word in ("I", "US"):
            return word
        if gazetteer.is_common(word.lower()) or (
            text[found.start() - 1 : found.start()] == "'" and len(word) < 3
        ):
            return word.capitalize() if found.start() < 2 else word.lower()
        return word.capitalize() if len(word) > 3 else word

    return CASED_WORD.sub(recased, text)


def _claim(text: str, language: str) -> str:
    text = " ".join(_joined_figures(in_digits(as_shown(text))).split())
    if any(mark in text for mark in "#@/"):
        text = _without_post_marks(text, language)
    text = CUT_OFF.sub("", WIRE_TAGS.sub("", text))
    return UPDATE_NUMBER.sub("", text)


def as_shown(text: str) -> str:
    """As a browser shows it. Feeds often escape their text twice."""
    for _ in range(MOST_ESCAPES if "&" in text else 0):
        text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if ">" in text:
        text = BLOCK_TAG.sub(" ", INLINE_TAG.sub("", UNSHOWN.sub(" ", text)))
    return REPEATED_MARK.sub(r"\1\1\1", text.translate(PLAIN_MARKS))


def _joined_figures(text: str) -> str:
    if " ." in text:
        text = SPACED_INITIALS.sub(lambda found: found[0].replace(" ", "") + " ", text)
    text = SPACED_FIGURE.sub(lambda found: found[0].replace(" ", ""), text)
    return SPACED_THOUSANDS.sub(lambda found: ",".join(found[0].split()), text)


def _without_post_marks(text: str, language: str) -> str:
    words = REPOST.sub("", text).split()
    end = len(words)
    while end and (HASHTAG.fullmatch(words[end - 1]) or LINK.match(words[end - 1])):
        end -= 1
    if 0 < end < len(words) and _completes(words[:end], words[end], language):
        end += 1
    claim = REPOST.sub("", " ".join(LINK.sub("", " ".join(words[:end])).split()))
    return HANDLE.sub(lambda found: CAMEL_HUMP.sub(" ", found[1]), claim)


def _completes(words: Sequence[str], tag: str, language: str) -> bool:
    """Whether the first of the trailing hashtags is still part of the sentence, as in "Quake hits #Nepal"."""
    name, last = tag[1:].lower(), words[-1]
    if not tag.startswith("#") or not (last[-1].isalnum() or last[-1] == ":") or name in GENERIC_TAGS:
        return False
    return name not in "".join(words).lower() or last.lower() in stop_words(language)

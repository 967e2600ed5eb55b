"""Tell the outlet's name after a headline from a part of its story, such as its town."""

import re
from collections import Counter
from collections.abc import Collection

import regex

from entailgroup.analysis.languages import gazetteer, wordnet
from entailgroup.analysis.words import stem

DASH = re.compile(r" (?:[-–—|·•»]|--|::)(?= )")
NAME_LIKE = regex.compile(r"[\p{Lu}\p{Lo}][\w.'&+-]*(?: (?:[\p{Lu}\p{Lo}\d&(][\w.'&+()-]*|\p{Ll}{1,3})){0,5}")
FAMILIAR = re.compile(
    r"(?:[A-Z][\w.'-]* ){0,3}(?:\w*News|Post|Times|Radio|TV|Herald|Journal|Tribune|Gazette|Daily|Press"
    r"|Channel(?= \d)|Chronicle|Observer|Guardian|Telegraph|Reuters|Bloomberg|AP|AFP|BBC|CNN|CBS|NBC|ABC)"
    r"(?: \d\d?)?(?:$|: (?i:news)|,? (?:& )?Weather)"
    r"|[\w.-]+\.(?i:com|net|org|co\.[a-z]{2})\b(?! [a-z])"
    r"|(?:FOX|CBS|NBC|ABC) ?(?:\d\d? [A-Z]\w+|[A-Z]\w+ \d\d?|\d\d?)$"
    r"|[KW][A-Z]{2,3}(?:[ -]?TV\b|\d+$|: News| (?:News|Channel|Local) \d)"
)
CALL_SIGN = re.compile(r"[KW][A-Z]{3}")  # It may be KIEV, unless an outlet's name follows.
BRAND = re.compile(r"(?:[A-Z][a-z]{2,}){2,}")
VERDICT = re.compile(r"(?i)\b(?:no|not|false|true|fake|hoax|denied|misleading|debunked)\b")
WORD = regex.compile(r"\w+")
LEAST_WORDS = 3  # Of the headline. In a script without spaces, four characters count as a word.
LONGEST = 200  # The characters at the end of a text in which a suffix is sought.
LEAST_HEADLINES = 3
USUAL_SHARE, FAMILIAR_SHARE = 0.7, 0.2


def without_outlets(texts: Collection[str], outlets: Collection[str] | None) -> dict[str, str]:
    """Each text, cut before the first of its suffixes that names an outlet."""
    parted = {text: suffixes for text in texts if (suffixes := _suffixes(text))}
    if not parted:
        return {text: text for text in texts}
    listed = set(map(_key, set(outlets or ()))) - {""}
    named = {name for suffixes in parted.values() for name in suffixes.values()}
    known = {
        name for name in named if _key(name) in listed or (FAMILIAR.match(name) and not VERDICT.search(name))
    }
    if outlets is not None:
        known |= _learnt(texts, parted, known)
    return {text: _cut(text, parted.get(text, {}), known) for text in texts}


def _cut(text: str, suffixes: dict[int, str], known: set[str]) -> str:
    end = len(text)
    for dash, name in reversed(suffixes.items()):
        if name in known or (end < len(text) and CALL_SIGN.fullmatch(name)):
            end = dash
    return text[:end].rstrip(" -|") if end < len(text) else text


def _suffixes(text: str) -> dict[int, str]:
    """The parts that follow dashes, by where their dashes stand."""
    dashes = list(DASH.finditer(text, max(0, len(text) - LONGEST)))
    ends = [dash.start() for dash in dashes[1:]] + [len(text)]
    return {
        dash.start(): text[dash.end() : end].strip()
        for dash, end in zip(dashes, ends, strict=False)
        if _length(text[: dash.start()]) >= LEAST_WORDS
    }


def _length(headline: str) -> int:
    return headline.count(" ") + 1 if " " in headline or headline.isascii() else len(headline) // 4


def _key(name: str) -> str:
    """An outlet's name or its site's, such that "The Verge" and "www.theverge.com" are one."""
    site = re.sub(r"^www\.|(\.co)?\.[a-z]{2,4}$", "", name.strip().casefold())
    return "".join(WORD.findall(site)).removeprefix("the")


def _learnt(texts: Collection[str], parted: dict[str, dict[int, str]], known: set[str]) -> set[str]:
    """Names that end several unrelated headlines, or any that ends one in a feed where outlets end most."""
    endings = Counter(suffixes[max(suffixes)] for suffixes in parted.values())
    recognised = sum(endings[name] for name in known)
    is_usual = len(parted) >= USUAL_SHARE * len(texts) and recognised >= FAMILIAR_SHARE * len(parted)
    headlines: dict[str, list[set[str]]] = {}
    for text, suffixes in sorted(parted.items()):  # Which headlines count as unrelated depends on the order.
        words = set(WORD.findall(text[: min(suffixes)].lower()))
        for name in suffixes.values():
            unrelated = headlines.setdefault(name, [])
            is_brand = BRAND.fullmatch(name)  # Its headlines may all follow one template.
            if len(unrelated) < LEAST_HEADLINES and (
                is_brand or all(4 * len(words & other) <= len(words) for other in unrelated)
            ):
                unrelated.append(words)
    likely = {
        name
        for name, unrelated in headlines.items()
        if (len(unrelated) == LEAST_HEADLINES or (is_usual and endings[name])) and _may_be_outlet(name)
    }
    if not likely:
        return likely
    # Towns and people stand inside headlines too, as outlets seldom do.
    inside = Counter(
        word
        for text in texts
        for word in set(WORD.findall(text[: min(parted.get(text, [len(text)]))].lower()))
    )
    return {
        name
        for name in likely
        if 2 * min(inside[word] for word in WORD.findall(name.lower()))
        < max(endings[name], LEAST_HEADLINES - 1)
    }


def _may_be_outlet(name: str) -> bool:
    is_dateline = name.isupper() and len(name) > 3
    is_word = " " not in name and wordnet.is_everyday(stem(name.lower()))  # "Police", "Report"
    return bool(NAME_LIKE.fullmatch(name)) and not (
        is_dateline or is_word or VERDICT.search(name) or gazetteer.find(name)
    )

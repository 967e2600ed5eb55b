"""spaCy's attribute ruler tries 179 rules on every token. Here it is asked once for each kind of token."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.tokens import Doc

# The words and the relation that start a rule on two tokens, and the words that a rule finds by a pattern.
UNUSUAL = ["ai", "gon", "got", "let", "c'm", "y", "y'", "expl", "nothin'", "nuthin'"]


def apply_rules(ruler: Any, docs: Iterable[Doc]) -> None:
    named, unusual = _named_words(ruler), set(map(ruler.vocab.strings.add, UNUSUAL))
    for doc in docs:
        tags, relations, words, spaces = doc.to_array(["TAG", "DEP", "LOWER", "IS_SPACE"]).T.tolist()
        if any(spaces) or not unusual.isdisjoint(words + relations):
            ruler(doc)
            continue
        for token, tag, relation, word in zip(doc, tags, relations, words, strict=True):
            token.pos, token.morph, token.lemma = _attributes(ruler, tag, relation, named.get(word, "word"))


@cache
def _named_words(ruler: Any) -> dict[int, str]:
    """By their hashes. To the rules, all other words are alike."""
    tests = [token.get("LOWER", {}) for rule in ruler.patterns for one in rule["patterns"] for token in one]
    words = [word for test in tests for word in ([test] if isinstance(test, str) else test.get("IN", []))]
    return {ruler.vocab.strings.add(word): word for word in words}


@cache
def _attributes(ruler: Any, tag: int, relation: int, word: str) -> tuple[int, Any, int]:
    from spacy.tokens import Doc

    [token] = doc = Doc(ruler.vocab, [word])
    token.tag, token.dep = tag, relation
    ruler(doc)
    return token.pos, token.morph, token.lemma

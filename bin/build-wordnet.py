"""Derive the shipped word table from WordNet 3.0's database files (Debian: wordnet-base).

Usage: python bin/build-wordnet.py WORDNET_FOLDER
"""

import gzip
import sys
from collections import defaultdict
from pathlib import Path

from entailgroup.analysis.languages.wordnet import EVERYDAY, TABLE
from entailgroup.analysis.words import stem

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
COMMON_SENSES = 3  # Rare senses make every verb a synonym of "make".
IMPLIED = {"@", "+", "\\", "*", ">", "&"}  # Hypernym, derivation, pertainym, entailment, cause, similar.


def records(path):
    return [line.split() for line in path.read_text().splitlines() if not line.startswith(" ")]


def read_synsets(folder):
    """Each synset's words, and its pointers as (kind, synset, source word number, target word number).

    Also every (synset, word) with its capitals, which tell a name from an everyday word.
    """
    words, pointers, spellings = {}, {}, set()
    for letter, name in PARTS_OF_SPEECH.items():
        for fields in records(folder / f"data.{name}"):
            synset, end = (letter, fields[0]), 4 + 2 * int(fields[3], 16)
            words[synset] = [word.lower().partition("(")[0] for word in fields[4:end:2]]
            spellings.update((synset, word.partition("(")[0]) for word in fields[4:end:2])
            starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
            pointers[synset] = [
                (kind, (part.replace("s", "a"), offset), int(ends[:2], 16), int(ends[2:], 16))
                for kind, offset, part, ends in (fields[start : start + 4] for start in starts)
            ]
    return words, pointers, spellings


def main(folder):
    words, pointers, spellings = read_synsets(folder)
    everyday = set()
    table = defaultdict(lambda: (set(), set(), set()))
    for letter, name in PARTS_OF_SPEECH.items():
        for lemma, _, senses, *rest in records(folder / f"index.{name}"):
            if rest[-int(senses) - 1] != "0" and ((letter, rest[-int(senses)]), lemma) in spellings:
                everyday.add(stem(lemma))
            synonyms, implied, antonyms = table[lemma]
            for offset in rest[-int(senses) :][:COMMON_SENSES]:
                synset = letter, offset
                synonyms.update(words[synset])
                for kind, other, source, target in pointers[synset]:
                    linked = [words[other][target - 1]] if target else words[other]
                    if kind == "!":
                        antonyms.update(linked)
                    elif kind in IMPLIED and (not source or words[synset][source - 1] == lemma):
                        implied.update(linked)
    lines = []
    for lemma, (synonyms, implied, antonyms) in sorted(table.items()):
        columns = [
            " ".join(sorted(word for word in column if word.isalpha() and word != lemma))
            for column in (synonyms, implied - synonyms, antonyms - synonyms)
        ]
        if lemma.isalpha() and any(columns):
            lines.append("\t".join([lemma, *columns]))
    TABLE.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    EVERYDAY.write_text(" ".join(sorted(filter(str.isalpha, everyday))) + "\n")
    print(f"{len(lines)} words in {TABLE}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

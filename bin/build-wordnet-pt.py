"""Derive the shipped table of Portuguese stems from OpenWordNet-PT, with WordNet 3.0's links between senses.

Usage: python bin/build-wordnet-pt.py WORDNET_FOLDER WN_DATA_POR_TAB
Both are in NLTK's data: corpora/wordnet and corpora/omw-1.4/por/wn-data-por.tab.
"""

import gzip
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from entailgroup.analysis.languages.portuguese import RELATIONS, TABLE, stem

POINTERS = {"@": "hypernym", "!": "antonym"} | dict.fromkeys(["+", "\\", "*", ">", "&", "#p", "#m"], "other")


def main(folder, portuguese):
    _, pointers, _ = import_module("build-wordnet").read_synsets(folder)
    members = defaultdict(set)
    for line in portuguese.read_text(encoding="utf-8").splitlines()[1:]:
        sense, kind, word, *_ = line.split("\t")
        if kind.endswith("lemma") and word.isalpha():
            offset, part = sense.split("-")
            members[part.replace("s", "a"), offset].add(stem(word.lower()))
    table = defaultdict(lambda: defaultdict(set))
    for synset, stems in members.items():
        for word in stems:
            table[word]["parts"].add(synset[0])
            table[word]["synonym"] |= stems - {word}
            for kind, other, *_ in pointers.get(synset, []):
                if kind in POINTERS:
                    table[word][POINTERS[kind]] |= members.get(other, set()) - {word}
    lines = [
        "\t".join([word, *(" ".join(sorted(entry[column])) for column in ("parts", *RELATIONS))])
        for word, entry in sorted(table.items())
    ]
    TABLE.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{len(lines)} stems in {TABLE}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

"""Tamil cases, tenses and parts of speech, read from suffixes in place of a shallow parser."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from entailgroup.analysis import spelling

if TYPE_CHECKING:
    from spacy.tokens import Doc

CASES = ("nominative", "accusative", "dative", "genitive", "locative", "benefactive", "sociative")
TENSES = ("past", "present", "future")
TAGS = ("NN", "NNP", "JJ", "RB", "VM")

PERSON = "(ான்|ாள்|ார்|ார்கள்|னர்|ேன்|ோம்|ாய்|ீர்கள்|து|ன)"
# The first ending that fits decides.
ENDINGS = {
    f"(கிற|கின்ற)({PERSON})?": ("VM", "present"),
    f"(ந்த|த்த|ட்ட|ற்ற|ய்த|ண்ட|ன்ற|ின|ிய|ுள்ள){PERSON}": ("VM", "past"),
    f"(ப்ப|வ|ள்வ){PERSON}|(க்கு|ப்படு|ண்டு|யு|கு)ம்": ("VM", "future"),
    "(க்|ற்)காக": ("NN", "benefactive"),
    "ுடன்|ோடு": ("NN", "sociative"),
    "க்கு|ற்கு": ("NN", "dative"),
    "ின்|ுடைய|னது|ரது": ("NN", "genitive"),
    "ில்|ிடம்|ிலும்": ("NN", "locative"),
    "(த்த|கள|ய|வ|ர|ன|ற்ற|ட்ட)ை": ("NN", "accusative"),
    "ாக|ாய்": ("RB",),
    "ான|ிய|ந்த|ுள்ள": ("JJ",),
    "(ந்த|த்த|ட்ட|ய்த)ு|வில்லை|க்க": ("VM",),
}
DOUBLING = "([கசதப]்)?$"  # The next word's first consonant is often written at the end of this one.
FOREIGN = re.compile("[a-zஜஷஸஹஃ]|^[டரல]")  # With no capitals, borrowed letters are the sign of a name.


@dataclass(frozen=True)
class Marked:
    """The view of the words that have one case, tense or tag."""

    mark: str

    def __call__(self, doc: Doc) -> list[str]:
        return [word for word in spelling.words(doc) if self.mark in marks(word)]


@lru_cache(maxsize=100_000)
def marks(word: str) -> tuple[str, ...]:
    fitting = (found for ending, found in ENDINGS.items() if re.search(f".({ending}){DOUBLING}", word))
    tag, *rest = next(fitting, ("NN", "nominative"))
    return ("NNP" if tag == "NN" and FOREIGN.search(word) else tag, *rest)

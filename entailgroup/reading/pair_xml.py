"""The XML of RTE, ASSIN and DPIL as a table."""

import re
from pathlib import Path
from xml.etree import ElementTree

from entailgroup.errors import EntailgroupError
from entailgroup.reading.table import Table

PAIR_TAGS = {"pair", "paraphrase"}
COLUMNS = {"t": "text", "h": "hypothesis", "pid": "id", "value": "entailment", "class": "label"}
TWO_WAY = {"true": "entailment", "yes": "entailment"} | dict.fromkeys(
    ("false", "no", "no entailment", "nonentailment"), "not_entailment"
)
THREE_WAY = {"yes": "entailment", "no": "contradiction", "unknown": "neutral"}


def parse_pair_xml(path: Path, text: str) -> Table:
    # The parser never fetches a DTD, so with no entity declared here there is none to expand.
    if "<!ENTITY" in text:
        raise EntailgroupError(f"{path} declares XML entities; write their text in place, and remove them.")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise EntailgroupError(f"{path} is not well-formed XML ({error}); mend that place.") from None
    records, language = [], root.get("lang", "")
    for element in root.iter():
        if element.tag.lower() == "language":
            language = element.text or ""
        elif element.tag.lower() in PAIR_TAGS:
            records.append({"language": language} | _record(element))
    if not records:
        raise EntailgroupError(
            f"{path} has no <pair> or <Paraphrase>; give RTE, ASSIN or DPIL XML, or a table."
        )
    # Each RTE challenge spells its labels in its own way, and NO means more beside UNKNOWN.
    judged = [record for record in records if "entailment" in record]
    spelling = THREE_WAY if any(record["entailment"].lower() == "unknown" for record in judged) else TWO_WAY
    for record in judged:
        label = record["entailment"].lower()
        record["entailment"] = spelling.get(label, label)
    return Table.of_records(path, dict(enumerate(records, 1)), "pair")


def _record(pair: ElementTree.Element) -> dict[str, str]:
    fields = pair.attrib | {child.tag: "".join(child.itertext()) for child in pair}
    return {
        COLUMNS.get(name.lower(), name.lower()): re.sub(r"\s*\n\s*", " ", cell.strip())
        for name, cell in fields.items()
    }

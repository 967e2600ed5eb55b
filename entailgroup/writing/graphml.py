"""The run's graph as GraphML, line by line. networkx's writer first builds a large tree in memory."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

from entailgroup.run import Run
from entailgroup.settings import LEVELS

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
KEYS = {
    "node": {"text": "string", **dict.fromkeys(LEVELS, "long")},
    "edge": {"relation": "string", "score": "double", "scorer": "string"},
}


def graphml_lines(run: Run) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="utf-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for element, keys in KEYS.items():
        for name, kind in keys.items():
            yield f'<key id="{name}" for="{element}" attr.name="{name}" attr.type="{kind}"/>'
    node, edge = ("".join(f'<data key="{name}">{{}}</data>' for name in keys) for keys in KEYS.values())
    yield '<graph edgedefault="directed">'
    ids = [quoteattr(NOT_XML.sub(lambda found: ascii(found[0]), item)) for item in run.items.ids]
    for item, (_, text, *groups) in zip(ids, run.rows(), strict=True):
        yield f"<node id={item}>{node.format(_text(text), *groups)}</node>"
    scorers = {scorer: _text(scorer) for scorer in set(run.edges.scorer)}
    for source, target, relation, score, _, scorer in run.edges.drawn.rows():
        data = edge.format(relation, score, scorers[scorer])
        yield f"<edge source={ids[source]} target={ids[target]}>{data}</edge>"
    yield "</graph></graphml>"


def _text(text: str) -> str:
    return escape(NOT_XML.sub(" ", text), {"\r": "&#13;"})

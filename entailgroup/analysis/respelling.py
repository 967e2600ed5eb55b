"""Spell a hypothesis's figures as its text does. NLI models take "16 km" to contradict "10 miles"."""

from entailgroup.analysis.quantities import quantities


def respelled(text: str, hypothesis: str) -> str:
    spellings = {
        key: text[figure.start : figure.end]
        for figure in quantities(text)
        if figure.unit
        for key in figure.supports
        if key.startswith(figure.bound) and (figure.bound or key[0].isdigit())
    }
    if not spellings:
        return hypothesis
    own_units = {figure.unit for figure in quantities(text)}
    for figure in reversed(list(quantities(hypothesis))):
        if figure.key in spellings and figure.unit not in own_units:
            hypothesis = hypothesis[: figure.start] + spellings[figure.key] + hypothesis[figure.end :]
    return hypothesis

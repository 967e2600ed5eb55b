"""Evidence where NLI models are weak: figures by value, negation, modality, swapped roles and names."""

import numpy as np

from entailgroup.analysis import figures, parts, stances, terms, words
from entailgroup.features import overlap, sequences
from entailgroup.features.overlap import found, hits, match, missing
from entailgroup.features.pairs import Feature, Pairs, measure


def _rival_figures(pairs: Pairs) -> np.ndarray:
    """What both count in figures of a like size, less what they count in figures that fit each other"""
    fitting = (found(way, figures.compatible_measures, figures.measures) for way in (pairs, pairs.reversed()))
    return np.maximum(found(pairs, figures.nearby_magnitudes, figures.magnitudes) - np.maximum(*fitting), 0)


EVIDENCE = (
    measure("words", overlap.size, words.words),
    measure("terms", overlap.size, terms.terms),
    measure("capitalised", overlap.size, terms.capitalised),
    match("same_terms", terms.terms),
    match("supported_terms", terms.terms, offered=terms.supported_terms),
    missing("new_words", words.words),
    missing("new_terms", terms.terms),
    missing("unsupported_terms", terms.terms, offered=terms.supported_terms),
    missing("unsupported_verbs", terms.verbs, offered=terms.supported_terms),
    match("letter_trigrams", terms.letter_trigrams),
    # Figures
    match("supported_amounts", figures.amounts, offered=terms.supported_figures),
    missing("unsupported_amounts", figures.amounts, offered=terms.supported_figures),
    missing("unsupported_dates", figures.dates),
    hits("both_count", figures.counted),
    hits("agreeing_counts", figures.counts, offered=figures.supported_counts),
    missing("unsupported_counts", figures.counts, offered=figures.supported_counts),
    missing("new_serials", figures.serials),
    hits("compatible_measures", figures.measures, offered=figures.compatible_measures),
    Feature(
        "rival_figures",
        _rival_figures,
        figures.nearby_magnitudes,
        figures.magnitudes,
        (figures.compatible_measures, figures.measures),
    ),
    match("same_but_for_figures", figures.terms_without_figures, offered=terms.supported_terms),
    missing("new_but_for_figures", figures.terms_without_figures, offered=terms.supported_terms),
    # Names
    match("supported_names", terms.names, offered=terms.supported_terms),
    missing("unsupported_names", terms.names, offered=terms.supported_terms),
    missing("new_name_letters", terms.name_trigrams, offered=terms.letter_trigrams),
    # Negation and modality
    measure("negations", overlap.size, stances.negators),
    missing("new_negations", stances.negators),
    hits("affirms_denied", stances.affirmed, offered=stances.denied),
    measure("hedges", overlap.size, stances.hedges),
    hits("affirms_hedged", stances.affirmed, offered=stances.hedged),
    hits("opposites", terms.terms, offered=stances.opposites),
    # Who did what to whom
    hits("swapped_parts", parts.parts, offered=parts.swapped_parts),
    missing("new_parts", parts.parts),
    missing("new_deeds", parts.deeds),
    missing("new_attachments", parts.attachments),
    missing("new_introductions", parts.introductions),
    missing("new_term_bigrams", terms.term_bigrams),
    missing("new_neighbours", terms.neighbours),
    measure("terms_out_of_order", sequences.out_of_order, terms.terms),
    measure("names_out_of_order", sequences.out_of_order, terms.names),
    measure("amounts_out_of_order", sequences.out_of_order, figures.amounts),
)

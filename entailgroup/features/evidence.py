"""Our own features: evidence where NLI models are weak, and measures of wording for every language."""

from dataclasses import replace

import numpy as np

from entailgroup.analysis import answers, figures, names, roles, spelling, stances, terms, words
from entailgroup.analysis.corpus import View, remembered
from entailgroup.arrays import dots
from entailgroup.features import overlap, sequences
from entailgroup.features.overlap import found, hits, match, missing
from entailgroup.features.pairs import Feature, Pairs, measure


@remembered
def similarity(pairs: Pairs) -> np.ndarray:
    """The cosine of the two embeddings"""
    vectors = pairs.corpus.vectors
    if pairs.text.ndim == 1:
        return dots(vectors, pairs.text, pairs.hypothesis)
    return np.einsum("...d,...d->...", vectors[pairs.text], vectors[pairs.hypothesis])


def _rival_figures(pairs: Pairs) -> np.ndarray:
    """What both count in figures of a like size, less what they count in figures that fit each other"""
    fitting = (found(way, figures.compatible_measures, figures.measures) for way in (pairs, pairs.reversed()))
    return np.maximum(found(pairs, figures.nearby_magnitudes, figures.magnitudes) - np.maximum(*fitting), 0)


def _on_both_sides(name: str, wanted: View, offered: View) -> Feature:
    """The lesser of the two counts of keys that one side has and the other lacks."""
    one_way = missing(name, wanted, offered=offered)
    return replace(
        one_way, compute=lambda pairs: np.minimum(one_way.compute(pairs), one_way.compute(pairs.reversed()))
    )


def _in_both(name: str, view: View) -> Feature:
    """How many of the two sentences have any key."""
    return measure(
        name,
        lambda pairs, _: np.sign(overlap.size(pairs, view)) + np.sign(overlap.size(pairs.reversed(), view)),
        view,
    )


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
    hits("swapped_parts", roles.parts, offered=roles.swapped_parts),
    missing("new_parts", roles.parts),
    missing("new_deeds", roles.deeds),
    missing("new_attachments", roles.attachments),
    missing("new_introductions", roles.introductions),
    missing("new_term_bigrams", terms.term_bigrams),
    missing("new_neighbours", terms.neighbours),
    measure("terms_out_of_order", sequences.out_of_order, terms.terms),
    measure("names_out_of_order", sequences.out_of_order, terms.names),
    measure("amounts_out_of_order", sequences.out_of_order, figures.amounts),
    Feature("similarity", similarity, words.words, words.words),
    # Another happening: the same frame, with other participants, another place or another year
    measure("participants", overlap.size, names.participants),
    match("supported_participants", names.participants, offered=names.supported_participants),
    missing("new_participants", names.participants, offered=names.supported_participants),
    missing("new_participant_sounds", names.sounds, offered=names.supported_sounds),
    _on_both_sides("other_participants", names.sounds, names.supported_sounds),
    _on_both_sides("other_places", names.locations, names.supported_participants),
    _on_both_sides("other_years", names.years, names.years),
    hits("abbreviated", names.initials, offered=names.short_forms),
    hits("same_places", names.locations, offered=names.supported_participants),
    match("same_frame", names.frame, offered=terms.supported_terms),
    missing("new_frame", names.frame, offered=terms.terms),
    _on_both_sides("other_frame", names.frame, terms.supported_terms),
    # Another stance
    hits("contraries", stances.lemma_stems, offered=stances.contraries),
    measure("questions", overlap.size, stances.questions),
    measure("disavowals", overlap.size, stances.disavowals),
    measure("hearsay", overlap.size, stances.hearsay),
    missing("new_denial", stances.denial),
    # Another answer to one question
    _in_both("both_blame", answers.blame),
    _in_both("both_victory", answers.victory),
    _in_both("both_schedule", answers.schedule),
    _on_both_sides("other_dates", figures.dates, figures.dates),
    _on_both_sides("other_actors", names.actors, names.supported_participants),
    _on_both_sides("other_amounts", figures.amounts, answers.compatible_amounts),
    hits("both_tally", answers.tallied),
    hits("compatible_tallies", answers.tallies, offered=answers.compatible_tallies),
    hits("same_units", answers.units),
)


# These need no parser.
SPELLINGS: dict[str, View] = {
    "written_words": spelling.words,
    "numerals": spelling.numerals,
    "capitals": spelling.capitals,
    **{f"letters_{length}": spelling.Letters(length) for length in (2, 3, 4, 6)},
}
EDIT_DISTANCE = measure("edit_distance", sequences.edit_rate, spelling.words)
SURFACE = (
    *(match(f"{name}_share", view) for name, view in SPELLINGS.items()),
    *(missing(f"{name}_missing", view) for name, view in SPELLINGS.items()),
    *(measure(f"{name}_cosine", overlap.cosine, view) for name, view in SPELLINGS.items()),
    measure("written_length", sequences.length, spelling.words),
    measure("written_subsequence", sequences.common_subsequence, spelling.words),
    measure("letter_subsequence", sequences.common_subsequence, spelling.Letters(1)),
    EDIT_DISTANCE,
)

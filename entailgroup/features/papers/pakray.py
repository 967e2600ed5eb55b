"""The 31 features of Pakray (2014), "Text Grouping using Textual Entailment"."""

from entailgroup.analysis import dependencies, roles, words
from entailgroup.features import overlap, sequences
from entailgroup.features.overlap import match
from entailgroup.features.pairs import measure

PAKRAY = (
    # Lexical matches
    match("wordnet_unigram", words.lemmas, offered=words.related_words),
    match("bigram", words.bigrams),
    measure("longest_common_subsequence", sequences.common_subsequence, words.words),
    match("skip_gram", words.skip_grams),
    match("stem", words.stems),
    match("named_entity", words.entity_words, offered=words.words),
    # Lexical distances
    measure("euclidean", overlap.euclidean, words.words),
    measure("block", overlap.block, words.words),
    measure("minkowski", overlap.minkowski, words.words),
    measure("cosine", overlap.cosine, words.words),
    measure("matching", overlap.matching, words.words),
    measure("dice", overlap.dice, words.words),
    measure("jaccard", overlap.jaccard, words.words),
    measure("overlap", overlap.overlap, words.words),
    measure("harmonic", overlap.harmonic, words.words),
    measure("levenshtein", sequences.levenshtein, words.words),
    measure("smith_waterman", sequences.smith_waterman, words.words),
    measure("jaro", sequences.jaro, words.words),
    # Dependency comparisons
    match("subject_verb", dependencies.subject_verbs),
    match("wordnet_subject_verb", dependencies.subject_verbs, offered=dependencies.subject_verb_synonyms),
    match("subject_subject", dependencies.subjects),
    match("object_verb", dependencies.object_verbs),
    match("wordnet_object_verb", dependencies.object_verbs, offered=dependencies.object_verb_synonyms),
    match("cross_subject_object", dependencies.arguments, offered=dependencies.crossed_arguments),
    match("number", dependencies.numbered_nouns),
    match("noun", dependencies.compounds),
    match("prepositional_phrase", dependencies.prepositional_phrases),
    match("determiner", dependencies.determined_nouns),
    match("other_relations", dependencies.other_relations),
    # Relation triples and semantic roles
    match("relation_triples", dependencies.triple_parts),
    match("semantic_roles", roles.roles),
)

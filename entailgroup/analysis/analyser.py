"""Texts to a corpus: clean, parse and embed each of them once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from importlib.metadata import version

import numpy as np

from entailgroup.analysis import parser
from entailgroup.analysis.cleaning import cleaned
from entailgroup.analysis.corpus import Corpus, Keys, View, analyse
from entailgroup.neural import Embedder
from entailgroup.neural.reader import MOST_TOKENS, shipped_reader
from entailgroup.parallel import Workers

Arrays = Mapping[str, np.ndarray]  # A corpus as it is kept on disk.


def token_states(_: object) -> list[str]:
    """Stands among the views for the small reader's rows, which come from the embedder and not the parser."""
    return []


@dataclass(frozen=True)
class Analyser:
    language: str
    views: Sequence[View]
    embedder: Embedder | None
    cleans: bool  # The published systems read their input as it stands.
    feature_version: int

    def claims(self, texts: Sequence[str], outlets: Sequence[str] | None = None) -> Sequence[str]:
        return cleaned(texts, self.language, outlets) if self.cleans else texts

    def analyse(self, texts: Sequence[str], workers: Workers, known: Mapping[str, np.ndarray] = {}) -> Corpus:
        """What `known` holds of these texts is not worked out again."""
        if known.get("method") != self._method:
            known = {}
        wanted = digests(texts).tolist()
        rows = {digest: row for row, digest in enumerate(known["digests"].tolist())} if known else {}
        new = {digest: text for digest, text in zip(wanted, texts, strict=True) if digest not in rows}
        parts = [self._from_arrays(known)] if known else []
        rows |= {digest: row for row, digest in enumerate(new, len(parts[0]) if parts else 0)}
        if new:
            parts.append(self._analyse(list(new.values()), workers))
        corpus = Corpus.join(parts).take(np.array([rows[digest] for digest in wanted]))
        return replace(corpus, texts=texts)

    def to_arrays(self, corpus: Corpus) -> Arrays:
        arrays = {
            "method": np.array(self._method),
            "digests": digests(corpus.texts),
            "vectors": corpus.vectors,
        }
        for number, keys in enumerate(corpus.views.values()):
            arrays |= {f"hashes{number}": keys.hashes, f"lengths{number}": keys.lengths}
        return arrays

    def _from_arrays(self, arrays: Arrays) -> Corpus:
        views = {
            view: Keys(arrays[f"hashes{number}"], arrays[f"lengths{number}"])
            for number, view in enumerate(dict.fromkeys(self.views))
        }
        return Corpus([""] * len(arrays["digests"]), views, arrays["vectors"])

    def _analyse(self, texts: Sequence[str], workers: Workers) -> Corpus:
        parse = partial(
            analyse, texts, [view for view in self.views if view is not token_states], language=self.language
        )
        if not self.embedder:
            return parse(workers)
        embed = partial(self._embedded, self.embedder, texts)
        # With two cores, a parser on one of them keeps pace with the embedder, and need start no process.
        has_two = not workers.scheduler and workers.count == 2
        embedded, corpus = (workers.side_by_side if has_two else workers.together)(embed, parse)
        views = corpus.views | embedded.views
        return replace(embedded, views={view: views[view] for view in self.views})

    def _embedded(self, embedder: Embedder, texts: Sequence[str], workers: Workers) -> Corpus:
        if token_states not in self.views:
            return Corpus(texts, {}, embedder.embed(texts, workers))
        vectors, rows, lengths = embedder.embed_tokens(
            texts, shipped_reader().token_rows, MOST_TOKENS, workers
        )
        return Corpus(texts, {token_states: Keys(rows, lengths)}, vectors)

    @property
    def _method(self) -> str:
        """Everything but the text that an analysis depends on."""
        views = [getattr(view, "__name__", repr(view)) for view in dict.fromkeys(self.views)]
        models = parser.fetch(self.language), self.embedder and self.embedder.revisions
        reader = token_states in self.views and shipped_reader().revision
        return repr((version("entailgroup"), self.feature_version, self.language, views, models, reader))


def digests(texts: Sequence[str]) -> np.ndarray:
    return np.frombuffer(b"".join(blake2b(text.encode(), digest_size=8).digest() for text in texts), np.int64)

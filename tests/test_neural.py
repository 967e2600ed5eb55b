"""The real models' outputs: against the reference implementations, in batches, and on long text."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from entailgroup.neural import CrossEncoder, Embedder
from entailgroup.neural.long_pairs import CONTRADICTION, ENTAILMENT, NEUTRAL, deciding_reading, match_parts
from entailgroup.parallel import Workers

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
XSMALL = "cross-encoder/nli-deberta-v3-xsmall"
EMBEDDERS = [
    MINILM,
    pytest.param("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", marks=pytest.mark.large),
]
CROSS_ENCODERS = [
    XSMALL,
    pytest.param("cross-encoder/nli-deberta-v3-base", marks=pytest.mark.large),
    pytest.param("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", marks=pytest.mark.large),
]
# Many have the same length, so that they share a batch, and one is repeated.
SENTENCES = [
    f"The {who} {did} the {what}."
    for who in ("mayor", "old farmer")
    for did in ("bought", "sold", "painted")
    for what in ("house", "boat", "red car")
] + ["The mayor sold the boat.", "", "Snow!"]
FILLER = " ".join(f"Stall {number} at the market sells apples and pears." for number in range(120))


def recorded(name, *fields):
    lines = (Path(__file__).parent / "recorded" / f"{Path(name).name}.jsonl").read_text("utf-8").splitlines()
    return [[json.loads(line)[field] for line in lines] for field in fields]


def label(text, hypothesis):
    return CrossEncoder.load(XSMALL).read([text], [hypothesis]).logits.argmax()


@pytest.mark.parametrize("name", EMBEDDERS)
def test_embeddings_match_sentence_transformers(name):
    texts, expected = recorded(name, "text", "vector")
    exact = Embedder.load(name, quantised=False).embed(texts, Workers(1))
    assert_allclose(exact[:, : len(expected[0])], expected, atol=2e-5)
    quantised = Embedder.load(name).embed(texts, Workers(1))
    assert quantised.dtype == np.float32
    assert_allclose(np.linalg.norm(quantised, axis=1), 1, atol=1e-5)
    assert (exact * quantised).sum(axis=1).min() > 0.995


@pytest.mark.parametrize("name", CROSS_ENCODERS)
def test_readings_match_transformers(name):
    texts, hypotheses, logits, states = recorded(name, "text", "hypothesis", "logits", "state")
    exact = CrossEncoder.load(name, quantised=False).read(texts, hypotheses, Workers(1))
    assert_allclose(exact.logits, logits, atol=5e-4)
    assert_allclose(exact.states[:, : len(states[0])], states, atol=5e-4)
    quantised = CrossEncoder.load(name).read(texts, hypotheses, Workers(1))
    assert_array_equal(quantised.logits.argmax(axis=1), np.argmax(logits, axis=1))
    assert list(quantised.logits[:3].argmax(axis=1)) == [ENTAILMENT, CONTRADICTION, NEUTRAL]


@pytest.mark.parametrize("quantised", [True, False])
def test_an_embedding_ignores_batch_order_and_jobs(quantised):
    embedder = Embedder.load(MINILM, quantised=quantised)
    alone = np.vstack([embedder.embed([text], Workers(1)) for text in SENTENCES])
    assert_array_equal(embedder.embed(SENTENCES, Workers(1)), alone)
    assert_array_equal(embedder.embed(SENTENCES[::-1], Workers(3))[::-1], alone)


def test_a_reading_ignores_batch_order_and_jobs():
    model = CrossEncoder.load(XSMALL)
    texts, hypotheses = SENTENCES, SENTENCES[3:] + SENTENCES[:3]
    alone = [model.read([a], [b], Workers(1)) for a, b in zip(texts, hypotheses, strict=True)]
    for step, jobs in [(1, 1), (-1, 3)]:
        together = model.read(texts[::step], hypotheses[::step], Workers(jobs))
        assert_array_equal(together.logits[::step], np.vstack([one.logits for one in alone]))
        assert_array_equal(together.states[::step], np.vstack([one.states for one in alone]))


def test_empty_input():
    assert Embedder.load(MINILM).embed([]).shape == (0, 384)
    readings = CrossEncoder.load(XSMALL).read([], [])
    assert (readings.logits.shape, readings.states.shape) == ((0, 3), (0, 384))


def test_awkward_text_gives_finite_numbers():
    texts = ["", " \n", "\x00", "half a pair \ud83d", "[SEP]", "x" * 3000, "no full stop " * 400]
    assert np.isfinite(Embedder.load(MINILM).embed(texts)).all()
    assert np.isfinite(CrossEncoder.load(XSMALL).read(texts, texts[::-1]).logits).all()


def test_progress_goes_to_stderr_and_only_on_request(capfd):
    Embedder.load(MINILM).embed(SENTENCES, Workers(1))
    assert capfd.readouterr() == ("", "")
    Embedder.load(MINILM).embed(SENTENCES, Workers(1, progress=True))
    out, err = capfd.readouterr()
    assert not out
    assert "Embedding" in err


def test_a_long_embedding_blends_its_windows():
    first, second = "the cat ate fish . " * 50, "oil prices fell again . " * 50  # 250 tokens each
    a, b, whole = Embedder.load(MINILM).embed([first, second, first + second], Workers(1))
    shares = np.linalg.lstsq(np.column_stack([a, b]), whole)[0]
    assert_allclose(shares @ [a, b], whole, atol=1e-5)
    assert shares.min() > 0.4


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("The old mill was destroyed by fire.", ENTAILMENT),
        ("No fire touched the old mill.", CONTRADICTION),
        ("A fire destroyed the old mill. The old mill was built by monks.", NEUTRAL),
    ],
)
def test_the_end_of_a_long_pair_is_read(ending, expected):
    text = f"{FILLER} A fire destroyed the old mill."
    assert label(text, f"{FILLER} {ending}") == expected
    assert label(text, ending) == expected


def test_a_long_text_entails_itself_and_its_summary_does_not_entail_it():
    assert label(FILLER, FILLER) == ENTAILMENT
    assert label("Stall 3 at the market sells apples and pears.", FILLER) != ENTAILMENT


def test_each_claim_meets_only_its_closest_sources():
    sources = [(0, 1, number) for number in range(10, 1000)]
    matches = match_parts(sources, [(0, 1, 500), (0, 999), (5,)])
    assert list(matches) == [(0, 999), (5,)]
    assert matches[0, 999][0] == (0, 1, 999)
    assert [len(closest) for closest in matches.values()] == [3, 1]


def test_the_deciding_reading():
    sure, fair, neutral, denial = [5, 0, 0], [2, 0, 0], [-3, 3, 0], [0, 0, 4]

    def decide(*claims):
        logits = np.array([row for claim in claims for row in claim], float)
        return list(logits[deciding_reading([range(2 * i, 2 * i + 2) for i in range(len(claims))], logits)])

    assert decide([sure, neutral], [neutral, fair]) == fair  # The weakest claim's best support.
    assert decide([denial, fair], [sure, sure]) == fair  # Support overrules a contradiction.
    assert decide([neutral, neutral], [denial, neutral]) == denial
    assert decide([neutral, denial], [sure, sure]) == neutral  # A far source cannot contradict.

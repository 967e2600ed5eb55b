"""The `torch` extra, on the processor. The device "cpu:0" takes the same path as a GPU."""

import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from test_privacy import network_calls

import entailgroup
from entailgroup import EntailgroupError
from entailgroup.neural import CrossEncoder, Embedder
from entailgroup.neural.hub import PINNED, download
from entailgroup.parallel import Workers

TORCH = Workers(device="cpu:0")
MINILM, XSMALL = "sentence-transformers/all-MiniLM-L6-v2", "cross-encoder/nli-deberta-v3-xsmall"
ROBERTA = "cross-encoder/nli-MiniLM2-L6-H768"
TEXT = "A storm closed the airport on Friday."
HYPOTHESES = [
    "The airport was shut.",
    "The storm was the worst in years.",
    "The airport stayed open on Friday.",
]
NEWS = Path(__file__).parents[1] / "corpora" / "news.txt"
large = pytest.mark.large


def made_model(folder, labels):
    """A BERT with random weights. Unlike the others here, it tells the two texts apart by segment."""
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(download(MINILM, False, PINNED[MINILM]))
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.5}
    config = transformers.BertConfig(id2label=dict(enumerate(labels)), **sizes)
    transformers.set_seed(0)
    transformers.BertForSequenceClassification(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def plain_logits(folder):
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    encoded = tokenizer([TEXT] * 3, HYPOTHESES, padding=True, return_tensors="pt")
    return model(**encoded).logits.detach().numpy()


def our_logits(model):
    return CrossEncoder.load(model, torch=True).read([TEXT] * 3, HYPOTHESES).logits


@large
def test_the_shipped_models_give_the_same_numbers_on_either_runtime():
    texts = [TEXT, *HYPOTHESES, "Snow fell again. " * 200]
    exact = Embedder.load(MINILM, quantised=False).embed(texts)
    assert_allclose(Embedder.load(MINILM, TORCH).embed(texts), exact, atol=2e-5)
    exact = CrossEncoder.load(XSMALL, quantised=False).read(texts, texts[::-1])
    read = CrossEncoder.load(XSMALL, TORCH).read(texts, texts[::-1])
    assert_allclose(np.c_[read.logits, read.states], np.c_[exact.logits, exact.states], atol=1e-3)


@large
@pytest.mark.parametrize(("name", "order"), [(ROBERTA, [1, 2, 0]), ("facebook/bart-large-mnli", [2, 1, 0])])
def test_other_families_match_transformers(name, order):
    assert_allclose(our_logits(name), plain_logits(download(name, False))[:, order], atol=1e-3)
    assert our_logits(name).argmax(axis=1).tolist() == [0, 1, 2]
    awkward = ["one </s> two", "one two three", "no full stop " * 400]
    assert np.isfinite(CrossEncoder.load(name, torch=True).read(awkward, [TEXT] * 3).logits).all()


@large
def test_segments_and_the_spelling_of_labels(tmp_path):
    three = made_model(tmp_path / "three", ["CONTRADICTION", "NEUTRAL", "ENTAILMENT"])
    assert_allclose(our_logits(three), plain_logits(three)[:, ::-1], atol=1e-4)
    two = made_model(tmp_path / "two", ["not_entailment", "entailment"])
    assert_allclose(our_logits(two)[:, :2], plain_logits(two)[:, ::-1], atol=1e-4)
    assert (our_logits(two).argmax(axis=1) != 2).all()
    with pytest.raises(EntailgroupError, match="its labels are LABEL_0, LABEL_1"):
        our_logits(made_model(tmp_path / "unnamed", ["LABEL_0", "LABEL_1"]))


@large
def test_a_folder_without_weights_is_refused(tmp_path):
    shutil.copytree(
        download(ROBERTA, False), tmp_path / "model", ignore=shutil.ignore_patterns("*.safetensors")
    )
    with pytest.raises(EntailgroupError, match="Cannot use"):
        our_logits(tmp_path / "model")


@large
def test_a_checkpoint_with_no_classifier_head_is_refused(tmp_path):
    import transformers

    folder = made_model(tmp_path / "model", ["entailment", "neutral", "contradiction"])
    transformers.AutoModel.from_pretrained(folder).save_pretrained(folder)
    with pytest.raises(EntailgroupError, match="lack classifier"):
        our_logits(folder)


@large
def test_an_embedder_with_other_pooling_is_refused(tmp_path):
    folder = shutil.copytree(download(MINILM, False, PINNED[MINILM]), tmp_path / "model")
    (folder / "1_Pooling" / "config.json").write_text('{"pooling_mode_cls_token": true}')
    with pytest.raises(EntailgroupError, match="pooling"):
        Embedder.load(folder, TORCH)


@large
def test_with_its_models_cached_pytorch_makes_no_network_call(tmp_path):
    arguments = ["score", TEXT, HYPOTHESES[0], "--nli-model", ROBERTA, "--device", "cpu:0"]
    for name in (ROBERTA, MINILM):
        download(name, False)
    assert network_calls(arguments, tmp_path) == []


@large
@pytest.mark.parametrize("language", ["en", "mixed"])
def test_any_model_scores_pairs(language):
    scored = entailgroup.score_pairs([TEXT] * 3, HYPOTHESES, nli_model=ROBERTA, language=language)
    assert [pair.label for pair in scored] == ["entailment", "neutral", "contradiction"]


@large
def test_a_run_remembers_its_model(command):
    Path("more.txt").write_text(f"{TEXT}\n{HYPOTHESES[0]}\n")
    assert command("cluster", NEWS, "--nli-model", ROBERTA, "--device", "cpu:0")[::2] == (0, "")
    assert command("add", "news.groups", "more.txt")[::2] == (0, "")
    assert command("regroup", "news.groups", "--topics", 3)[::2] == (0, "")
    record = json.loads(Path("news.groups/run.json").read_bytes())
    assert ROBERTA in record["models"]
    assert XSMALL not in record["models"]
    usual = entailgroup.cluster(NEWS.read_text(encoding="utf-8").splitlines()).labels("fact")
    assert entailgroup.evaluate(entailgroup.load("news.groups").labels("fact")[:-2], usual).f1 > 0.8


@large
@pytest.mark.parametrize("device", ["cuda:99", "abacus"])
def test_a_missing_device_is_named(command, device):
    code, _, errors = command("cluster", NEWS, "--device", device)
    assert (code, errors.count("\n")) == (1, 1)
    assert repr(device) in errors


@pytest.mark.parametrize("option", [["--nli-model", ROBERTA], ["--device", "cuda"]])
def test_without_the_extra_the_way_to_it_is_shown(command, monkeypatch, option):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "entailgroup.neural.on_torch", raising=False)
    assert "pip install '.[torch]'" in command("score", TEXT, TEXT, *option)[2]


def test_a_model_needs_a_scorer_that_reads():
    with pytest.raises(EntailgroupError, match="leave out --scorer"):
        entailgroup.score(TEXT, TEXT, scorer="fast", nli_model=ROBERTA)

#!/usr/bin/env python3
"""Record the reference implementations' outputs, which tests/test_neural.py compares ours with.

Run it in an environment of its own that has sentence-transformers, sentencepiece and protobuf.
"""

import json
from pathlib import Path

import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSequenceClassification, AutoTokenizer

EMBEDDERS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
]
CROSS_ENCODERS = [
    "cross-encoder/nli-deberta-v3-xsmall",
    "cross-encoder/nli-deberta-v3-base",
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
]
LABELS = ["entailment", "neutral", "contradiction"]
COLUMNS = 16  # Every column depends on the whole network, so a few are evidence enough.
# Longer than 128 tokens, where DeBERTa's relative positions begin to share buckets.
REPORT = (
    "The ferry to Skarvik was cancelled on Monday after a crack was found in its hull. Engineers from the "
    "shipyard spent the afternoon in the engine room, while some two hundred passengers waited on the quay "
    "in steady rain. The harbour master opened the old customs hall, and a bakery sent over bread and soup. "
    "By evening the company had hired three coaches, which took the long road round the fjord and arrived "
    "shortly after midnight. Islanders have complained for years that the vessel, built in 1974, is too old "
    "for the winter crossing. The county promised a replacement at the last election, but the order has been "
    "put off twice, first over the price of steel and then over a quarrel about batteries. Fishermen have "
    "offered to carry medicine and post until the repair is finished, which may take eleven days."
)
PAIRS = [
    ("A storm closed the airport for two days.", "The airport was shut."),
    ("A storm closed the airport for two days.", "The airport stayed open."),
    ("A storm closed the airport for two days.", "Thousands of tourists slept in the terminal."),
    ("The baker sold her shop to a cousin.", "The baker never sold her shop."),
    ("  Zoë paid €12.50 for the café’s “ﬁnest”  crêpe. ", "Zoë bought a crêpe."),
    ("O rio inundou a aldeia durante a noite.", "गाँव में बाढ़ आई।"),
    (REPORT, "A ferry was cancelled."),
]


def embeddings(name: str) -> list[dict]:
    model = SentenceTransformer(name, device="cpu")
    texts = dict.fromkeys(text for pair in PAIRS for text in pair)
    return [
        {"text": text, "vector": rounded(model.encode(text, normalize_embeddings=True))}
        for text in texts
        if len(model.tokenizer(text).input_ids) <= model.max_seq_length  # The reference cuts the rest off.
    ]


def readings(name: str) -> list[dict]:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32).eval()
    order = [model.config.label2id[label] for label in LABELS]
    cases = []
    for text, hypothesis in PAIRS:
        output = model(**tokenizer(text, hypothesis, return_tensors="pt"), output_hidden_states=True)
        logits, state = rounded(output.logits[0, order]), rounded(output.hidden_states[-1][0, 0])
        cases.append({"text": text, "hypothesis": hypothesis, "logits": logits, "state": state})
    return cases


def rounded(values: torch.Tensor) -> list[float]:
    return [round(value, 5) for value in values[:COLUMNS].tolist()]


if __name__ == "__main__":
    torch.set_grad_enabled(False)
    for name in EMBEDDERS + CROSS_ENCODERS:
        cases = embeddings(name) if name in EMBEDDERS else readings(name)
        file = Path(__file__).parent / f"{Path(name).name}.jsonl"
        file.write_text("".join(json.dumps(case, ensure_ascii=False) + "\n" for case in cases), "utf-8")

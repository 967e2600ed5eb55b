"""Teach the small reader, mostly from the cross-encoder's readings of real neighbours. This needs PyTorch."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from random import Random

import numpy as np
import torch
from scipy.special import softmax
from torch import Tensor, nn
from torch.nn import functional

from entailgroup.analysis.cleaning import cleaned
from entailgroup.analysis.languages.detection import ENGLISH
from entailgroup.arrays import slices
from entailgroup.neural import Embedder
from entailgroup.neural.reader import HEAD, MOST_TOKENS, PROJECTION, WIDTH
from entailgroup.parallel import Workers
from entailgroup.training.shipped import english, synthetic
from entailgroup.training.shipped.data import Data, drawn
from entailgroup.training.shipped.readings import SMALL, readings
from entailgroup.training.shipped.scorers import EMBEDDER

# How many pairs to draw from a set's last sentences, and among how many neighbours of each.
NEIGHBOURS = {
    "events/stories/train": (22_000, 4),
    "events/headlines/train": (5000, 2),
    "disputes/rumours/train": (2000, 5),
    "events/ecb/train": (1500, 3),
}
LABELS = ["entailment", "neutral", "contradiction"]
HIDDEN, EPOCHS, BATCH, RATE = 64, 3, 128, 4e-3
NEVER = -1e4

Pair = tuple[str, str]
Targets = np.ndarray  # For each direction, the probability of each label. All zero where that is unknown.


class Head(nn.Module):
    """Each token is compared with its match in the other sentence, and then read beside its neighbours."""

    def __init__(self) -> None:
        super().__init__()
        self.sharpness = nn.Parameter(torch.tensor([10.0, 3.0]))  # For the cosine, and for an equal token.
        self.compare = nn.Linear(3 * WIDTH + 3, HIDDEN)
        self.context = nn.Linear(3 * HIDDEN, HIDDEN)
        self.decide = nn.Sequential(nn.Linear(4 * HIDDEN, 128), nn.ReLU(), nn.Linear(128, len(LABELS)))

    def forward(self, first: Tensor, first_tokens: Tensor, second: Tensor, second_tokens: Tensor) -> Tensor:
        cosine = first @ second.transpose(1, 2) / WIDTH
        same = (first_tokens[:, :, None] == second_tokens[:, None]).to(cosine.dtype)
        one = self._side(first, first_tokens, second, second_tokens, cosine, same)
        other = self._side(
            second, second_tokens, first, first_tokens, cosine.transpose(1, 2), same.transpose(1, 2)
        )
        ways = torch.stack([torch.cat([one, other], -1), torch.cat([other, one], -1)], 1)
        return self.decide(ways).float().log_softmax(-1)

    def _side(
        self, own: Tensor, tokens: Tensor, other: Tensor, other_tokens: Tensor, cosine: Tensor, same: Tensor
    ) -> Tensor:
        padding, is_token = NEVER * (other_tokens == 0)[:, None], (tokens != 0)[..., None].to(cosine.dtype)
        attention = (self.sharpness[0] * cosine + self.sharpness[1] * same + padding).softmax(-1)
        aligned = attention @ other
        # How far a token's match lies from that of the token before shows a change of order.
        position = (attention * (other_tokens != 0).float().cumsum(1)[:, None]).sum(-1, keepdim=True)
        jump = ((position - _shifted(position, 1) - 1) / 4).tanh()
        marks = [(cosine + padding).amax(-1, keepdim=True), same.amax(-1, keepdim=True), jump]
        compared = self.compare(torch.cat([own, own - aligned, own * aligned, *marks], -1)).relu() * is_token
        window = torch.cat([_shifted(compared, 1), compared, _shifted(compared, -1)], -1)
        read = (compared + self.context(window).relu()) * is_token
        return torch.cat([read.sum(1) / is_token.sum(1).sqrt(), read.amax(1)], -1)


def _shifted(states: Tensor, step: int) -> Tensor:
    edge = states[:, :1] * 0
    return torch.cat([edge, states[:, :-1]] if step > 0 else [states[:, 1:], edge], 1)


def reader(data: Data, workers: Workers) -> Iterator[tuple[str, bytes]]:
    embedder = Embedder.load(EMBEDDER)
    examples = _examples(data, embedder)
    texts = list(dict.fromkeys(text for pair in examples for text in pair))
    _, states, lengths = embedder.embed_tokens(texts, _numbered_states, MOST_TOKENS, workers)
    rows = dict(zip(texts, np.split(states, np.cumsum(lengths)[:-1]), strict=True))
    projection, head = _fit(examples, rows)
    weights = torch.cat([projection.weight.T, projection.bias[None]]).detach().numpy()
    np.save(
        stream := io.BytesIO(), weights - weights.mean(axis=1, keepdims=True)
    )  # So no mean is left to remove.
    yield PROJECTION, stream.getvalue()
    yield HEAD, _exported(head)


def _examples(data: Data, embedder: Embedder) -> dict[Pair, Targets]:
    """None that the scorers learn from, or they would trust the reader too far."""
    examples: dict[Pair, Targets] = {}
    for name, (most, count) in NEIGHBOURS.items():
        texts = list(dict.fromkeys(cleaned(data.items(name).texts[-12_000:], ENGLISH)))
        close = drawn(english.nearest(texts, embedder.embed, count), most)
        pairs = [(texts[one], texts[other]) for one, other in close]
        read = readings(SMALL, [way for pair in pairs for way in (pair, pair[::-1])])
        examples |= zip(pairs, softmax(read.logits, axis=1).reshape(-1, 2, 3), strict=True)
    for file in map(data.pairs, ["pairs/wiki_nli/train", "pairs/mnli/dev_matched"]):
        for text, hypothesis, label in zip(file.texts, file.hypotheses, file.labels or (), strict=True):
            if len(text) < 220:
                examples[text, hypothesis] = np.array([np.eye(3)[LABELS.index(label)], np.zeros(3)])
    theirs = set(synthetic.news(data, synthetic.EDITED))
    for edit in synthetic.edited(
        [text for text in synthetic.news(data, 6500) if text not in theirs], [], ENGLISH
    ):
        otherwise = [0, 0, 1] if edit.truth[2] == 1 else [0, 0.5, 0.5]
        targets = [{1: [1, 0, 0], 0: otherwise}.get(entails, [0, 0, 0]) for entails in edit.truth[:2]]  # type: ignore[call-overload]
        examples[edit.first, edit.second] = np.array(targets)
    labelled = [*english.examples(data, embedder.embed), *synthetic.labelled_neighbours(data, embedder.embed)]
    taken = {frozenset([example.first, example.second]) for example in labelled}
    return {pair: targets for pair, targets in examples.items() if frozenset(pair) not in taken}


def _numbered_states(tokens: np.ndarray, states: np.ndarray) -> np.ndarray:
    """In 16 bits, with each token's number in the bits of a last column."""
    numbers = tokens[..., None].astype(np.int16).view(np.float16)
    return np.concatenate([states.astype(np.float16), numbers], axis=-1)


def _fit(examples: Mapping[Pair, Targets], rows: Mapping[str, np.ndarray]) -> tuple[nn.Linear, Head]:
    torch.manual_seed(0)
    pairs, random = list(examples), Random(0)
    projection, head = nn.Linear(rows[pairs[0][0]].shape[1] - 1, WIDTH), Head()
    optimiser = torch.optim.AdamW(
        [*projection.parameters(), *head.parameters()], weight_decay=0.05, fused=True
    )
    steps = EPOCHS * len(slices(len(pairs), BATCH))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps, pct_start=0.1)

    def side(texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        padded = nn.utils.rnn.pad_sequence([torch.from_numpy(rows[text]) for text in texts], batch_first=True)
        return functional.layer_norm(projection(padded[..., :-1]), [WIDTH]), padded[..., -1].view(torch.int16)

    for _ in range(EPOCHS):
        pairs.sort(key=lambda pair: (len(rows[pair[0]]) // 4, len(rows[pair[1]]) // 4, random.random()))
        batches = [pairs[part] for part in slices(len(pairs), BATCH)]
        for batch in random.sample(batches, len(batches)):
            firsts, seconds = zip(*batch, strict=True)
            with torch.autocast("cpu", torch.bfloat16):
                verdicts = head(*side(firsts), *side(seconds))
            targets = torch.from_numpy(np.array([examples[pair] for pair in batch], np.float32))
            optimiser.zero_grad()
            (-(targets * verdicts).sum() / len(batch)).backward()
            optimiser.step()
            schedule.step()
    return projection, head


def _exported(head: Head) -> bytes:
    names = [f"{side}_{part}" for side in ("first", "second") for part in ("states", "tokens")]
    axes = {name: {0: "pairs", 1: name.partition("_")[0]} for name in names}
    sides = [(torch.ones(2, length, WIDTH), torch.ones(2, length, dtype=torch.int32)) for length in (5, 7)]
    with warnings.catch_warnings(action="ignore"):  # The newer exporter needs a further package.
        torch.onnx.export(
            head.eval(),
            sides[0] + sides[1],
            stream := io.BytesIO(),
            input_names=names,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return stream.getvalue()

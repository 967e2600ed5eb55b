"""Run any Hugging Face model on any device, with PyTorch."""

import json
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from threading import Lock
from typing import Any, Self

import numpy as np
from safetensors import SafetensorError

from entailgroup.errors import EntailgroupError, needs_extra
from entailgroup.neural.runtime import EARLY_LAYER, LOADING, Role, Runtime, Tokens, check_pooling
from entailgroup.neural.sources import find_model

with needs_extra("torch", "--nli-model or --device"):
    import torch
    import transformers

MOST_TOKENS = 512
ABSENT = -5.0  # Added to "not entailment" for the logit of a contradiction, which a two-way model lacks.


class TorchRuntime(Runtime):
    """The weights go to the device on first use, so the machine that leads a cluster needs no GPU."""

    @classmethod
    def load(cls, name: str, role: Role, device: str, commit: str | None, progress: bool = False) -> Self:
        return cls._open(name, role, device, commit, *find_model(name, commit, progress))

    @classmethod
    @cache
    def _open(
        cls, name: str, role: Role, device: str, commit: str | None, folder: Path, revision: str
    ) -> Self:
        return cls(name, role, device, commit, folder, revision)

    def __init__(
        self, name: str, role: Role, device: str, commit: str | None, folder: Path, revision: str
    ) -> None:
        self.name, self.revision, self._loading = name, revision, (self.load, (name, role, device, commit))
        self._role, self._device = role, device
        on_cpu = device.startswith("cpu")
        self.tokens_per_batch = 512 if on_cpu else 16_384
        # A GPU takes one large batch at a time. One for each thread would fill a laptop's.
        self._turn: AbstractContextManager[object] = nullcontext() if on_cpu else Lock()
        kind = (
            transformers.AutoModel if role == "embedder" else transformers.AutoModelForSequenceClassification
        )
        try:
            with _quiet():
                config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
                if role == "cross-encoder":
                    self._outputs, self._offsets = label_places(config.id2label)
                else:
                    check_pooling(folder)
                self._weights, report = kind.from_pretrained(
                    folder, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
                )
                # transformers fills what is missing with random numbers. An embedder needs no pooler.
                missing = [key for key in report["missing_keys"] if role != "embedder" or "pooler" not in key]
                if missing:
                    raise ValueError(f"its weights lack {min(missing)}")
                # A "[SEP]" in a user's text is text.
                self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                    folder, split_special_tokens=True, trust_remote_code=False
                )
        except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
            cause = str(error).splitlines()[0]
            raise EntailgroupError(
                f"Cannot use {name} as the {role} ({cause}); choose another model."
            ) from error
        self.width = config.hidden_size + 3 * (role == "cross-encoder")
        self.window = min(self._tokenizer.model_max_length, MOST_TOKENS)
        if role == "embedder" and (settings := folder / "sentence_bert_config.json").exists():
            self.window = json.loads(settings.read_bytes())["max_seq_length"]
        self._template = _template(self._tokenizer, 1 if role == "embedder" else 2)

    def tokenise(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def wrap(self, *parts: Tokens) -> Tokens:
        """Each number stands for a token and its segment."""
        return tuple(
            token + segment * len(self._tokenizer)
            for part, specials, segment in self._template
            for token in (specials if part is None else parts[part])
        )

    def run(self, batch: list[Tokens]) -> np.ndarray:
        with self._turn:
            output, layers = self._run(batch)
            if self._role == "embedder":
                return layers[-1].sum(dim=1).cpu().numpy()
            logits = output.logits.cpu().numpy()[:, self._outputs] + np.array(self._offsets, np.float32)
            return np.c_[logits, layers[-1][:, 0].cpu().numpy()]

    def run_tokens(self, batch: list[Tokens]) -> tuple[np.ndarray, np.ndarray]:
        with self._turn:
            _, layers = self._run(batch)
            states = torch.cat([layers[EARLY_LAYER], layers[-1]], dim=-1)
            return layers[-1].sum(dim=1).cpu().numpy(), states.cpu().numpy()

    def _run(self, batch: list[Tokens]) -> tuple[Any, Any]:
        """The model's output, and its states after each layer."""
        with LOADING:
            model = self._model
        segments, tokens = (
            torch.from_numpy(table).to(self._device) for table in np.divmod(batch, len(self._tokenizer))
        )
        inputs = {"input_ids": tokens, "attention_mask": torch.ones_like(tokens)}
        if "token_type_ids" in self._tokenizer.model_input_names:
            inputs["token_type_ids"] = segments
        torch.set_num_threads(1)  # joblib is the one parallel layer.
        with torch.inference_mode():
            output = model(**inputs, output_hidden_states=True)
        return output, output.get("hidden_states") or output["encoder_hidden_states"]

    @contextmanager
    def running(self) -> Iterator[None]:
        threads = torch.get_num_threads()
        try:
            yield
        finally:
            torch.set_num_threads(threads)

    @cached_property
    def _model(self) -> Any:
        check_device(self._device)
        return self._weights.to(self._device)


def check_device(device: str) -> None:
    try:
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise EntailgroupError(
            f"PyTorch cannot use the device {device!r} ({str(error).splitlines()[0]}); "
            "choose cpu, or cuda or mps with a build of PyTorch for that GPU."
        ) from error


def label_places(labels: Mapping[int, str]) -> tuple[list[int], list[float]]:
    """The outputs that give entailment, neutral and contradiction, and what is added to each."""
    places = {label.lower().replace("non", "not")[:3]: int(output) for output, label in labels.items()}
    if len(labels) == 3 and places.keys() == {"ent", "neu", "con"}:
        return [places["ent"], places["neu"], places["con"]], [0, 0, 0]
    if len(labels) == 2 and places.keys() == {"ent", "not"}:
        return [places["ent"], places["not"], places["not"]], [0, 0, ABSENT]
    raise ValueError(
        f"its labels are {', '.join(list(labels.values())[:4])}, not entailment, neutral and contradiction"
    )


def _template(tokenizer: Any, parts: int) -> list[tuple[int | None, list[int], int]]:
    """The model's layout, from an example: runs of (which text or None, special tokens, segment)."""
    example = tokenizer(*["a"] * parts, return_token_type_ids=True)
    places = zip(example.sequence_ids(), example["token_type_ids"], example["input_ids"], strict=True)
    return [
        (part, [token for *_, token in run], segment)
        for (part, segment), run in groupby(places, key=itemgetter(0, 1))
    ]


@contextmanager
def _quiet() -> Iterator[None]:
    logging = transformers.utils.logging
    level, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if bars:
            logging.enable_progress_bar()

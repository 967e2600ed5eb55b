"""What a user can choose about a run, and the names that every stage shares."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from platformdirs import user_cache_path

from entailgroup.errors import EntailgroupError

RUN_RECORD = "run.json"  # The file by which a run's folder is known.
CORRECTIONS = "corrections.csv"  # The one file in it that a person may edit.
LEVELS = ("fact", "event", "topic")
SCORERS = ("pakray", "fast", "default", "accurate")
COMPONENTS = ("guarded", "plain")
GROUPING = ("level", "threshold", "components", "mutual", "event_threshold", "topics", "linker")
PAPER: dict[str, Any] = {"scorer": "pakray", "all_pairs": True, "components": "plain", "mutual": False}


@dataclass(frozen=True)
class Settings:
    level: str = "event"
    paper: bool = False
    scorer: str = "default"
    nli_model: str | None = None
    positive: Sequence[str] | None = None
    language: str | None = None
    all_pairs: bool = False
    edges: str | None = None
    threshold: float | None = None
    components: str = "guarded"
    mutual: bool = False
    event_threshold: float | None = None
    topics: int | None = None
    linker: str | None = None
    date_column: str | None = None
    window: float | None = None
    dates: bool = True
    outlet_column: str | None = None
    link_column: str | None = None
    by: str | None = None

    def __post_init__(self) -> None:
        check_choice("level", self.level, LEVELS)
        check_choice("components", self.components, COMPONENTS)
        for threshold in (self.threshold, self.event_threshold):
            if threshold is not None and not 0 < threshold <= 1:
                raise EntailgroupError(f"The threshold {threshold} must be above 0 and at most 1.")
        if self.nli_model is not None and not self.nli_model.strip():
            raise EntailgroupError("--nli-model is empty; give a name on huggingface.co, or a folder.")
        if self.nli_model and (self.scorer != "default" or self.edges):
            raise EntailgroupError(
                "--nli-model replaces the cross-encoder of the default scorer; "
                "leave out --scorer, --paper and --edges."
            )
        if self.topics is not None and self.topics < 1:
            raise EntailgroupError(f"There cannot be {self.topics} topics; ask for 1 or more.")
        if not (self.window or 0) >= 0:
            raise EntailgroupError("Give a --window of 0 days or more.")
        if not self.dates and (self.date_column or self.window is not None):
            raise EntailgroupError("--no-dates does not go with --date-column or --window; leave it out.")
        if self.paper and (self.topics or self.linker or self.event_threshold or self.edges):
            raise EntailgroupError(
                "--paper scores its own pairs and makes facts only; leave it out to use those options."
            )

    @classmethod
    def choose(cls, options: Mapping[str, Any]) -> Self:
        """From the options that are settings. For one that is None, the default or that of `paper`."""
        chosen = {name: options[name] for name in cls.__annotations__ if options.get(name) is not None}
        for name in chosen.keys() & {"scorer", "nli_model", "linker", "edges"}:
            if chosen[name] not in ("", *SCORERS):  # `add` must find the file again, from any folder.
                path = Path(chosen[name])
                chosen[name] = str(path.absolute() if path.exists() else chosen[name])
        fixed = PAPER if chosen.get("paper") else {}
        for name in fixed:
            if chosen.setdefault(name, fixed[name]) != fixed[name]:
                raise EntailgroupError(
                    f"--paper is a fixed pipeline and does not go with --{name.replace('_', '-')}; "
                    "leave one of them out."
                )
        return cls(**chosen)


def check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise EntailgroupError(f"Unknown {name} {value!r}; choose from {', '.join(choices)}.")


def cache_folder() -> Path:
    """$ENTAILGROUP_CACHE, or else the user's cache folder. Everything in it can be fetched again."""
    folder = Path(os.environ.get("ENTAILGROUP_CACHE") or user_cache_path("entailgroup"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder

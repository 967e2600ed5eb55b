"""What a user can choose about a run, and the names that every stage shares."""

from dataclasses import dataclass
from typing import Any, Self

from entailgroup.errors import EntailgroupError

RUN_FORMAT = 1
LEVELS = ("fact", "event", "topic")
SCORERS = ("pakray", "fast", "default", "accurate")
COMPONENTS = ("guarded", "plain")
PAPER: dict[str, Any] = {"scorer": "pakray", "all_pairs": True, "components": "plain", "mutual": False}


@dataclass(frozen=True)
class Settings:
    level: str = "event"
    paper: bool = False
    scorer: str = "default"
    positive: list[str] | None = None
    language: str | None = None
    all_pairs: bool = False
    threshold: float | None = None
    components: str = "guarded"
    mutual: bool = False
    topics: int | None = None
    linker: str | None = None
    date_column: str | None = None
    window: float | None = None

    def __post_init__(self) -> None:
        check_choice("level", self.level, LEVELS)
        check_choice("components", self.components, COMPONENTS)
        if self.threshold is not None and not 0 < self.threshold <= 1:
            raise EntailgroupError(f"The threshold {self.threshold} must be above 0 and at most 1.")
        if self.topics is not None and self.topics < 1:
            raise EntailgroupError(f"There cannot be {self.topics} topics; ask for 1 or more.")
        if (self.date_column is None) != (self.window is None) or not (self.window or 0) >= 0:
            raise EntailgroupError("Give --date-column together with a --window of 0 days or more.")
        if self.paper and (self.topics or self.linker):
            raise EntailgroupError("--paper makes facts only; leave out it, or --topics and --linker.")

    @classmethod
    def choose(cls, **options: Any) -> Self:
        """The defaults, or with `paper` the classic pipeline's settings, for what is None or left out."""
        chosen = {name: value for name, value in options.items() if value is not None}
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

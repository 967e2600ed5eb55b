"""What a user can choose about a run, and the names that every stage shares."""

from dataclasses import dataclass
from typing import Any, Self

from entailgroup.errors import EntailgroupError

RUN_FORMAT = 1
LEVELS = ("fact", "event", "topic")
SCORERS = ("pakray",)
COMPONENTS = ("plain",)
PAPER: dict[str, Any] = {"scorer": "pakray", "all_pairs": True, "components": "plain", "mutual": False}


@dataclass(frozen=True)
class Settings:
    level: str = "fact"
    paper: bool = False
    scorer: str = "pakray"
    all_pairs: bool = False
    threshold: float | None = None
    components: str = "plain"
    mutual: bool = False

    def __post_init__(self) -> None:
        check_choice("level", self.level, LEVELS)
        check_choice("scorer", self.scorer, SCORERS)
        check_choice("components", self.components, COMPONENTS)
        if self.threshold is not None and not 0 < self.threshold <= 1:
            raise EntailgroupError(f"The threshold {self.threshold} must be above 0 and at most 1.")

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

"""A rough forecast of a run's time."""

from collections.abc import Sequence

from entailgroup.settings import Settings

# Core-seconds on the machine in docs/benchmarks.md.
FOR_A_CHARACTER = {"pakray": 35e-6, "fast": 55e-6, "default": 140e-6, "accurate": 330e-6}
FOR_A_PAIR = {"pakray": 0.8e-6, "fast": 12e-6, "default": 12e-6, "accurate": 12e-6}


def forecast_seconds(texts: Sequence[str], settings: Settings, cores: int) -> float:
    distinct, scorer = set(texts), settings.scorer if settings.scorer in FOR_A_PAIR else "default"
    pairs = len(distinct) ** 2 if settings.all_pairs else 0
    return (sum(map(len, distinct)) * FOR_A_CHARACTER[scorer] + pairs * FOR_A_PAIR[scorer]) / cores

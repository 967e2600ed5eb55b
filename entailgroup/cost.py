"""A rough forecast of a run's time and memory."""

from collections.abc import Sequence
from dataclasses import dataclass

from entailgroup.parallel import Workers
from entailgroup.settings import Settings

# Core-seconds on the machine in docs/benchmarks.md.
FOR_A_CHARACTER = {"pakray": 35e-6, "fast": 42e-6, "default": 150e-6, "accurate": 370e-6}
FOR_A_PAIR = {"pakray": 0.8e-6, "fast": 12e-6, "default": 12e-6, "accurate": 12e-6}
# Screening, grouping and writing stay on this machine, and gain little from more cores.
SECONDS_FOR_A_CHARACTER = 5e-6
GIGABYTES, GIGABYTES_FOR_A_CHARACTER = 1.2, 260e-9


@dataclass(frozen=True)
class Forecast:
    seconds: float
    gigabytes: float


def forecast(texts: Sequence[str], settings: Settings, workers: Workers) -> Forecast:
    distinct, scorer = set(texts), settings.scorer if settings.scorer in FOR_A_PAIR else "default"
    if not workers.device.startswith("cpu") and scorer != "pakray":
        scorer = "fast"  # On a GPU, the cross-encoder is the lesser cost.
    characters, pairs = sum(map(len, distinct)), len(distinct) ** 2 * settings.all_pairs
    spread = characters * FOR_A_CHARACTER[scorer] + pairs * FOR_A_PAIR[scorer]
    return Forecast(
        spread / workers.count + characters * SECONDS_FOR_A_CHARACTER,
        GIGABYTES + characters * GIGABYTES_FOR_A_CHARACTER,
    )

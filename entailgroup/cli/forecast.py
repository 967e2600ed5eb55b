"""What a run will cost, which the terminal shows before a long one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from entailgroup.parallel import Workers
from entailgroup.reading import Items
from entailgroup.reading.items import ARTICLES
from entailgroup.settings import Settings
from entailgroup.store.digest import counted

# Core-seconds on an AMD EPYC with AVX-512 VNNI.
FOR_A_CHARACTER = {"pakray": 35e-6, "fast": 45e-6, "default": 60e-6, "accurate": 370e-6}
FOR_A_PAIR = {"pakray": 0.8e-6, "fast": 12e-6, "default": 12e-6, "accurate": 12e-6}
# Screening, grouping and writing stay on this machine, and gain little from more cores.
SECONDS_FOR_A_CHARACTER = 5e-6
GIGABYTES, GIGABYTES_FOR_A_CHARACTER = 0.8, 210e-9
COMPARED_OF_AN_ARTICLE = 450  # Characters.


def cost_notice(items: Items, settings: Settings, workers: Workers) -> str | None:
    texts = (
        items.texts if items.kind != ARTICLES else [item.ljust(COMPARED_OF_AN_ARTICLE) for item in items.ids]
    )
    if (cost := forecast(texts, settings, workers)).seconds < 60:
        return None
    time = f"{counted(round(cost.seconds / 60), 'minute')} on {counted(workers.count, 'core')}"
    fast = forecast(texts, replace(settings, scorer="fast", nli_model=None), workers)
    quicker = " --scorer fast takes less than half as long." if 2 * fast.seconds < cost.seconds else ""
    return (
        f"{counted(len(items.ids), items.noun)} will take {'at least' if settings.nli_model else 'roughly'} "
        f"{time}, and {cost.gigabytes:.0f} GB of memory.{quicker}"
    )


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

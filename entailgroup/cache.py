"""Where downloaded and prepared models are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """$ENTAILGROUP_CACHE, or else the user's cache folder. Everything in it can be fetched again."""
    folder = Path(os.environ.get("ENTAILGROUP_CACHE") or user_cache_path("entailgroup"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder

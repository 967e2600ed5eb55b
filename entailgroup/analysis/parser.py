"""spaCy's English pipeline, installed or fetched once into the cache. Other languages go unparsed."""

import asyncio
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from entailgroup.analysis.languages import ENGLISH
from entailgroup.analysis.unparsed import unparsed
from entailgroup.cache import cache_folder
from entailgroup.errors import EntailgroupError

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_sm"
VERSION = "3.8.0"


@cache
def pipeline(language: str) -> "Language":
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    if language != ENGLISH:
        return spacy.Language(create_tokenizer=lambda _: partial(unparsed, language))
    set_current_ops(NumpyOps(use_blis=False))  # numpy's BLAS is much the faster of the two.
    return spacy.load(locate(), exclude=["senter"])


def fetch(language: str) -> dict[str, str]:
    """Make sure that the language's pipeline is here, and return its name and version."""
    if language != ENGLISH:
        return {}
    locate()
    return {NAME: VERSION}


def locate() -> str | Path:
    """The pipeline's package name or folder, after fetching it if need be."""
    if find_spec(NAME):
        return NAME
    folder = cache_folder() / f"{NAME}-{VERSION}"
    if not folder.exists():
        with TemporaryDirectory(dir=folder.parent) as scratch:
            try:
                asyncio.run(_fetch(Path(scratch)))
            except Exception as error:  # rattler's errors have no common base class.
                raise EntailgroupError(
                    f"Could not fetch spaCy's {NAME} from conda-forge ({str(error).splitlines()[0]}). "
                    f"Run `entailgroup download` once with a network, or install {NAME} {VERSION}."
                ) from error
            with suppress(OSError):  # Another run got there first.
                Path(scratch, "site-packages", NAME, folder.name).rename(folder)
    return folder


async def _fetch(scratch: Path) -> None:
    """The pipeline is not on PyPI, and many networks block its home on GitHub."""
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    gateway = Gateway(cache_dir=scratch / "index")
    spec = f"spacy-model-{NAME} =={VERSION}"
    [records] = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
    package = max(records)
    await download_and_extract(Client.default_client(), package.url, scratch, package.sha256)

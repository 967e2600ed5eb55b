"""The manual's examples run, in order, in an empty folder."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FILES = {
    "tuesday.csv": "headline,outlet\nMarrow flood toll rises to 31,Valley Post\n",
    "pairs.tsv": "text\thypothesis\nA flood killed 23 in Marrow.\tPeople died in Marrow.\n",
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", ["README.md", "docs/runs.md", "docs/articles.md", "docs/corrections.md"])
def test_commands(command, page):
    shutil.copytree(ROOT / "corpora", "corpora")
    for name, content in FILES.items():
        Path(name).write_text(content)
    lines = [shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()]
    ours = [words[1:] for words in lines if words[0].endswith("entailgroup")]
    assert ours
    for arguments in ours:
        code, _, errors = command(*arguments)
        assert (code, errors) == (0, ""), arguments


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/neural-models.md"])
def test_python(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    code = blocks(page, "python")
    assert code
    exec("\n".join(code), {})


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"

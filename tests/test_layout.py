"""Imports point one way."""

import ast
from pathlib import Path

import networkx as nx

PACKAGE = Path(__file__).parents[1] / "entailgroup"


def imports():
    """Each module with each module that it imports, late imports included and type-only ones not."""
    files = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
    }
    modules = {name.removesuffix(".__init__"): path for name, path in files.items()}
    for name, path in modules.items():
        tree = ast.parse(path.read_bytes())
        tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if TYPE_CHECKING")]
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module in modules:
                for imported in (f"{node.module}.{alias.name}" for alias in node.names):
                    yield name, imported if imported in modules else node.module


def test_no_modules_import_each_other():
    graph = nx.DiGraph(imports())
    assert graph.has_edge("entailgroup.api", "entailgroup.pipeline")
    assert not list(nx.simple_cycles(graph))


def test_no_folders_import_each_other():
    folders = {tuple(".".join(name.split(".")[:2]) for name in pair) for pair in imports()}
    assert not list(nx.simple_cycles(nx.DiGraph(pair for pair in folders if pair[0] != pair[1])))

"""What imports what. `lint-imports` checks the order of the folders."""

import ast
import subprocess
import sys
from pathlib import Path

import networkx as nx

import gametree as gt

PACKAGE = Path(gt.__file__).parent


def import_graph():
    """Each module with those that it imports, also inside functions and for types alone."""
    files = {
        ".".join(("gametree", *path.relative_to(PACKAGE).with_suffix("").parts)): path
        for path in PACKAGE.rglob("*.py")
    }
    files = {name.removesuffix(".__init__"): path for name, path in files.items()}
    graph = nx.DiGraph()
    for name, path in files.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    whole = f"{node.module}.{alias.name}"
                    graph.add_edge(name, whole if whole in files else node.module)
    return graph.subgraph(files)


def test_no_import_runs_in_a_circle():
    graph = import_graph()
    assert graph.has_edge("gametree.search.trace", "gametree.tree.game_tree")
    assert next(nx.simple_cycles(graph), None) is None


def test_a_search_loads_no_feature():
    code = "import sys, gametree as gt; gt.alphabeta(gt.load('3-12-8')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = {name.split(".")[1] for name in loaded if name.startswith("gametree.")}
    assert ours == {"console", "tree", "search"}

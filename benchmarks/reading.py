"""How soon input past a limit is refused, and how reading time grows below the limits.

    python benchmarks/reading.py

Times are CPU seconds. Memory is capped at 1 GB where the system allows it (Linux).
"""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import networkx as nx

import gametree as gt
from gametree.tree.limits import MAX_BYTES, MAX_NODES

Form = Callable[[int], Any]


def lists(rows: int) -> list[list[int]]:
    return [[(row * 7 + leaf) % 100 for leaf in range(9)] for row in range(rows)]


def each(rows: int, line: Callable[[int, list[int]], str], between: str = "") -> str:
    return between.join(line(row, leaves) for row, leaves in enumerate(lists(rows)))


def graph(rows: int) -> Any:
    made = nx.DiGraph((-1, row * 10) for row in range(rows))
    made.add_edges_from((node - node % 10, node) for node in range(rows * 10) if node % 10)
    nx.set_node_attributes(made, {node: 1 for node in range(rows * 10) if node % 10}, "value")
    return made


def json_row(_: int, leaves: list[int]) -> str:
    return '{"children": [' + ", ".join(f'{{"value": {leaf}}}' for leaf in leaves) + "]}"


def efg_row(row: int, leaves: list[int]) -> str:
    ends = "".join(f't "" {leaf + 1} "" {{ {leaf}, {-leaf} }}\n' for leaf in leaves)
    return f'p "" 2 {row + 1} "" {{ ' + '"m" ' * len(leaves) + "} 0\n" + ends


def sheet_row(row: int, leaves: list[int]) -> str:
    return f"B{row},A,\n" + "".join(f"L{row}_{at},B{row},{n}\n" for at, n in enumerate(leaves))


def dot_row(row: int, leaves: list[int]) -> str:
    ends = (f"B{row} -> L{row}_{at}; L{row}_{at} [label={n}]\n" for at, n in enumerate(leaves))
    return f"A -> B{row}\n" + "".join(ends)


# Each makes a root with this many children, which have nine leaves each.
FORMS: dict[str, Form] = {
    "lists": lists,
    "networkx": graph,
    "brackets": lambda rows: str(lists(rows)),
    "formula": lambda rows: f"max({each(rows, lambda _, row: f'min{tuple(row)}', ', ')})",
    "JSON": lambda rows: f'{{"children": [{each(rows, json_row, ", ")}]}}',
    "outline": lambda rows: (
        "max\n" + each(rows, lambda _, row: "  min\n" + "".join(f"    {n}\n" for n in row))
    ),
    "definitions": lambda rows: (
        f"A: {each(rows, lambda at, _: f'B{at}', ' ')}\n"
        + each(rows, lambda at, row: f"B{at}: {' '.join(map(str, row))}\n")
    ),
    "efg": lambda rows: (
        'EFG 2 R "" { "1" "2" }\np "" 1 1 "" { ' + '"m" ' * rows + "} 0\n" + each(rows, efg_row)
    ),
    "spreadsheet": lambda rows: "node,parent,value\nA,,\n" + each(rows, sheet_row),
    "DOT": lambda rows: f"digraph {{\n{each(rows, dot_row)}}}",
}


def shared_lists() -> Any:
    tree: Any = 1
    for _ in range(100):
        tree = [tree, tree]
    return tree


def too_big() -> Iterator[tuple[str, Any]]:
    for name, form in FORMS.items():
        yield f"200,001 nodes, {name}", form(MAX_NODES // 10)
    half = MAX_BYTES // 2 - 10
    yield "10 MB and a byte", " " * MAX_BYTES + "1"
    yield "10 MB of leaves", "[" + "1," * half + "]"
    yield "10 MB of an outline", "A\n" + " 1\n" * (half // 2)
    yield "10 MB of leaves on a line of an outline", "A\n B: " + "1 " * half
    yield "10 MB of leaves in JSON", '{"children": [' + "1," * half + "]}"
    yield "200,001 nodes, outline with rows", "A\n" + "  min: 1 2 3\n" * (MAX_NODES // 4)
    yield "10 MB of opening brackets", "[" * 2 * half
    yield "10 MB of digits", "9" * 2 * half
    yield "a long number after 190,000 nodes", f"[{lists(19_000)}, {'9' * 101}]"
    yield "a huge exponent", "[1e999999999, 2]"
    yield "201 levels after 190,000 nodes", f"[{lists(19_000)}, {'[' * 200}1{']' * 200}]"
    yield "4,000 levels, outline", "".join(" " * depth + "A\n" for depth in range(4000))
    yield "150,000 levels, definitions", "".join(f"N{n}: N{n + 1}\n" for n in range(150_000))
    yield "150,000 levels, networkx", nx.path_graph(150_000, nx.DiGraph)
    yield "2^100 leaves, shared lists", shared_lists()
    yield "2^100 leaves, definitions", "".join(f"N{n}: N{n + 1} N{n + 1}\n" for n in range(100))
    ladder = (((n, a), (n + 1, b)) for n in range(100) for a in (0, 1) for b in (0, 1) if n or a)
    yield "2^100 leaves, networkx", nx.DiGraph(ladder)


def seconds(source: Any, *, refused: bool) -> float:
    gc.collect()
    start = time.process_time()
    try:
        gt.build(source)
    except gt.GameTreeError as error:
        if not refused or "limit" not in str(error):
            raise
    else:
        assert not refused, "This input should have been refused."
    return time.process_time() - start


def main() -> None:
    gt.build([1, 2])  # so that no import is timed
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    print(f"{'Past a limit':<42}refused in")
    for name, source in too_big():
        print(f"{name:<42}{seconds(source, refused=True):8.2f} s")
    print(f"\n{'Form':<14}{'10,001 nodes':>14}{'100,001 nodes':>15}{'ratio':>8}")
    for name, form in FORMS.items():
        small = min(seconds(form(1_000), refused=False) for _ in range(3))
        large = seconds(form(10_000), refused=False)
        print(f"{name:<14}{small:12.2f} s{large:13.2f} s{large / small:8.1f}")


if __name__ == "__main__":
    main()

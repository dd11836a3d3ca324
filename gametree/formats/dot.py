"""Graphviz's DOT. Graphviz parses it, and the tree is what its picture would show."""

import html
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any

import networkx as nx

from gametree.formats.adjacency import TURN_KEYS, read_graph
from gametree.formats.options import ReadOptions
from gametree.formats.outline import label_branches
from gametree.formats.place import Place, fault
from gametree.formats.tokens import is_value, one_value, word
from gametree.stderr import catch_stderr
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.limits import MAX_NODES, too_many
from gametree.tree.sketch import Sketch

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)|(?m:^)#[^\n]*+"
_ID = rf"{_STRING}|-?[\w.]++"
OPENING = re.compile(
    rf"(?:\s|{_COMMENT})*+(?:strict\s+)?(?:digraph\b\s*(?:{_ID})?\s*\{{"
    rf"|graph\b\s*(?:{_ID})?\s*\{{(?=.*?--))",
    re.IGNORECASE | re.DOTALL,
)
_END = rf"\{{[^{{}}]*+\}}|(?:(?:{_ID})\s*+,\s*+){{0,99}}+(?:{_ID})"
_EDGE = re.compile(rf"(?P<tail>{_END})(?::\w+)*+\s*+-[->]\s*+(?=(?P<head>{_END}))|{_ID}", re.DOTALL)
_KIND = re.compile(r"(?<![a-z])(max|min|chance)(?:imi[sz]er|imi[sz]ing)?(?![a-z])", re.IGNORECASE)
_SHAPES = {"triangle": "max", "invtriangle": "min", "trapezium": "max", "invtrapezium": "min"}
_ROUND = ("circle", "ellipse", "oval", "diamond")
_ANNOTATION = re.compile(r"[≤≥<>≈αβ…]|^[\[(][^,]*,.*[\])]$")


def read_dot(text: str, start: int, options: ReadOptions) -> Sketch:
    source = "\n" * text.count("\n", 0, start) + text[start:].rstrip().removesuffix("```")
    # Graphviz lists a node's edges by the age of their heads, but draws them as they were written.
    order = _written_order(source)
    parsed = _parsed(source, text)
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(str(node) for node in parsed if _shows(node))
    for edge in sorted(parsed.edges(), key=lambda edge: order.get((edge[0], edge[1]), 0)):
        tail, head = map(str, edge)
        if graph.has_edge(tail, head):
            raise GameTreeError(
                f"Two edges lead from {brief(tail)} to {brief(head)}. Give each its own node."
            )
        if _shows(edge) and tail in graph and head in graph:
            label = " ".join(_lines(edge.attr["label"] or edge.attr["xlabel"] or ""))
            given = _given(edge.attr, "move", "probability")
            graph.add_edge(tail, head, **({"move": label} if label else {}) | given)
    lone = [*nx.isolates(graph)] if graph.edges else []
    graph.remove_nodes_from(node for node in lone if _is_note(parsed.get_node(node)))
    if not graph:
        raise fault("This graph has no nodes. Add edges such as A -> B.", Place(text, start))
    shapes = {node: parsed.get_node(node).attr["shape"] for node in graph if graph[node]}
    has_triangles = not _SHAPES.keys().isdisjoint(shapes.values())
    is_numbered = any(is_value(node) and node.lower() != "x" for node in shapes)
    for node, data in graph.nodes(data=True):
        attributes = parsed.get_node(node).attr
        shown = _shown(node, attributes, is_numbered)
        data |= _inner(shown) if graph[node] else _leaf(node, shown, options)
        if shape := shapes.get(node):
            drawn = "chance" if has_triangles and shape in _ROUND else _SHAPES.get(shape)
            data["kind"] = data["kind"] or drawn
        data |= _given(attributes, "kind", "estimate", *(TURN_KEYS if graph[node] else ("value",)))
        if player := attributes["player"]:
            data["player"] = int(player) if re.fullmatch("[0-9]{1,3}", player) else player
    top = read_graph(graph, options)
    _split_moves(top, Place(text, start), options)
    return top


def _split_moves(top: Sketch, place: Place, options: ReadOptions) -> None:
    """An edge's label holds what an outline has before its colon."""
    branches = {
        node: [word(typed, place) for typed in re.sub(r"^p ?= ?", "", node.move).split()]
        for node in top.walk()
        if node.move
    }
    for node in branches:
        node.move = None
    label_branches(top, branches, options, 0)


def _parsed(source: str, text: str) -> Any:
    try:
        import pygraphviz
    except ImportError:  # every install has it, but a browser has not
        raise GameTreeError(
            "This is Graphviz's DOT, which this site does not read. "
            "Write a line for each node, such as A: B C for children and B = 3 for a leaf."
        ) from None
    # Graphviz says what is wrong only on the standard error of C.
    graph = None
    with catch_stderr() as log, suppress(pygraphviz.DotError, UnicodeError):
        graph = pygraphviz.AGraph(
            string=re.sub(r'charset\s*=\s*"?[\w-]+"?', 'charset="utf-8"', source)
        )
    said = log.getvalue()[:200].partition("\n")[0].partition(": ")[2]
    if graph is None or said:
        line = re.search(r"line (\d+)", said)
        above = text.split("\n")[: int(line[1]) - 1] if line else []
        raise fault(
            f"Graphviz cannot read this DOT: {said or 'syntax error'}. Correct it there.",
            line and Place(text, min(len(text), sum(map(len, above)) + len(above))),
        )
    return graph


def _written_order(source: str) -> dict[tuple[str, ...], int]:
    def names(end: str) -> list[str]:
        return [name.strip('"').replace('\\"', '"') for name in re.findall(_ID, end)]

    if len(source) > 2 * MAX_NODES:  # counting the arrows first keeps a refusal quick
        arrows = re.sub(rf"{_STRING}|{_COMMENT}", "", source, flags=re.DOTALL)
        if arrows.count("->") >= MAX_NODES:
            raise too_many()
    bare = re.sub(rf"({_STRING})|{_COMMENT}", r"\1", source, flags=re.DOTALL)
    ends = ((names(e["tail"]), names(e["head"])) for e in _EDGE.finditer(bare) if e["tail"])
    edges = list(islice((edge for pair in ends for edge in product(*pair)), MAX_NODES))
    if len(edges) == MAX_NODES:
        raise too_many()
    return {edge: at for at, edge in enumerate(edges)}


def _shows(part: Any) -> bool:
    return "invis" not in (part.attr["style"] or "")


def _is_note(node: Any) -> bool:
    """Such as the α and β that stand beside a node."""
    return bool(_ANNOTATION.search(" ".join(_lines(node.attr["label"] or ""))))


def _given(attributes: Mapping[str, Any], *keys: str) -> dict[str, str]:
    return {key: attributes[key] for key in keys if attributes[key]}


def _lines(label: str) -> list[str]:
    """A plain, record or HTML label, as the lines of text that it shows."""
    if wide := re.findall(r"(?is)<td colspan[^<>]*>(.{0,2000}?)</td>", label):
        label = "\n".join(wide)  # the other cells are a board, whose X is no value
    label = re.sub(r"(?i)<br\b[^<>]*>|</t[dr]>", "\n", label)
    label = re.sub(r"</?[A-Za-z][^<>]*>", "", label)
    label = re.sub(r"\\(.)", lambda found: "\n" if found[1] in "nlr" else found[1], label)
    return [text for line in html.unescape(label).split("\n") if (text := line.strip(" \t➜✖"))]


def _shown(node: str, attributes: Mapping[str, Any], is_numbered: bool) -> list[str]:
    """With no label a node shows its id, which is no value where inner nodes have numbers too."""
    label = (attributes["label"] or "").replace("\\N", node)
    if attributes["label"] in (None, "", "\\N") and not attributes["xlabel"]:
        label = "" if is_numbered and is_value(node) else node
    if "record" in (attributes["shape"] or ""):
        label = re.sub(r"[{|}]", "\n", label)
    return _lines(f"{label}\n{attributes['xlabel'] or ''}")


def _inner(shown: list[str]) -> dict[str, Any]:
    """A number or a bound on an inner node is what a search found, and no part of the tree."""
    kinds = {kind.lower() for kind in _KIND.findall(" ".join(shown))}
    pieces = _pieces([line for line in shown if not _ANNOTATION.search(line)])
    names = [piece for piece in pieces if not is_value(piece) and not _KIND.fullmatch(piece)]
    return {"kind": kinds.pop() if len(kinds) == 1 else None, "label": next(iter(names), None)}


def _leaf(node: str, shown: list[str], options: ReadOptions) -> dict[str, Any]:
    if options.players and (payoffs := re.search(r"\([^()]*,[^()]*\)", " ".join(shown))):
        return {"value": one_value(payoffs[0], payoffs=True)}
    pieces = _pieces(shown)
    values = [piece for piece in pieces if is_value(piece.lstrip("≈~"))]
    values = [value for value in values if value.lower() != "x"] or values
    if len(values) > 1:
        raise GameTreeError(
            f"The leaf {brief(node)} shows both {values[0]} and {values[1]}. Label it with one."
        )
    field = "estimate" if values and values[0][0] in "≈~" else "value"
    name = next((piece for piece in pieces if piece not in values), None)
    return {field: values[0].lstrip("≈~") if values else None, "label": name}


def _pieces(shown: list[str]) -> list[str]:
    """The name, the kind and the value in "D = 3", "D: 3" or "B (min)"."""
    return [piece.strip() for line in shown for piece in re.split(r"[:=()]", line) if piece.strip()]

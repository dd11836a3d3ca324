"""A small tree as SVG, for reports. Marking loads no Graphviz and measures no text."""

from collections.abc import Collection, Mapping
from itertools import count

from gametree.draw.scene import Picture, Shape
from gametree.draw.svg import to_svg
from gametree.draw.text import text_at
from gametree.exercises.plain_tree import Node, places
from gametree.exercises.sentences import label
from gametree.search.trace import Trace
from gametree.tree.values import pretty

_ROW, _MARGIN, _LETTER = 150, 70, 21  # a letter of a value is at most this wide


def searched_figure(trace: Trace, top: Node, names: Mapping[str, str], about: str) -> str:
    inner = {node: label(trace, node) for node in trace.returned if node not in trace.frontier}
    return figure(top, names, about, inner, trace.pruned, trace.best_child)


def figure(
    top: Node,
    names: Mapping[str, str],
    about: str,
    inner: Mapping[str, str] | None = None,
    pruned: Collection[str] = (),
    best: str | None = None,
) -> str:
    """`inner` is what the inner nodes hold, and `best` the child that the root chooses."""
    texts = {leaf.id: pretty(leaf.value) for leaf in top.leaves()}
    box = max(70, 16 + _LETTER * max(map(len, texts.values())))
    pitch = max(box + 16, 100, 17 * max(len(names.get(leaf, "")) for leaf in texts))
    columns, edges, bodies = count(), list[Shape](), list[Shape]()

    def is_gone(node: Node) -> bool:
        return all(leaf.id in pruned for leaf in node.leaves())

    def draw(node: Node, y: float) -> float:
        children = sorted(node.children, key=lambda child: child.place)
        below = [draw(child, y + _ROW) for child in children]
        x = (below[0] + below[-1]) / 2 if below else _MARGIN + (next(columns) + 0.5) * pitch
        for child, end in zip(children, below, strict=True):
            line = (x, y + 44), (end, y + _ROW - (44 if child.children else 28))
            role = "pruned-edge" if is_gone(child) else "best" if child.id == best else "edge"
            edges.append(Shape("line", role, line))
            mx, my = (x + end) / 2, (line[0][1] + line[1][1]) / 2
            if is_gone(child) and not is_gone(node):
                edges.extend(
                    Shape("line", "cross", ((mx - 11, my - dy), (mx + 11, my + dy)))
                    for dy in (11, -11)
                )
            if node.kind == "chance":
                chance = pretty(child.probability)
                half = 8 * len(chance) + 4
                bodies.append(Shape("box", "patch", ((mx - half, my - 15), (mx + half, my + 15))))
                bodies.append(text_at(mx, my, chance, "probability", 26))
        role = "pruned" if is_gone(node) else node.kind if node.kind in _OUTLINES else "chance"
        flat = {"max": 1, "min": -1}.get(node.kind, 0)  # the side of a triangle that has room
        if flat:
            corners = (x, y - 44 * flat), (x - 54, y + 44 * flat), (x + 54, y + 44 * flat)
            bodies.append(Shape("polygon", role, corners))
        elif children:
            bodies.append(Shape("ellipse", role, ((x - 44, y - 44), (x + 44, y + 44))))
        else:
            bodies.append(Shape("box", role, ((x - box / 2, y - 28), (x + box / 2, y + 28))))
        text = texts.get(node.id) or (inner or {}).get(node.id, "")
        ink = "muted-value" if is_gone(node) else f"{role}-value" if flat else "value"
        size = min(30, 105 / max(len(text), 1)) if children else 30
        bodies.append(text_at(x, y + 22 * flat, text, ink, size, bold=True))
        name = names.get(node.id, "")
        if children:
            left = x - (34 if flat else 50)
            bodies.append(text_at(left, y - 22 * flat, name, "name", 26, anchor="end"))
        else:
            bodies.append(text_at(x, y + 50, name, "name", 26))
        return x

    draw(top, 54)
    depth = max(len(path) for path, _ in places(top))
    size = 2 * _MARGIN + len(texts) * pitch, depth * _ROW + 130
    return to_svg(Picture(*size, edges + bodies, about), "light", 0.6 * size[0])


_OUTLINES = ("max", "min", "leaf")

"""Any step as a `graphviz.Digraph`, for those who want to restyle it with Graphviz's tools."""

import re
from dataclasses import replace
from typing import Any

import graphviz
import pygraphviz

from gametree.draw.build_scene import scene_of
from gametree.draw.folding import fold_note
from gametree.draw.frames import choose_frames
from gametree.draw.options import Look
from gametree.draw.scene import Frame, Scene, Shape
from gametree.draw.text import TEXT_SIZE, VALUE_SIZE, wrap
from gametree.draw.themes import VALUES, AnyTheme, palette_of, style_of, theme_of
from gametree.export.parts import Parts, bounds, by_node, outline
from gametree.extras.games.board_picture import has_columns
from gametree.extras.games.merged_graph import add_merged, board_rows, html_text
from gametree.search.rerun import as_trace, rerun_with, take_conventions
from gametree.search.trace import Trace
from gametree.stderr import catch_stderr
from gametree.tree.board import Board
from gametree.tree.game_tree import GameTree

_SHAPES = {
    "up": "triangle",
    "down": "invtriangle",
    "trapezoid-up": "trapezium",
    "trapezoid-down": "invtrapezium",
    "diamond": "diamond",
    "ellipse": "ellipse",
}
_SCALE = 0.5  # points to a unit of the scene


class Digraph(graphviz.Digraph):  # type: ignore[misc]
    """A Digraph that displays, and pipes, where there is no `dot` program."""

    def pipe(
        self, format: str | None = None, *_: Any, encoding: str | None = None, **__: Any
    ) -> Any:
        engine = self.graph_attr.get("layout", self.engine)
        drawn = render(self.source, engine, format or self.format)
        return drawn.decode(encoding) if encoding else drawn

    def _repr_mimebundle_(self, *_: Any, **__: Any) -> dict[str, Any]:
        # An untrusted notebook shows the PNG, and not the SVG.
        return {"image/svg+xml": self.pipe("svg", encoding="utf-8"), "image/png": self.pipe("png")}


def to_graphviz(
    thing: GameTree | Trace, *, merge: bool = False, **options: Any
) -> graphviz.Digraph:
    """A tree, a step such as `trace[4]`, or the end of a search, with all its annotations.

    The options are those of `gt.show`. The source has no positions, so you can add nodes and
    edges to it, and dot lays it out. With `merge`, the nodes of a game's tree that hold the same
    state are drawn as one, so transpositions show as a graph.

    >>> import gametree as gt
    >>> "≤2" in gt.to_graphviz(gt.alphabeta(gt.build([[3, 5], [2, 1]]))[-1]).source
    True
    """
    thing = rerun_with(thing, take_conventions(options))
    look = Look.of(**{"view": "whole"} | options)
    trace, step = as_trace(thing)
    if merge:
        return _merged(
            trace[-1 if step is None else step] if trace.is_searched else trace.tree, look
        )
    scene = scene_of(trace, replace(look, steps="fine"))
    (frame,) = choose_frames(scene, [-1 if step is None else step])
    return digraph_of(trace, scene, frame, look)


def _merged(tree: GameTree, look: Look) -> Digraph:
    graph = blank_digraph(look.theme or "light")
    sentence = add_merged(graph, tree, look.theme or "light")
    if caption := look.caption_for(sentence):
        graph.graph_attr["label"] = quoted([" ", caption])
    return graph


def digraph_of(trace: Trace, scene: Scene, frame: Frame, look: Look, prefix: str = "") -> Digraph:
    theme = theme_of(look.theme)
    parts = by_node(s for s in scene.shapes if s.shows(frame.step, look.hide_unread))
    graph = blank_digraph(theme)
    graph.graph_attr.update(splines="line", nodesep="0.3", ranksep="0.45")
    # The defaults are a leaf's, so that a node or an edge added by hand looks like the rest.
    graph.node_attr.update(_paint("leaf", theme), shape="box", width="0.55", height="0.42")
    graph.node_attr.update(margin="0.06,0.03", fontsize=_points(VALUE_SIZE, theme))
    graph.edge_attr.update(color=theme.palette["edge"], penwidth="1.5", tailport="s", headport="n")
    title = [look.title] if isinstance(look.title, str) else []
    words = [*title, look.caption_for(frame.caption), fold_note(scene)]
    if lines := [line for text in words for line in wrap(text, max(scene.width, 900))]:
        graph.graph_attr["label"] = quoted([" ", *lines])
    # Graphviz reads a colon in a name as a port, so only plain ids are used as they are.
    shown = [node for node in scene.boxes if node in parts]
    ids = {n: n if re.fullmatch(r"\w+", n) else f"node {i}" for i, n in enumerate(shown)}
    ids = {node: prefix + name for node, name in ids.items()}  # for a second tree in one graph
    for node in shown:
        data = trace.tree.nodes[node]
        own = _node(parts[node], data.get("board"), theme)
        if trace.tree[node]:  # Graphviz passes over these, and gt.load needs them for boxes
            own |= {key: str(data[key]) for key in ("kind", "player") if key in data}
        graph.node(ids[node], **_beyond(graph.node_attr, own))
    for node in shown[1:]:
        own = _beyond(graph.edge_attr, _edge(parts[node], theme))
        graph.edge(ids[scene.parents[node]], ids[node], **own)
    return graph


def blank_digraph(theme: AnyTheme) -> Digraph:
    colours = palette_of(theme)
    font = {
        "fontname": "Helvetica",
        "fontcolor": colours["ink"],
        "fontsize": _points(TEXT_SIZE, theme),
    }
    return Digraph(
        graph_attr=font | {"bgcolor": colours["paper"], "ordering": "out", "pad": "0.15"},
        node_attr=font | {"fontname": "Helvetica-Bold"},
        edge_attr=font | {"arrowhead": "none"},
    )


def quoted(lines: list[str]) -> str:
    """Lines of text that Graphviz will show as typed: no escapes, entities or HTML."""
    safe = (line.replace("\\", "\\\\").replace("&", "&amp;") for line in lines)
    return str(graphviz.nohtml("\\n".join(safe)))


def _beyond(defaults: dict[str, str], own: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in own.items() if defaults.get(key) != value}


def _points(size: float, theme: AnyTheme) -> str:
    return f"{size * _SCALE * theme_of(theme).scale:g}"


def _coloured(texts: list[Shape], theme: AnyTheme) -> str:
    """Lines for an HTML label, each in its role's colour."""
    return "<BR/>".join(
        f'<FONT FACE="Helvetica" POINT-SIZE="{_points(TEXT_SIZE, theme)}" '
        f'COLOR="{style_of(text.role, theme).fill}">{html_text(text.text)}</FONT>'
        for text in texts
    )


def _paint(role: str, theme: AnyTheme) -> dict[str, str]:
    style = style_of(role, theme)
    return {
        "style": "filled,dashed" if style.dashed else "filled",
        "fillcolor": str(style.fill),
        "color": str(style.stroke),
        "penwidth": f"{style.width * _SCALE:g}",
    }


def _node(own: Parts, board: Board | None, theme: AnyTheme) -> dict[str, str]:
    body, colours = own.body, palette_of(theme)
    value = next(iter(own.of(*VALUES)), None)
    node = _paint(body.role, theme) | {"label": quoted([value.text] if value else [])}
    if value:
        node["fontcolor"] = str(style_of(value.role, theme).fill)
    words = _coloured(own.of("name", "tag-text", "fold-text", "note"), theme)
    strip = html_text(value.text if value else "") or " "
    # Graphviz may put an xlabel nearer another node, so words go inside wherever they can.
    if board and own.of("board"):
        wide = f'<TR><TD COLSPAN="{len(board.rows[0])}"'
        rows = [f'{wide} BGCOLOR="{colours["paper"]}">{words}</TD></TR>'] if words else []
        if has_columns(board) and (numbers := own.of("piece")):
            cells = (
                f'<TD BGCOLOR="{colours["paper"]}">{_coloured([n], theme)}</TD>' for n in numbers
            )
            rows.append(f"<TR>{''.join(cells)}</TR>")
        rows += [*board_rows(board, colours), f"{wide}>{strip}</TD></TR>"]
        table = f'<<TABLE BORDER="0" CELLBORDER="1" CELLSPACING="0">{"".join(rows)}</TABLE>>'
        node |= {"label": table, "margin": "0"}
    elif body.kind == "box" and body.role not in ("max", "min"):
        node |= {"label": f"<{strip}<BR/>{words}>"} if words else {}
    elif shape := _SHAPES.get(outline(body)):
        # Left to itself, Graphviz makes a triangle with a label twice as big as one without.
        box = bounds(body)
        width, height = (
            side * _SCALE / 72 for side in (box.right - box.left, box.bottom - box.top)
        )
        height *= 4 / 3 if len(body.points) == 3 else 1  # a triangle fills three quarters of it
        node |= {"shape": shape, "fixedsize": "shape", "margin": "0"}
        node |= {"width": f"{width:.2f}", "height": f"{height:.2f}"}
    if body.size:
        node["style"] += ",rounded"
    for role, colour in (("halo", "ink"), ("pointer", "cut"), ("highlight", "highlight")):
        if own.of(role):
            node |= {"penwidth": "4.5", "color": colours[colour]}
    if words and words not in node["label"]:
        node["xlabel"] = f"<{words}>"
    return node


def _edge(own: Parts, theme: AnyTheme) -> dict[str, str]:
    role = next(role for role in ("best", "pruned-edge", "edge") if own.of(role))
    style = style_of(role, theme)
    width = 7 if own.of("path") else style.width
    edge = {"color": str(style.stroke), "penwidth": f"{width * _SCALE:g}"}
    edge |= {"style": "dashed"} if style.dashed else {}
    label = _coloured(own.of("move", "probability"), theme)
    if own.of("cross"):
        label += f'<FONT COLOR="{palette_of(theme)["cut"]}"> ✖</FONT>'
    return edge | ({"label": f"<{label}>"} if label else {})


def render(source: str, engine: str, format: str) -> bytes:
    """DOT source drawn by the Graphviz inside pygraphviz, so that no `dot` program is needed."""
    with catch_stderr():  # its Fontconfig complains of newer systems' settings
        return bytes(pygraphviz.AGraph(string=source).draw(format=format, prog=engine))

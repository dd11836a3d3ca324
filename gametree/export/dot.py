"""Graphviz source, with the title, the code or a second search around a tree's own graph."""

from dataclasses import replace

import graphviz

from gametree.draw.page import Pane
from gametree.draw.text import wrap
from gametree.draw.themes import palette_of
from gametree.export.digraph import digraph_of, quoted
from gametree.export.painters import FileOptions, Painting
from gametree.export.storyboard import Storyboard
from gametree.extras.games.merged_graph import html_text

_ON_TOP = {"labelloc": "t", "fontname": "Helvetica-Bold"}
_UNDER = {"labelloc": "b", "fontname": "Helvetica"}


def paint_dot(story: Storyboard, options: FileOptions) -> Painting:
    files = []
    for step in options.with_progress(range(story.step_count)):
        graph = _graph(story, step)
        if options.transparent:
            graph.graph_attr["bgcolor"] = "transparent"
        if story.look.width:
            graph.graph_attr["size"] = f"{story.look.width / 96:g},1000!"
        files.append(graph.source.encode())
    return Painting(files)


def _graph(story: Storyboard, step: int) -> graphviz.Digraph:
    """A graph has one label, so each further one takes a cluster."""
    is_pair = len(story.panes) > 1
    caption = story.look.caption if isinstance(story.look.caption, str) else ""
    look = replace(story.look, title=None)
    if is_pair and caption:
        look = replace(look, caption=False)
    parts, roots = {}, []
    for trace, pane, prefix in zip(story.traces, story.panes, ("", "right_"), strict=False):
        graph = digraph_of(trace, pane.scene, pane.frames[step], look, prefix)
        if not pane.scene.boxes:  # the student draws the tree
            graph.node("room", "", width="6", height="3")
        roots.append(graph.body[0].split(" [")[0].strip())
        if table := _code(pane, step, story) if pane.code else _answer_box(pane):
            graph = _around({f"{prefix}tree": graph}, table, _UNDER)
        if is_pair:
            graph = _around({f"{prefix}under": graph}, _label(pane.heading), _ON_TOP)
        parts[f"{prefix}search"] = graph
    if is_pair:
        graph = _around(parts, _label(caption), _UNDER)
        # dot puts clusters in any order, but keeps that of one node's edges.
        graph.node("both searches", "", style="invis", width="0", height="0")
        graph.body += [f'\t"both searches" -> {root} [style=invis weight=0]\n' for root in roots]
    return (
        _around({"figure": graph}, _label(story.look.page_title), _ON_TOP)
        if story.look.page_title
        else graph
    )


def _label(text: str) -> str:
    return quoted(wrap(text, 1200))


def _around(
    graphs: dict[str, graphviz.Digraph], label: str, style: dict[str, str]
) -> graphviz.Digraph:
    shared = next(iter(graphs.values())).graph_attr
    outer = graphviz.Digraph(graph_attr=shared | style | {"label": label})
    for name, graph in graphs.items():
        own = {key: value for key, value in graph.graph_attr.items() if key in ("label", *_UNDER)}
        inner = graphviz.Digraph(
            f"cluster_{name}",
            graph_attr=_UNDER | {"label": "", "peripheries": "0", "bgcolor": "none"} | own,
            node_attr=graph.node_attr,
            edge_attr=graph.edge_attr,
            body=graph.body,
        )
        outer.subgraph(inner)
    return outer


def _answer_box(pane: Pane) -> str:
    if not (texts := [html_text(s.text) for s in pane.scene.shapes if s.role == "answer"]):
        return ""
    label, *lines = texts
    box = f'<TD BORDER="1" WIDTH="240" HEIGHT="40">{"<BR/>".join(lines)}</TD>'
    return f'<<TABLE BORDER="0"><TR><TD>{label}</TD>{box}</TR></TABLE>>'


def _code(pane: Pane, step: int, story: Storyboard) -> str:
    rows = []
    for number, line in enumerate(pane.code):
        is_current = number == pane.frames[step].line
        bar = f' BGCOLOR="{palette_of(story.theme)["fresh"]}" BORDER="1"' * is_current
        indent = "&#160;" * 2 * (len(line) - len(line.lstrip()))
        rows.append(f'<TR><TD ALIGN="LEFT"{bar}>{indent}{html_text(line.strip())}</TD></TR>')
    table = f'<TABLE BORDER="0" CELLSPACING="0">{"".join(rows)}</TABLE>'
    return f'<<FONT FACE="Helvetica" POINT-SIZE="13">{table}</FONT>>'

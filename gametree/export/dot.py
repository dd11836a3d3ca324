"""Graphviz source, with the title, the code or a second search around a tree's own graph.

A graph has one label, so each further label takes a cluster.
"""

from dataclasses import replace

from graphviz import Digraph

from gametree.draw.options import Look
from gametree.draw.page import Pane
from gametree.draw.text import wrap
from gametree.draw.themes import theme_of
from gametree.export.digraph import digraph_of, html_text, plain_label
from gametree.export.painters import FileOptions, Painting
from gametree.export.storyboard import Storyboard

_ON_TOP = {"labelloc": "t", "fontname": "Helvetica-Bold"}
_UNDER = {"labelloc": "b", "fontname": "Helvetica"}


def paint_dot(story: Storyboard, options: FileOptions) -> Painting:
    files = []
    for step in options.with_progress(range(story.step_count)):
        graph = _figure(story, step)
        if story.look.page_title:
            graph = _enclose({"figure": graph}, _label(story.look.page_title), _ON_TOP)
        if options.transparent:
            graph.graph_attr["bgcolor"] = "transparent"
        if story.look.width:
            graph.graph_attr["size"] = f"{story.look.width / 96:g},1000!"
        files.append(graph.source.encode())
    return Painting(files)


def _figure(story: Storyboard, step: int) -> Digraph:
    """One search, or two side by side under their headings, without the title."""
    is_pair = len(story.panes) > 1
    shared_caption = story.look.caption if is_pair and isinstance(story.look.caption, str) else ""
    look = replace(story.look, title=None, caption=False if shared_caption else story.look.caption)
    searches, roots = {}, []
    for trace, pane, prefix in zip(story.traces, story.panes, ("", "right_"), strict=False):
        graph = digraph_of(trace, pane.scene, pane.frames[step], look, prefix)
        if not pane.scene.boxes:  # the student draws the tree
            graph.node("room", "", width="6", height="3")
        roots.append(graph.body[0].partition(" [")[0].strip())
        if table := _code(pane, step, look) or _answer_box(pane):
            graph = _enclose({f"{prefix}tree": graph}, table, _UNDER)
        if not is_pair:
            return graph
        heading = _label(pane.heading)
        searches[f"{prefix}search"] = _enclose({f"{prefix}under": graph}, heading, _ON_TOP)
    graph = _enclose(searches, _label(shared_caption), _UNDER)
    # dot puts clusters in any order, but keeps that of one node's edges.
    graph.node("both searches", "", style="invis", width="0", height="0")
    graph.body += [f'\t"both searches" -> {root} [style=invis weight=0]\n' for root in roots]
    return graph


def _label(text: str) -> str:
    return plain_label(wrap(text, 1200))


def _enclose(graphs: dict[str, Digraph], label: str, style: dict[str, str]) -> Digraph:
    """A graph with this label, in which each of these graphs is a cluster with no border."""
    first = next(iter(graphs.values()))
    outer = Digraph(graph_attr=first.graph_attr | style | {"label": label})
    for name, graph in graphs.items():
        own = {key: value for key, value in graph.graph_attr.items() if key in ("label", *_UNDER)}
        with outer.subgraph(name=f"cluster_{name}", body=graph.body) as cluster:
            cluster.graph_attr = _UNDER | {"label": "", "peripheries": "0", "bgcolor": "none"} | own
            cluster.node_attr, cluster.edge_attr = graph.node_attr, graph.edge_attr
    return outer


def _answer_box(pane: Pane) -> str:
    texts = [html_text(shape.text) for shape in pane.scene.shapes if shape.role == "answer"]
    if not texts:
        return ""
    label, *lines = texts
    box = f'<TD BORDER="1" WIDTH="240" HEIGHT="40">{"<BR/>".join(lines)}</TD>'
    return f'<<TABLE BORDER="0"><TR><TD>{label}</TD>{box}</TR></TABLE>>'


def _code(pane: Pane, step: int, look: Look) -> str:
    rows = ""
    for number, line in enumerate(pane.code):
        cell = 'TD ALIGN="LEFT"'
        if number == pane.frames[step].line:
            cell += f' BGCOLOR="{theme_of(look.theme).palette["fresh"]}" BORDER="1"'
        indent = "&#160;" * 2 * (len(line) - len(line.lstrip()))
        rows += f"<TR><{cell}>{indent}{html_text(line.strip())}</TD></TR>"
    table = f'<TABLE BORDER="0" CELLSPACING="0">{rows}</TABLE>'
    return f'<<FONT FACE="Helvetica" POINT-SIZE="13">{table}</FONT>>' if rows else ""

"""A game's tree folded into its graph: one node for each position, however it is reached."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from html import escape
from typing import Any

import graphviz

from gametree.draw.themes import AnyTheme, palette_of, style_of
from gametree.extras.games.adapters import key_function
from gametree.tree.board import Board
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, walk
from gametree.tree.values import pretty
from gametree.tree.wording import printable

_MOST_POSITIONS = 500  # dot takes minutes to untangle many more
_SIGNS = {"max": "▲", "min": "▼", "chance": "●"}


def add_merged(graph: graphviz.Digraph, tree: GameTree, theme: AnyTheme) -> str:
    """Fill the graph, and return a sentence that says how much was merged."""
    copies = _copies(tree)
    ids = {node: f"p{number}" for number, nodes in enumerate(copies) for node in nodes}
    # A long, thin graph fits a screen better on its side.
    is_long = max(level for _, level in walk(tree)) ** 2 > len(copies)
    shape = {"rankdir": "LR", "ranksep": "0.2"} if is_long else {"ranksep": "0.9"}
    graph.graph_attr.update(shape, ordering="", nodesep="0.3", size="9.5,9.5")  # inches, at most
    graph.edge_attr.update(arrowhead="normal", color=palette_of(theme)["edge"], penwidth="1.5")
    for nodes in copies:
        # At a depth limit, one copy may be a leaf where another goes on.
        fullest = max(nodes, key=lambda node: len(tree.succ[node]))
        graph.node(ids[fullest], label=_label(tree, fullest, nodes, theme), shape="plain")
        moves: dict[str, list[str]] = defaultdict(list)
        for child, edge in tree.succ[fullest].items():
            chance = f" ({pretty(edge['probability'])})" if "probability" in edge else ""
            moves[ids[child]].append(f"{edge.get('move', '')}{chance}")
        for end, names in moves.items():
            # Between boards, the number of a cell or a column only repeats what they show.
            is_plain = all(map(str.isdecimal, names)) and _has_cells(tree, fullest)
            label = "" if is_plain else f"< {html_text(', '.join(names))} >"
            graph.edge(ids[fullest], end, label=label)
    return f"{len(tree):,} nodes, but only {len(copies):,} positions."


def _has_cells(tree: GameTree, node: str) -> bool:
    board = tree.nodes[node].get("board")
    return board is not None and board.style != "text"


def _copies(tree: GameTree) -> list[list[str]]:
    groups: dict[Hashable, list[str]] = defaultdict(list)
    key_of = key_function(tree.nodes[tree.root].get("state"))
    for node, _ in walk(tree):
        if "state" not in tree.nodes[node]:
            raise GameTreeError(
                f"merge=True joins the nodes that hold one state, and {node} holds none. "
                "Grow the tree from a game: gt.build(game, depth=…)."
            )
        groups[key_of(tree.nodes[node]["state"])].append(node)
    if len(groups) > _MOST_POSITIONS:
        raise GameTreeError(
            f"This graph has {len(groups):,} positions, past the limit of {_MOST_POSITIONS}. "
            "Start later in the game, or use a lower depth."
        )
    return list(groups.values())


def _label(tree: GameTree, node: str, copies: list[str], theme: AnyTheme) -> str:
    """The board over a strip that says who moves, and the value if all the copies agree on it."""
    data, colours = tree.nodes[node], palette_of(theme)
    values = {tree.nodes[copy].get("value", "?") for copy in copies} - {"?"}
    about = "≈" if data["kind"] == "leaf" and "estimate" in data else ""
    value = about + pretty(values.pop()) if len(values) == 1 else ""
    strip = f"{_SIGNS.get(data['kind'], '')} {value}".strip() or "?"
    ink = colours.get(f"on-{data['kind']}", colours["ink"])
    board = data.get("board") or Board(((node,),), "text")
    return (
        f'<<TABLE BORDER="0" CELLBORDER="1" CELLSPACING="0" COLOR="{colours["ink"]}">'
        + "".join(board_rows(board, colours))
        + f'<TR><TD COLSPAN="{len(board.rows[0])}" BGCOLOR="{style_of(data["kind"], theme).fill}">'
        + f'<FONT COLOR="{ink}">{strip}</FONT></TD></TR></TABLE>>'
    )


def board_rows(board: Board, colours: dict[str, str]) -> Iterator[str]:
    size = 'WIDTH="44" HEIGHT="30"' if board.style == "text" else 'WIDTH="24" HEIGHT="24"'
    for r, row in enumerate(board.rows):
        cells = []
        for c, text in enumerate(row):
            paper, ink = colours["paper"], colours["ink"]
            if board.style == "chess":
                paper, ink = colours["dark-square" if (r + c) % 2 else "square"], colours["black"]
            if board.style in ("discs", "felt") and text in ("X", "O"):
                discs = (
                    ("red-disc", "yellow-disc") if board.style == "discs" else ("black", "white")
                )
                paper, ink = (
                    colours[discs[text == "O"]],
                    colours["black" if text == "O" else "white"],
                )
            content = f'<FONT COLOR="{ink}">{html_text(text)}</FONT>' if text.strip() else ""
            cells.append(f'<TD {size} BGCOLOR="{paper}">{content}</TD>')
        yield f"<TR>{''.join(cells)}</TR>"


def html_text(text: Any) -> str:
    return escape(printable(text)).replace("\\", "\\\\")

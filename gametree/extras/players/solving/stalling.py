"""Where play can go round for ever in a game with dice, value iteration needs help.

A player who can wait keeps their own bound up by pointing at it. But waiting for ever is a draw,
so such a set of states (an end component) is worth no more than a draw or its best way out.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import networkx as nx

from gametree.extras.players.solving.state_graph import StateGraph


class Loop(NamedTuple):
    """States in which the opponent can keep a player, and where that player can leave to."""

    places: list[int]
    exits: list[int]


def loops(graph: StateGraph, is_ours: Callable[[Any], bool], worth: Any) -> Iterator[Loop]:
    """The largest loops, if the opponent makes only the moves that are `worth` least to us."""
    positions = graph.positions
    moves: nx.DiGraph[int] = nx.DiGraph()
    for place, position in enumerate(positions):
        children = position.children
        if children and not position.chances and not is_ours(position.player):
            least = min(worth[child] for child in children)
            children = [child for child in children if worth[child] == least]
        moves.add_edges_from((place, child) for child in children)
    while parts := list(nx.strongly_connected_components(moves)):
        for part in parts:
            leaky = [
                place
                for place in part
                if part.isdisjoint(moves[place])
                or (positions[place].chances and not part.issuperset(positions[place].children))
            ]
            moves.remove_nodes_from(leaky or part)
            if not leaky:
                ours = (p for p in map(positions.__getitem__, part) if is_ours(p.player))
                yield Loop(list(part), list({c for p in ours for c in p.children} - part))

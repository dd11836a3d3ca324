"""A tree being read, and what the options of `gt.build` do to it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gametree.formats.ambiguity import hidden_chances
from gametree.formats.place import fault
from gametree.formats.tokens import as_number, is_node_name
from gametree.tree.errors import GameTreeError, brief, check_count
from gametree.tree.game_tree import GameTree, assemble
from gametree.tree.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many
from gametree.tree.sketch import Sketch, check_levels


@dataclass
class ReadOptions:
    """The options that a reader needs, and what it has found beside the nodes."""

    root: str | None = None
    levels: Sequence[str] | None = None
    branching: int | Sequence[int] | None = None
    players: int | None = None
    about: dict[str, str] = field(default_factory=dict)  # the title and the credit
    round: set[Sketch] = field(default_factory=set)  # nodes written with bare round brackets
    rows: list[str] = field(default_factory=list)  # the kinds written above the tree, one a line
    size: int = 0

    def __post_init__(self) -> None:
        check_levels(self.root, self.levels)
        if self.players is not None:
            check_count("players", self.players, 2)
        if isinstance(self.branching, list | tuple):
            if len(self.branching) > MAX_LEVELS:
                raise too_deep()
            for count in self.branching or [self.branching]:
                check_count("branching", count, 1)
        elif self.branching is not None:
            check_count("branching", self.branching, 2)

    def count(self, nodes: int, depth: int) -> None:
        """Take note of more nodes before they are made, so as to stop at a limit."""
        self.size += nodes
        if self.size >= MAX_NODES:  # the root is nobody's child, so it is never counted
            raise too_many()
        if nodes and depth > MAX_LEVELS:
            raise too_deep()

    def kind_at(self, depth: int) -> str | None:
        """The kind that the options give to a level, if they do."""
        if self.levels:
            return self.levels[depth % len(self.levels)]
        return None if depth else self.root

    def weighs(self, node: Sketch, labels: Sequence[object], depth: int) -> bool:
        """Whether numbers on a node's branches are probabilities. Fractions make it chance."""
        if (node.kind or self.kind_at(depth)) == "chance":
            return True
        numbers = [number for label in labels if (number := as_number(label)) is not None]
        if not any(0 < number < 1 for number in numbers) or not all(0 <= n <= 1 for n in numbers):
            return False
        node.kind = node.kind or self.kind_at(depth) or "chance"
        return True

    def finish(self, top: Sketch) -> GameTree:
        if self.branching is not None:
            self._branch(top, self.branching)
        self._label_rows(top)
        if self.players is not None:
            self._check_players(top)
        elif self.round:
            self._check_round_brackets(top)
        if self.levels:
            self._check_levels(top)
        if self.branching is None:
            self._check_chances(top, 0)
        return assemble(top, root=self.root, levels=self.levels, **self.about)

    def _branch(self, top: Sketch, branching: int | Sequence[int]) -> None:
        if not top.children or any(child.children for child in top.children):
            raise GameTreeError(
                "branching= shapes a flat list of leaves, and this tree has a shape already. "
                "Drop branching=."
            )
        for leaf in top.children:  # a stray word must not be counted as a leaf
            if isinstance(leaf.value, str) and is_node_name(leaf.value):
                raise fault(f"{brief(leaf.value)} is not a number. Remove it.", leaf.place)
        self.round.discard(top)
        for count in reversed(_counts(branching, len(top.children))[1:]):
            row = top.children
            self.count(len(row) // count, 0)
            top.children = [Sketch(row[at : at + count]) for at in range(0, len(row), count)]

    def _label_rows(self, top: Sketch) -> None:
        row = [top]
        for kind in self.rows:
            for node in row:
                if node.children and node.kind not in (None, kind):
                    raise fault(
                        f"This {node.kind} node is in a row labelled {kind}. Drop one.", node.place
                    )
                node.kind = kind if node.children else node.kind
            row = [child for node in row for child in node.children]

    def _check_players(self, top: Sketch) -> None:
        for leaf in (node for node in top.walk() if not node.children):
            value: Any = leaf.estimate if leaf.value is None else leaf.value
            size = len(value) if isinstance(value, tuple | list) else 1
            if size != self.players and value not in (None, "?", "x"):
                raise fault(
                    f"players={brief(self.players)}, but a leaf holds {brief(value)}. Give each "
                    "leaf one payoff for each player, in round brackets, or change players=.",
                    leaf.place,
                )

    def _check_round_brackets(self, top: Sketch) -> None:
        inner = [node for node in top.walk() if node.children]
        lowest = [node for node in inner if not all(child.children for child in node.children)]
        size = len(lowest[0].children) if lowest else 0
        could_be_payoffs = size > 1 and all(
            node in self.round
            and len(node.children) == size
            and not any(child.children or child.name for child in node.children)
            for node in lowest
        )
        if could_be_payoffs and not self.round.issuperset(inner):
            raise fault(
                f"Round brackets here could be a subtree with {size} leaves, or one leaf with "
                f"payoffs for {size} players. For subtrees, write square brackets; for payoffs, "
                f"give players={size}.",
                lowest[0].place,
            )

    def _check_chances(self, node: Sketch, depth: int) -> None:
        if not node.children or depth > MAX_LEVELS:
            return
        is_chance = (node.kind or self.kind_at(depth)) == "chance"
        if leaf := hidden_chances(node, is_chance=is_chance, rounds=self.round):
            raise fault(
                f"{leaf.value} could be a probability or a leaf. Put each probability before a "
                "colon, as in chance(1/4: 8, 3/4: 2). For leaves, write out the nodes in full: "
                "chance(1/2: min(0.25, 8), 1/2: min(0.75, 2)).",
                leaf.place,
            )
        for child in node.children:
            self._check_chances(child, depth + 1)

    def _check_levels(self, top: Sketch) -> None:
        """Written kinds overrule levels=, but may not leave it with nothing to do."""
        row, depth, agree = [top], 0, True
        while row := [node for node in row if node.children]:
            if any(node.kind is None for node in row):
                return
            agree &= all(node.kind == self.kind_at(depth) for node in row)
            row, depth = [child for node in row for child in node.children], depth + 1
        if not agree:
            raise GameTreeError(
                "Every node of this tree has its kind already, so levels= would change nothing. "
                "Drop levels=, or change a node with tree.edit(node, kind=…)."
            )


def _counts(branching: int | Sequence[int], leaves: int) -> Sequence[int]:
    """How many children a node has at each level."""
    if isinstance(branching, int):
        counts = [branching]
        while math.prod(counts) < leaves:
            counts.append(branching)
    else:
        counts = list(branching)
    full = math.prod(counts)
    if full > MAX_NODES and not isinstance(branching, int):
        raise too_many()
    if full != leaves:
        fewer = f"{full // branching} or " if isinstance(branching, int) and counts[1:] else ""
        raise GameTreeError(
            f"{leaves} leaves do not fill a tree of branching {brief(branching)}; "
            f"{fewer}{brief(full)} would. Add or drop leaves, or show the shape with brackets."
        )
    return counts

"""What a student's function is given: a node, or a game and a state. Both note what is used."""

from collections.abc import Callable
from typing import Any

from gametree.exercises.plain_tree import Node, names_of, places
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.values import Number

OnUse = Callable[[Node, str], None]  # told of a "kind", "children", "value" or "estimate" used


class StudentNode:
    """`kind` is "max", "min", "chance" or "leaf". Only a leaf has a `value`, and no `children`.

    `probability` is that of reaching this node from its parent, if that is a chance node.
    """

    def __init__(self, node: Node, under_chance: bool, note: OnUse) -> None:
        self._node, self._note = node, note
        self._children = [StudentNode(c, node.kind == "chance", note) for c in node.children]
        self._value = None if node.children else _familiar(node.value)
        self._kind = node.kind
        self.probability = float(node.probability) if under_chance else None

    @property
    def kind(self) -> str:
        self._note(self._node, "kind")
        return self._kind

    @kind.setter
    def kind(self, kind: str) -> None:
        self._kind = kind

    @property
    def children(self) -> "list[StudentNode]":
        self._note(self._node, "children")
        return self._children

    @children.setter
    def children(self, children: "list[StudentNode]") -> None:
        self._children = children

    @property
    def value(self) -> float | None:
        self._note(self._node, "value")
        return self._value

    @value.setter
    def value(self, value: float) -> None:
        self._value = value  # some write each backed-up value into its node, as on paper

    def __repr__(self) -> str:
        return f"<{self.kind} node>"


class StudentMove(str):
    """The name of the node that it leads to."""

    _node: Node


class StudentState:
    """A position, which only its game can look into."""

    def __init__(self, node: Node, level: int, to_move: str, names: dict[str, str]) -> None:
        self._node, self._level, self._name, self.to_move = node, level, names[node.id], to_move
        self._after: dict[str, StudentState] = {}
        rival = "MIN" if to_move == "MAX" else "MAX"
        for child in node.children:
            move = StudentMove(names[child.id])
            move._node = child
            mover = to_move if node.kind == "chance" else rival
            self._after[move] = StudentState(child, level + 1, mover, names)

    def __deepcopy__(self, memo: object) -> "StudentState":
        return self

    def __repr__(self) -> str:
        return f"<state {self._name}>"


class StudentGame:
    """A tree as a game between "MAX" and "MIN".

    If it `goes_on`, every second one of its deepest leaves ends the game. The others are at the
    depth limit, and only `evaluate` tells their values.
    """

    def __init__(self, root: Node, goes_on: bool, note: OnUse) -> None:
        self.initial = StudentState(root, 0, "MAX", names_of(root))
        self._limit, self._note = height(root) if goes_on else None, note
        self._has_given_utility = False

    def to_move(self, state: StudentState) -> str:
        return self._used(state, "kind").to_move

    def actions(self, state: StudentState) -> list[str]:
        is_beyond = self._is_at_limit(self._used(state, "children"))
        return ["further"] if is_beyond else list(state._after)

    def chances(self, state: StudentState) -> list[tuple[str, float]]:
        if self._used(state, "kind")._node.kind != "chance":
            return []
        return [(m, float(state._after[m]._node.probability)) for m in self.actions(state)]

    def result(self, state: StudentState, action: str) -> StudentState:
        if self._is_at_limit(self._used(state, "kind")):
            raise GameTreeError(f"{state} is at the depth limit. Evaluate it, and go no further.")
        if not isinstance(action, str) or action not in state._after:
            raise GameTreeError(f"{brief(action)} is not one of game.actions({state}).")
        return state._after[action]

    def is_terminal(self, state: StudentState) -> bool:
        return not self._used(state, "kind")._after and not self._is_at_limit(state)

    terminal_test = is_terminal  # the third edition's name

    def utility(self, state: StudentState, player: str) -> float:
        if not self.is_terminal(state):
            raise GameTreeError(f"The game is not over in {state}, so that has no utility.")
        if player not in ("MAX", "MIN"):
            raise GameTreeError(f"{brief(player)} is no player. Get one from game.to_move(state).")
        self._has_given_utility = True
        return self._value(state, player == "MIN")

    def evaluate(self, *given: Any) -> float:
        """Of the state among these, for the player among them or else MAX. Above a leaf, 0.

        Some textbooks leave finished games to the evaluation. A function that has called `utility`
        does not follow them, so its evaluation does not know who has won, and gives 0.
        """
        state = self._used(_state_among(given), "value")
        if self._has_given_utility and self.is_terminal(state):
            self._note(state._node, "estimate")
            return 0
        return self._value(state, "MIN" in given)

    def cutoff(self, *given: Any) -> bool:
        return not self._used(_state_among(given), "kind")._after

    def _value(self, state: StudentState, is_for_min: bool) -> float:
        node = self._used(state, "value")._node
        return 0 if node.children else _familiar(-node.value if is_for_min else node.value)

    def _is_at_limit(self, state: StudentState) -> bool:
        return state._level == self._limit and state._node.place % 2 == 0

    def _used(self, state: object, part: str) -> StudentState:
        if not isinstance(state, StudentState):
            raise GameTreeError(f"The game was given {brief(state)} in place of a state.")
        self._note(state._node, part)
        return state

    def __repr__(self) -> str:
        return "<game>"


def _state_among(given: tuple[Any, ...]) -> object:
    return next((each for each in given if isinstance(each, StudentState)), given)


def height(root: Node) -> int:
    return max(len(path) for path, _ in places(root))


def _familiar(number: Number) -> float:
    return number if isinstance(number, int) else float(number)


def node_id(thing: object) -> str | None:
    return thing._node.id if isinstance(thing, StudentNode | StudentState | StudentMove) else None

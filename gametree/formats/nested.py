"""Lists, tuples, arrays and dicts, whether Python made them or they were typed as text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gametree.formats.options import ReadOptions
from gametree.formats.place import fault
from gametree.formats.tokens import as_number, kind_named, kind_of, read_board, untyped
from gametree.tree.errors import brief
from gametree.tree.limits import MAX_NODES, too_many
from gametree.tree.sketch import Sketch
from gametree.tree.values import UNKNOWN

DOCUMENT = ("format", "version", "title", "credit", "root")
FIELDS = (
    *("children", "value", "kind", "name", "move", "probability"),
    *("estimate", "player", "id", "board"),
)
_OTHER_NAMES = {"type": "kind", "label": "name", "action": "move", "prob": "probability"}
_TELLING_FIELDS = frozenset(("children", "value", "estimate", "kind"))


@dataclass(slots=True)
class Group:
    """What one pair of brackets holds. `keys` has the label of each item that has one."""

    items: Sequence[Any]
    keys: dict[int, Any] = field(default_factory=dict)
    round: bool = False
    kind: str | None = None
    place: Any = None

    def fields(self) -> dict[str, Any]:
        """The items by key, in lower case."""
        found = {text_of(key).lower(): self.items[at] for at, key in self.keys.items()}
        if len(found) < len(self.items):
            raise fault("A key is missing or repeated here. Give each item its own.", self.place)
        return found

    def has_kinds_for_keys(self) -> bool:
        """As in {"min": [3, 5]}."""
        return bool(self.keys) and all(
            kind_named(key) and group_of(self.items[at]) for at, key in self.keys.items()
        )

    def is_node(self) -> bool:
        """Whether the keys are a node's fields, as in the JSON file, and not names of children."""
        return any(
            isinstance(key, str) and key.lower() in _TELLING_FIELDS for key in self.keys.values()
        )


def group_of(data: Any) -> Group | None:
    """Any container as a Group; None for a leaf."""
    if isinstance(data, Group):
        return data
    if isinstance(data, list | tuple):
        return Group(data, round=isinstance(data, tuple))
    if isinstance(data, int | float | str):
        return None
    if isinstance(data, Mapping | range) or bool(getattr(data, "shape", ())):
        if (len(data[: MAX_NODES + 1]) if isinstance(data, range) else len(data)) > MAX_NODES:
            raise too_many()
        if isinstance(data, Mapping):
            return Group(list(data.values()), dict(enumerate(data)))
        return Group(data if isinstance(data, range) else _rows(data))
    return None


def _rows(array: Any) -> list[Any]:
    import numpy  # matplotlib brings it, and whoever holds an array has loaded it

    array = numpy.asarray(array)
    if array.size > MAX_NODES:
        raise too_many()
    if array.dtype.kind == "f" and array.dtype.itemsize < 8:
        array = array.astype(str)  # so that a 32-bit 0.1 is still 1/10
    return list(array.tolist())


def place_of(data: object) -> object:
    return getattr(data, "place", None)


def text_of(name: object) -> str:
    return str(name) if isinstance(name, str) else brief(name, 100)


@dataclass
class Nested:
    """Makes sketches of nested data. `refer` may claim an item that names a node."""

    options: ReadOptions
    refer: Callable[[Any, int], Sketch | None] | None = None
    _open: set[int] = field(default_factory=set)

    def sketch(self, data: Any, depth: int = 0) -> Sketch:
        group = group_of(data)
        if group is None:
            value = untyped(data)
            return Sketch(value=UNKNOWN if value is None else value, place=place_of(data))
        if id(data) in self._open:
            raise fault(f"This {type(data).__name__} contains itself, so the tree has no end.")
        if self.options.players and group.round and not any(map(group_of, group.items)):
            return Sketch(value=payoffs_or_value(group), place=group.place)
        node = Sketch(kind=group.kind, place=group.place)
        if group.round:
            self.options.round.add(node)
        self._open.add(id(data))
        below = _fill(node, group) if group.keys and group.is_node() else group
        if below is not None:
            self._add_children(node, below, depth)
        self._open.remove(id(data))
        is_label = len(group.items) == 1 and not group.kind and group.has_kinds_for_keys()
        return node.children[0] if is_label else node

    def _add_children(self, node: Sketch, group: Group, depth: int) -> None:
        self.options.count(len(group.items), depth + 1)
        for item in group.items:
            named = self.refer(item, depth + 1) if self.refer else None
            node.children.append(named or self.sketch(item, depth + 1))
        weighted = group.keys and self.options.weighs(node, list(group.keys.values()), depth)
        are_kinds = group.has_kinds_for_keys()
        for at, key in group.keys.items():
            child = node.children[at]
            if weighted and as_number(key) is not None:
                child.probability = untyped(key)
            elif are_kinds and child.children and not child.kind:
                child.kind = kind_named(key)
            elif child.name is None:
                child.name = text_of(key)
            else:
                child.move = untyped(key)


def _fill(node: Sketch, group: Group) -> Group | None:
    """Copy a node's fields into its sketch, and give back its children."""
    below, is_blank = None, False
    fields = group.fields()
    for given, typed in fields.items():
        key = given if _OTHER_NAMES.get(given) in fields else _OTHER_NAMES.get(given, given)
        if key not in FIELDS:
            raise fault(f"A node has no {brief(key)}. It may have {', '.join(FIELDS)}.", node.place)
        if (data := untyped(typed)) is None:
            is_blank = is_blank or key == "value"
            continue
        if key == "children":
            if (below := group_of(data)) is None:
                raise fault(f"children must be a list, not {brief(data)}.", place_of(typed))
        elif key in ("value", "estimate"):
            setattr(node, key, payoffs_or_value(data))
            node.place = place_of(typed)
        elif key == "board":
            node.extra = {"board": read_board(data, place_of(typed))}
        elif isinstance(data, Group):
            raise fault(f"A node's {key} must be one word or number.", data.place)
        elif key == "kind" or (key == "player" and kind_named(data)):
            node.kind = kind_of(data)
        else:
            setattr(node, key, text_of(data) if key in ("name", "id") else data)
    if is_blank and not (below and below.items) and node.estimate is None:
        node.value = UNKNOWN
    return below


def payoffs_or_value(data: Any) -> Any:
    group = group_of(data)
    if group is None:
        return data
    if group.keys or group.kind or any(map(group_of, group.items)):
        raise fault("Payoffs are plain numbers, one for each player: (3, 1).", group.place)
    return tuple(map(untyped, group.items))

"""The one way from data to a Sketch. The data is Python's own, or comes from JSON or the grammar."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gametree.formats.draft import Draft
from gametree.formats.fields import ALIASES, FIELDS, check_version, is_value, set_field
from gametree.formats.grammar import Group, Misplaced, kind_of, token_type
from gametree.formats.graph import Link, unfold
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many
from gametree.tree.sketch import Sketch

_SETTINGS = {"tree", "leaves", "values", "depth", "branching", "kids", "nodes", "edges"}


def as_group(data: Any) -> Group | None:
    """The data as a Group, if it holds other data."""
    if isinstance(data, Group):
        return data
    if isinstance(data, Mapping):
        return Group(list(data.values()), list(data))
    if not isinstance(data, list | tuple | range) and not getattr(data, "ndim", 0):
        return None
    if len(data[:MAX_NODES]) == MAX_NODES:
        raise too_many()
    return Group(list(data), is_round=isinstance(data, tuple))


def as_value(item: Any) -> Any:
    """What a leaf holds, as `complete` takes it. Typed text becomes plain text."""
    if group := as_group(item):
        return tuple(map(_plain, group.items))
    if token_type(item) == "LINEAR" and not re.search("[xpXP]", item):
        raise Misplaced("This could be a signed number or a sum. Write 3, -5 or the sum.", item)
    return "?" if _is_none(item) else _plain(item)


def as_move(item: Any) -> Any:
    """A move, which is a whole number if it was typed as one."""
    is_whole = token_type(item) == "NUMBER" and re.fullmatch(r"-?\d{1,100}", item)
    return int(item) if is_whole else _plain(item)


def is_word(item: Any) -> bool:
    """Whether an item is text that no leaf could hold, and so may be a name."""
    is_text = isinstance(item, str) and token_type(item) not in ("NUMBER", "LINEAR", "EQUALS")
    return is_text and not is_value(item) and not _is_none(item)


def _is_none(item: Any) -> bool:
    return item is None or (token_type(item) == "WORD" and item.lower() in ("none", "null"))


def _plain(item: Any) -> Any:
    """An item without its token. A numpy float is taken as it prints."""
    return str(item) if token_type(item) or type(item).__name__ == "float32" else item


def read_data(data: Any, draft: Draft) -> Sketch:
    """The tree in some lists and dicts. Some forms, such as a stored file, stand only at the top."""
    group = as_group(data) or Group([])
    pair = [as_group(item) for item in group.items[:3]]
    if not group.keys and (table := _join_dicts(pair) or _join_dicts(pair[::-1])):
        return _read_table(table, draft)
    if not group.keys or _is_node(group):
        return Reader(draft, has_names=_has_head(group)).sketch(data, 0)
    entries = dict(zip((str(key).lower() for key in group.keys), group.items, strict=True))
    if "root" in entries and entries.keys() <= {"root", "format", "version", "title", "credit"}:
        return _read_document(entries, draft)
    if len(entries) > 1 and (settings := [key for key in group.keys if key in _SETTINGS]):
        problem = f"{brief(str(settings[0]))} suggests a tree with settings. Give the tree alone."
        raise Misplaced(problem, settings[0])
    if not group.kind and _links(group) & {*map(str, group.keys)}:
        return _read_table(group, draft)
    if len(group.keys) == 1 and not group.kind and is_word(key := group.keys[0]):
        group = Group([key, group.items[0]], start_pos=group.start_pos)
    return Reader(draft).sketch(group, 0)


def read_pair(items: list[Any], draft: Draft) -> Sketch:
    """Two dicts that were typed one after the other."""
    pair = [as_group(item) for item in items]
    if table := _join_dicts(pair) or _join_dicts(pair[::-1]):
        return _read_table(table, draft)
    raise Misplaced("The tree has ended before this. Drop it, or put brackets round all.", items[1])


def _read_document(entries: dict[str, Any], draft: Draft) -> Sketch:
    if entries.get("format", "gametree") != "gametree":
        raise Misplaced('The format must be "gametree".', entries["format"])
    check_version(entries.get("version", 1))
    draft.about.update({key: str(entries[key]) for key in ("title", "credit") if entries.get(key)})
    return Reader(draft).sketch(entries["root"], 0)


def _is_node(group: Group) -> bool:
    """Whether this is a JSON node, whose keys are fields."""
    keys = {str(key).lower() for key in group.keys or ()}
    return not group.kind and bool(keys & {"children", "value", "estimate"})


def _has_head(group: Group) -> bool:
    """Whether a list begins with a name or a kind. [oops, 1, 2] has a mistyped leaf instead."""
    if not group.items or not is_word(first := group.items[0]):
        return False
    return token_type(first) != "WORD" or any(map(as_group, group.items))


def _links(table: Group) -> set[str]:
    """The children that a dict's entries list, apart from each entry's own key."""
    links = set()
    for key, item in zip(table.keys or (), table.items, strict=True):
        group = as_group(item) or Group([])
        children = [as_group(each) for each in group.items] if _is_node(group) else [group]
        links |= {str(_key(c)) for each in children if each for c in each.items} - {str(key)}
    return links


def _key(item: Any) -> str | None:
    """An item as the key of a node, if it could be one."""
    return str(item) if isinstance(item, str | int) or hasattr(item, "denominator") else None


def _join_dicts(pair: list[Group | None]) -> Group | None:
    """One table from a dict of children and a dict of values, if this is such a pair."""
    if len(pair) != 2 or not pair[0] or not pair[1] or not pair[0].keys or not pair[1].keys:
        return None
    values = dict(zip(map(str, pair[1].keys), pair[1].items, strict=True))
    if _is_node(pair[0]) or _is_node(pair[1]) or not _links(pair[0]) & values.keys():
        return None
    entries = zip(map(str, pair[0].keys), pair[0].items, strict=True)
    inner = {key: item for key, item in entries if (as_group(item) or Group([item])).items}
    if clash := [key for key in inner if not _is_none(values.get(key))]:
        raise GameTreeError(f"{clash[0]} has both a value and children. Drop one.")
    table = values | inner
    return Group(list(table.values()), list(table))


def _read_table(table: Group, draft: Draft) -> Sketch:
    """A dict that lists each node's children by name. If the keys are numbers, so are the names."""
    keys = table.keys or []
    reader = Reader(draft, names={*map(str, keys)})
    nodes: dict[str, Sketch] = {}
    for key, item in zip(keys, table.items, strict=True):
        if str(key) in nodes:
            raise Misplaced(f"{key} is defined twice. Drop or rename one.", key)
        node = reader.sketch(item, 0) if as_group(item) else Sketch(value=as_value(item))
        node.name, node.place = node.name or str(key), draft.place(key)
        nodes[str(key)] = node
    return unfold(nodes, draft)


@dataclass
class Reader:
    """Makes the sketch of an item, and of all that is below it."""

    draft: Draft
    has_names: bool = False  # whether lists may begin with a name
    names: set[str] | None = None  # the keys, where a table lists children by name

    @cached_property
    def has_numbered_nodes(self) -> bool:
        return any(name.isdecimal() for name in self.names or ())

    def sketch(self, item: Any, depth: int) -> Sketch:
        if depth > MAX_LEVELS:
            raise GameTreeError(f"{too_deep()} Or is it data that contains itself?")
        group, node = as_group(item), Sketch(place=self.draft.place(item))
        if group is None and self._is_link(item):
            return Link(name=str(item), place=node.place)
        if group is None or self.is_payoffs(group):
            node.value = as_value(item)
        elif _is_node(group):
            self._read_fields(node, group, depth)
        elif group.keys and len(group.keys) == 1 and kind_of(group.keys[0]) and not group.kind:
            return self._read_named(node, Group([*group.keys, *group.items]), depth)
        elif not group.keys and not group.kind and self._is_named(group):
            return self._read_named(node, group, depth)
        else:
            self.add_children(node, group, depth)
            if group.is_round:
                self.draft.in_round_brackets.add(node)
        return node

    def is_payoffs(self, group: Group) -> bool:
        is_flat = group.is_round and not group.keys and not any(map(as_group, group.items))
        return bool(self.draft.players) and is_flat and not any(map(is_word, group.items))

    def add_children(self, node: Sketch, group: Group, depth: int) -> None:
        """Make each item a child, with its key as a probability, a kind, a name or a move."""
        node.kind = group.kind or node.kind
        if not group.items:
            raise Misplaced("These brackets hold no children. Add some, or a value.", group)
        only = as_group(group.items[0]) if len(group.items) == 1 and not group.keys else None
        if group.kind and only and not only.kind and not self.is_payoffs(only):
            raise Misplaced(
                "This could be the kind of the items in the list, or of one child. "
                "Write max(3, 5), or max(min(3, 5)).",
                group,
            )
        self.draft.count(len(group.items), 0)
        node.children = [self.sketch(item, depth + 1) for item in group.items]
        if not group.keys:
            return
        is_chance = node.kind == "chance" if self.names else self.draft.is_chance(node, depth)
        are_whole = all(str(key).removeprefix("-").isdecimal() for key in group.keys)
        are_chances = all(map(is_value, group.keys)) and (is_chance or not are_whole)
        are_chances = are_chances and not all(key in ("x", "X", "?") for key in group.keys)
        for key, child in zip(group.keys, node.children, strict=True):
            if are_chances:
                child.probability = _plain(key)
            elif as_group(key) or (is_value(key) and is_chance):
                raise Misplaced("Give each branch a name, or give each a probability.", key)
            elif all(map(kind_of, group.keys)) and child.children and not child.kind:
                child.kind = kind_of(key)
            elif child.name:
                child.move = as_move(key)
            else:
                child.name = str(key)

    def _is_link(self, item: Any) -> bool:
        if self.names is None or (key := _key(item)) is None:
            return False
        if self.has_numbered_nodes and key.isdecimal() and key not in self.names:
            raise Misplaced(
                f"{key} has neither a value nor children. Numbers here could be leaves, or the "
                f"keys of nodes. Give {key} an entry, or name the nodes with letters.",
                item,
            )
        return key in self.names or is_word(item)

    def _is_named(self, group: Group) -> bool:
        first = group.items[0] if len(group.items) > 1 else None
        if self.has_names and isinstance(first, str) and first in ("x", "X"):
            problem = "x could be a name, or an unknown leaf. Put another name first in this list."
            raise Misplaced(problem, first)
        if self.names is not None or not is_word(first):
            return bool(kind_of(first)) and first not in (self.names or ())
        is_pair = group.is_round and token_type(first) != "WORD"
        return self.has_names or is_pair or bool(kind_of(first))

    def _read_named(self, node: Sketch, group: Group, depth: int) -> Sketch:
        """A list that begins with a name, a kind or both. The rest may be in a list of its own."""
        rest = group.items[:]
        while len(rest) > 1 and is_word(rest[0]):
            field = "kind" if kind_of(rest[0]) else "name"
            if getattr(node, field) or (field == "name" and self.names):
                break
            set_field(node, field, rest.pop(0))
        lists = [each for each in map(as_group, rest[:2]) if each and not _has_head(each)]
        if len(rest) > 1 and (
            _is_none(rest[0]) or (len(rest) == 2 and lists and is_value(rest[0]))
        ):
            problem = "This could be a leaf, or the value of the node. Drop it, or use an outline."
            raise Misplaced(problem, rest[0] if token_type(rest[0]) else group)
        if len(rest) > 1:
            self.add_children(node, Group(rest), depth)
            return node
        child = self.sketch(rest[0], depth + (not lists))
        is_same_node = child.children or not node.kind
        if is_same_node and not (child.name and not child.extra) and not (child.kind and not lists):
            child.name, child.kind = node.name, child.kind or node.kind
            self.draft.in_round_brackets.discard(child)
            return child
        node.children = [child]
        return node

    def _read_fields(self, node: Sketch, group: Group, depth: int) -> None:
        children, seen = None, set()
        for key, item in zip(group.keys or (), group.items, strict=True):
            field = ALIASES.get(str(key).lower(), str(key).lower())
            if field not in (*FIELDS, "children") or field in seen:
                problem = f"A node has no {brief(str(key))}, or has it twice. Use children, "
                raise Misplaced(f"{problem}{', '.join(FIELDS)}.", key)
            seen.add(field)
            if field == "children":
                children = as_group(item)
            elif not _is_none(item):
                set_field(node, field, as_move(item) if field == "move" else as_value(item))
        if children and children.items:
            self.add_children(node, children, depth)
        elif "value" in seen and node.value is None and node.estimate is None:
            node.value = "?"

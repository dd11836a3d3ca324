"""Working out what a piece of data is: a whole document, a table of names, or nested nodes."""

from dataclasses import replace
from itertools import permutations
from typing import Any

from gametree.formats.adjacency import read_table
from gametree.formats.named_lists import take_names
from gametree.formats.nested import DOCUMENT, Group, Nested, group_of, place_of, text_of
from gametree.formats.options import ReadOptions
from gametree.formats.place import fault
from gametree.formats.tokens import VERSION, as_number, check_version, is_node_name, untyped
from gametree.tree.errors import brief
from gametree.tree.sketch import Sketch
from gametree.tree.values import exact

_SETTINGS = ("depth", "max_depth", "height", "branching", "branching_factor", "algorithm")
_WHOLE_TREE = ("tree", "game_tree", "gametree", "root", "leaves", "values", "scores", "nodes")


def read_data(data: Any, options: ReadOptions) -> Sketch:
    group = group_of(data)
    if group and _is_document(group):
        data = _open_document(group, options)
        group = group_of(data)
    if not group or group.kind:
        return Nested(options).sketch(data)
    if table := table_of_two(group, options) or _table_of_one(group):
        return read_table(table, table.__getitem__, options)
    if group.is_node():
        return Nested(options).sketch(data)
    if not group.keys:
        top = Nested(options).sketch(data)
        take_names(top, options)
        return top
    if (
        len(group.items) == 1
        and as_number(group.keys[0]) is None
        and not group.has_kinds_for_keys()
    ):
        top = Nested(options).sketch(group.items[0])
        top.name = top.name or text_of(group.keys[0])
        return top
    _check_no_settings(group)
    return Nested(options).sketch(data)


def _is_document(group: Group) -> bool:
    keys = {text_of(key).lower() for key in group.keys.values()}
    return bool(keys & {"format", "version"}) or ("root" in keys and keys.issubset(DOCUMENT))


def _open_document(group: Group, options: ReadOptions) -> Any:
    fields = group.fields()
    if text_of(fields.get("format", "gametree")).strip().lower() != "gametree":
        raise fault('This is not a tree file: its "format" is not "gametree".', group.place)
    check_version(fields.get("version", VERSION), place_of(fields.get("version")))
    for key, data in fields.items():
        if key not in DOCUMENT:
            raise fault(
                f"A tree file has no {brief(key)}. It may have {', '.join(DOCUMENT)}.",
                place_of(data),
            )
        if key in ("title", "credit") and untyped(data) is not None:
            if group_of(data):
                raise fault(f"The {key} must be text.", place_of(data))
            options.about[key] = text_of(data)
    if "root" not in fields:
        raise fault('This tree file has no "root". Put the tree under that key.', group.place)
    return fields["root"]


def _members(entry: Any) -> list[Any]:
    group = group_of(entry)
    if group and group.is_node():
        group = group_of(group.fields().get("children"))
    return list(group.items) if group else [entry]


def _table_of_one(group: Group) -> dict[str, Any] | None:
    if not group.keys or group.is_node():
        return None
    if _is_table(group):
        return _table(group)
    if _is_numbered(group):
        return {name: _with_names(entry) for name, entry in _table(group).items()}
    return None


def _is_table(group: Group) -> bool:
    """Whether entries name their children, as in {"A": ["B", "C"], "B": 3, "C": 5}."""
    names = {key for key in group.keys.values() if isinstance(key, str) and as_number(key) is None}
    return any(
        isinstance(item, str) and (item in names or is_node_name(item))
        for entry in group.items
        for item in _members(entry)
    )


def _is_numbered(group: Group) -> bool:
    """Whether the nodes have numbers for names, as in {0: [1, 2], 1: 15, 2: 40}."""
    keys = {as_number(key) for key in group.keys.values()}
    if len(keys) < 3 or not all(isinstance(key, int) for key in keys):
        return False
    rows = (row for row in group.items if group_of(row))
    listed = {as_number(item) for row in rows for item in _members(row)}
    if len(keys - listed) == 1 and not listed <= keys:
        raise fault(
            "The numbers in these lists could be leaves, or the keys of other nodes. For leaves, "
            "drop the keys and write a list; for nodes, give every one an entry.",
            group.place,
        )
    valued = {as_number(key) for at, key in group.keys.items() if not group_of(group.items[at])}
    has_strays = listed < keys and len(listed & valued) >= len(keys - listed)
    return len(keys - listed) == 1 or has_strays


def _table(group: Group) -> dict[str, Any]:
    table = {text_of(key): group.items[at] for at, key in group.keys.items()}
    if len(table) < len(group.items):
        raise fault("A name is missing or repeated here. List each node once.", group.place)
    return table


def _with_names(entry: Any) -> Any:
    """An entry with each of its children as text, so that the number 2 names a node."""
    group = group_of(entry)
    if group is None or group.is_node():
        return entry
    items = [item if isinstance(item, str) else text_of(item) for item in group.items]
    return replace(group, items=items, round=False)


def table_of_two(pair: Group, options: ReadOptions) -> dict[str, Any] | None:
    """One table from a dict of children and a dict of values, if that is what these are."""
    dicts = [group_of(item) for item in pair.items] if len(pair.items) == 2 else []
    both = [d for d in dicts if d and d.keys and not d.is_node()]
    for children, values in permutations(both, 2):
        held = (group_of(item) for item in values.items)
        if any(group and not (group.round and options.players) for group in held):
            continue
        rows = (row for row in children.items if group_of(row))
        listed = {text_of(item) for row in rows for item in _members(row)}
        inner, leaves = ({text_of(key) for key in d.keys.values()} for d in (children, values))
        is_numbered = listed <= inner | leaves and len((inner | leaves) - listed) == 1
        ends = {name for name in listed - inner if as_number(name) is not None}
        # Dicts keyed by moves share their keys, and a leaf may equal one of them by chance.
        is_likely = not inner <= leaves or len(ends & leaves) > len(ends - leaves)
        if inner - listed and ends & leaves and is_likely:
            is_numbered = True
            if missing := ends - leaves:
                raise fault(
                    f"{min(missing, key=exact)} has neither children nor a value. Give it one.",
                    values.place,
                )
        if not listed & leaves or not (is_numbered or _is_table(children)):
            continue
        table = _table(children)
        if is_numbered:
            table = {name: _with_names(entry) for name, entry in table.items()}
        for name, value in _table(values).items():
            below = group_of(table.get(name)) or Group([])
            field = "estimate" if below.items else "value"
            table[name] = Group([below, value], {0: "children", 1: field})
        return table
    return None


def _check_no_settings(group: Group) -> None:
    """The 2 of {"depth": 2, "tree": [4, 7]} is no leaf."""
    for at, key in group.keys.items():
        if text_of(key).lower() in (_WHOLE_TREE if group_of(group.items[at]) else _SETTINGS):
            raise fault(
                f"{brief(text_of(key))} suggests a tree with settings beside it. "
                "Give the tree alone; or, if this is a child, give it another name.",
                place_of(key),
            )

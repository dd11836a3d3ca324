"""One node to a line: `A: B C D` lists its children, and `B = 3` gives a leaf its value."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from gametree.formats.adjacency import read_table
from gametree.formats.ambiguity import decimal_or_two
from gametree.formats.brackets import OPEN, parse
from gametree.formats.decimals import WITH_COMMA
from gametree.formats.nested import Group
from gametree.formats.options import ReadOptions
from gametree.formats.place import Place, fault
from gametree.formats.tokens import KIND, KINDS, QUOTED, SPACE, check_how_many, lines, word
from gametree.tree.errors import brief
from gametree.tree.limits import MAX_NODES, too_many
from gametree.tree.sketch import Sketch

_NAME = rf"{QUOTED}|(?:[^\s:：=→,;#()\[\]{{}}-]|-(?!>)){{1,200}}+"
_DEFINITION = re.compile(
    rf"\s*+(?:(?P<before>{KIND}){SPACE}++(?![:=]))?(?P<name>{_NAME})"
    rf"(?:{SPACE}*+[(\[]?(?P<after>{KIND})[)\]]?)?{SPACE}*+(?P<mark>[:：=→]|->)(?P<rest>.*)"
)
_ITEM = re.compile(rf"{QUOTED}|[^\s,;:=()\[\]{{}}#]+")
_PLAIN_LIST = re.compile(r"[:>→]((?:[ ,]++[\w.-]++){2,}+) *$", re.MULTILINE)


def starts_definitions(some: Sequence[re.Match[str]]) -> bool:
    """Whether these lines, the first of a text, define nodes."""
    found = [_DEFINITION.match(line[0][:1000]) for line in some]
    if not all(found[:2]) or not (first := found[0]):
        return False
    items = _items(first)
    if len(some) == 1:
        return len(items) > 1 and not re.search(OPEN, first["rest"])
    # The lines inside a dict that is left open hold its keys, and define nothing.
    opened = (at for at, line in enumerate(some) if line[0].count("{") > line[0].count("}"))
    others = [other for other in found[1 : next(opened, len(some)) + 1] if other]
    if set(items) & {other["name"].casefold() for other in others}:
        return True
    if len(some[1][0]) - len(some[1][0].lstrip()) > len(some[0][0]) - len(some[0][0].lstrip()):
        return False  # an outline, which starts like "A: max"
    is_mentioned = any(first["name"].casefold() in _items(other) for other in others)
    is_prose = any(len(item) > 3 and item.isalpha() and item not in KINDS for item in items)
    is_dict = first["rest"].lstrip().startswith("{")  # of children, with another of values below
    return is_mentioned or not (is_prose or is_dict)  # "Q1: pruning" is a title


def _items(line: re.Match[str]) -> list[str]:
    return _ITEM.findall(line["rest"].partition("#")[0].casefold())


def read_definitions(text: str, start: int, options: ReadOptions) -> Sketch:
    check_how_many(lines(text, start))
    _check_size(text, start)
    table: dict[str, re.Match[str]] = {}
    for line in lines(text, start):
        found = _DEFINITION.match(text, *line.span())
        if not found:
            raise fault(
                "This line defines no node. Write A: B C for children, or B = 3 for a leaf.",
                Place(text, line.start()),
            )
        name = str(word(found["name"], Place(text, 0)))
        if table.setdefault(name, found) is not found:
            raise fault(
                f"{brief(name)} is defined twice. List all its children on one line, "
                "or give each node its own name.",
                Place(text, found.start("name")),
            )
    entries: dict[str, Any] = {}

    def entry(name: str) -> Any:
        if name not in entries:
            entries[name] = _entry(table[name], table)
        return entries[name]

    return read_table(table, entry, options)


def _check_size(text: str, start: int) -> None:
    lists: Iterator[re.Match[str]] = islice(_PLAIN_LIST.finditer(text, start), MAX_NODES)
    children = (found[1].replace(",", " ").split(maxsplit=MAX_NODES) for found in lists)
    if sum(map(len, children)) >= MAX_NODES:
        raise too_many()


def _entry(line: re.Match[str], table: dict[str, re.Match[str]]) -> Any:
    group: Group = parse(line.string, *line.span("rest"))
    if line["mark"] == "=" and (pair := WITH_COMMA.fullmatch(line["rest"].partition("#")[0])):
        raise decimal_or_two(pair[0].strip(), group.items[0].place)
    if line["mark"] == "=" and group.keys and 0 not in group.keys:
        raise fault("Start a new line for each node.", next(iter(group.keys.values())).place)
    kind = KINDS.get((line["before"] or line["after"] or "").lower())
    if len(group.items) == 1 and not group.keys:
        only = group.items[0]
        if isinstance(only, Group):
            group = only
        elif not kind and (line["mark"] == "=" or only not in table):
            return only
    if kind and group.kind not in (None, kind):
        raise fault(f"This node is both {kind} and {group.kind}. Drop one.", group.place)
    group.kind = group.kind or kind
    group.round &= not kind
    return group

"""A hashable key for any state, so that a position is known when it comes again."""

from collections import OrderedDict, UserString, defaultdict, deque
from collections.abc import Hashable, Mapping
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from numbers import Number
from types import MemberDescriptorType
from typing import Any

_IMMUTABLE = frozenset({int, float, bool, str, bytes, type(None), Fraction, frozenset, range})
_PLAIN_CONTAINERS = frozenset({tuple, list, deque, set, dict})
_MOST_NESTING = 4  # An object may link to all the rest of a game, so only the nearest are opened.


def freeze(state: Any, within: tuple[int, ...] = ()) -> Any:
    """A key that is equal for states with equal contents. An immutable value is its own key.

    `within` holds the ids of the objects that are being opened, outermost first.

    >>> freeze({"heaps": [1, 2]}) == freeze({"heaps": [1, 2]}), freeze((3, "X"))
    (True, (3, 'X'))
    """
    kind = type(state)
    if kind in _IMMUTABLE:
        return state
    if kind in _PLAIN_CONTAINERS:
        return _contents(state, within)
    if isinstance(state, Enum):
        return state
    if id(state) in within:  # a piece that knows its board
        return Ellipsis, within.index(id(state))
    inner = (*within, id(state))
    if isinstance(state, tuple | list | deque | bytearray | set | frozenset | Mapping):
        return kind, _contents(state, inner), _attributes(state, inner)
    if isinstance(state, str | bytes | Number | UserString):
        return state, kind, _attributes(state, inner)
    if hasattr(state, "tolist"):  # an array
        return freeze(state.tolist(), inner), _attributes(state, inner)
    if kind.__eq__ is object.__eq__:  # type: ignore[comparison-overlap]
        is_opened = len(within) < _MOST_NESTING and not callable(state)
        attributes = _attributes(state, inner) if is_opened else ()
        return (kind, attributes) if attributes else state
    try:
        return state, hash(state)
    except TypeError:  # it can change, or holds a list
        return kind, _attributes(state, inner) or repr(state)


def _contents(state: Any, within: tuple[int, ...]) -> Hashable:
    """The key of the items in a sequence, a set or a mapping."""
    if isinstance(state, tuple | list | deque | bytearray):
        if _IMMUTABLE.issuperset(map(type, state)):
            return tuple(state)
        return tuple([freeze(item, within) for item in state])
    if isinstance(state, set | frozenset):
        return frozenset([freeze(item, within) for item in state])
    items = state.items()
    if isinstance(state, defaultdict) and state.default_factory:
        # Merely reading a defaultdict adds entries, which is no change to the position.
        blank = freeze(state.default_factory())
        items = [(key, value) for key, value in items if freeze(value, within) != blank]
    if not _IMMUTABLE.issuperset(map(type, state.values())):
        items = [(key, freeze(value, within)) for key, value in items]
    return tuple(items) if isinstance(state, OrderedDict) else frozenset(items)


def _attributes(state: object, within: tuple[int, ...]) -> tuple[Hashable, ...]:
    """The name and the key of each attribute, but for those that the object only caches."""
    slots, cached = _slots_and_caches(type(state))  # type: ignore[arg-type]
    names = sorted({*getattr(state, "__dict__", ()), *slots} - cached)
    return tuple([(name, freeze(getattr(state, name, None), within)) for name in names])


@lru_cache(maxsize=256)
def _slots_and_caches(kind: type) -> tuple[set[str], set[str]]:
    slots, cached = set(), set()
    for base in kind.__mro__:
        for name, member in vars(base).items():
            if isinstance(member, MemberDescriptorType) and "__slots__" in vars(base):
                slots.add(name)
            elif isinstance(member, cached_property):
                cached.add(name)
    return slots, cached

"""A hashable key for any state, so that a position is known when it comes again."""

from collections import OrderedDict, UserString, defaultdict, deque
from collections.abc import Hashable, Mapping
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from numbers import Number
from types import MemberDescriptorType
from typing import Any

_FIXED = frozenset({int, float, bool, str, bytes, type(None), Fraction, frozenset, range})
_BARE = frozenset({tuple, list, deque, set, dict})
_REACH = 4  # Objects may link to all the rest of a game, so only the nearest are opened.


def frozen(state: Any, within: tuple[int, ...] = ()) -> Any:
    """Equal for states with equal contents. A state that cannot change is its own key.

    `within` holds the ids of the objects that are being opened, outermost first.

    >>> frozen({"heaps": [1, 2]}) == frozen({"heaps": [1, 2]}), frozen((3, "X"))
    (True, (3, 'X'))
    """
    kind = type(state)
    if kind in _FIXED:
        return state
    if kind in _BARE:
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
        return frozen(state.tolist(), inner), _attributes(state, inner)
    if kind.__eq__ is object.__eq__:  # type: ignore[comparison-overlap]
        contents = _attributes(state, inner) if len(within) < _REACH and not callable(state) else ()
        return (kind, contents) if contents else state
    try:
        return state, hash(state)
    except TypeError:  # it can change, or holds a list
        return kind, _attributes(state, inner) or repr(state)


def _contents(state: Any, within: tuple[int, ...]) -> Hashable:
    if isinstance(state, tuple | list | deque | bytearray):
        if _FIXED.issuperset(map(type, state)):
            return tuple(state)
        return tuple([frozen(item, within) for item in state])
    if isinstance(state, set | frozenset):
        return frozenset([frozen(item, within) for item in state])
    items = state.items()
    if isinstance(state, defaultdict) and state.default_factory:
        # Merely reading a defaultdict adds entries, which is no change to the position.
        blank = frozen(state.default_factory())
        items = [(key, value) for key, value in items if frozen(value, within) != blank]
    if not _FIXED.issuperset(map(type, state.values())):
        items = [(key, frozen(value, within)) for key, value in items]
    return tuple(items) if isinstance(state, OrderedDict) else frozenset(items)


def _attributes(state: object, within: tuple[int, ...]) -> tuple[Hashable, ...]:
    slots, cached = _layout(type(state))  # type: ignore[arg-type]
    names = sorted([*getattr(state, "__dict__", ()), *slots])
    return tuple(
        [(name, frozen(getattr(state, name, None), within)) for name in names if name not in cached]
    )


@lru_cache(maxsize=256)
def _layout(kind: type) -> tuple[list[str], set[str]]:
    """A class's slots, and the attributes that it only caches."""
    members = [(base, *member) for base in kind.__mro__ for member in vars(base).items()]
    slots = [
        name
        for base, name, member in members
        if "__slots__" in vars(base) and isinstance(member, MemberDescriptorType)
    ]
    return slots, {name for _, name, member in members if isinstance(member, cached_property)}

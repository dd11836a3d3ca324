"""Which nodes a student means: by id, name, move or branch, alone or in a list."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gametree.exercises.answers.numbers import as_text, check_length, is_group
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree, name_of
from gametree.tree.wording import join_words

_NOTHING = ("none", "nothing", "no", "no leaves", "nothing is pruned", "-", "–", "—", "∅", "")
_AROUND = " \t\"'‘’“”[](){}."
_BETWEEN = r"[,;\n，、]|\band\b|\bthen\b|&"  # what parts two names, unless it is in a name
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]


class Names:
    """Looks among some of a tree's nodes. `what` says which, for messages: "a leaf"."""

    def __init__(
        self, tree: GameTree, among: Iterable[str], what: str, *, moves_first: bool = False
    ) -> None:
        self._tree, self._what = tree, what
        self._among = list(among)
        ids = [(node, node) for node in self._among]
        labels = [(name_of(tree, node), node) for node in self._among]
        edges: Any = tree.in_edges(self._among, data="move")
        moves = [(str(move), node) for _, node, move in edges if move is not None]
        spellings = [moves, ids, labels] if moves_first else [ids, labels, moves]
        self._tables = [_table(pairs) for pairs in spellings]
        self._tables += [_table((_fold(text), n) for text, n in pairs) for pairs in spellings]

    def find(self, raw: object) -> str | None:
        if self._is_branch(raw):
            return str(raw[1])  # type: ignore[index]
        if not isinstance(raw, str) and is_group(raw) and not isinstance(raw, tuple):
            return None
        text = as_text(raw)
        check_length(text)
        for place, table in enumerate(self._tables):
            if found := table.get(text if place < 3 else _fold(text)):
                if len(found) > 1:
                    raise GameTreeError(
                        f"{brief(raw)} could be {join_words(found, 'or')}. Say which."
                    )
                return found[0]
        return None

    def one(self, raw: object) -> str:
        if (node := self.find(raw)) is None:
            is_number = type(raw) is int or (isinstance(raw, str) and raw.strip().isdigit())
            why = " A bare number could be a value or a place." * is_number
            raise GameTreeError(
                f"{brief(raw)} is not the name of {self._what}.{why} "
                f"The names are {join_words(self._among, most=12)}."
            )
        return node

    def many(self, raw: Any) -> list[str]:
        """From a list, a set, a dict of True and False, or text such as "L4, L7–L9"."""
        if isinstance(raw, Mapping):
            return [self.one(key) for key, chosen in raw.items() if chosen]
        if (node := self.find(raw)) is not None:
            return [node]
        if isinstance(raw, str):
            return self._in_text(raw)
        if not is_group(raw):
            return [self.one(raw)]
        items = sorted(raw, key=as_text) if isinstance(raw, set | frozenset) else raw
        groups = (self.many(item) if isinstance(item, str) else [self.one(item)] for item in items)
        return [node for group in groups for node in group]

    def _is_branch(self, raw: object) -> bool:
        if not (isinstance(raw, tuple) and len(raw) == 2 and all(type(n) is str for n in raw)):
            return False
        return self._tree.has_edge(*raw) and raw[1] in self._tables[1] | self._tables[0]

    def _in_text(self, text: str) -> list[str]:
        if _fold(text) in _NOTHING:
            return []
        nodes = []
        unbroken = [re.escape(name) for name in self._among if re.search(_BETWEEN, name)]
        for phrase in filter(None, re.split(f"({'|'.join(unbroken) or '(?!)'})|{_BETWEEN}", text)):
            if (node := self.find(phrase)) is not None:
                nodes.append(node)
                continue
            joined = re.sub(r" ?(?:->|→|\.\.+|[-–—]|\bto\b) ?", "–", " ".join(phrase.split()))
            nodes += [node for word in joined.split() if _fold(word) for node in self._word(word)]
        return nodes

    def _word(self, word: str) -> list[str]:
        """A name; a branch, "C–G"; a run of leaves, "L4–L7"; or a longer chain of names."""
        if (node := self.find(word)) is not None:
            return [node]
        ends = [end.strip(_AROUND) for end in word.split("–")]
        if len(ends) != 2:
            return [self.one(end) for end in ends]
        last = self.one(ends[1])
        if any(_fold(parent) == _fold(ends[0]) for parent in self._tree.predecessors(last)):
            return [last]
        first, leaves = self.one(ends[0]), self._tree.leaves
        if first not in leaves or last not in leaves:
            raise GameTreeError(f"{brief(word)} is no branch, nor a run of leaves. Use commas.")
        start, stop = leaves.index(first), leaves.index(last)
        return leaves[start : stop + 1] if start <= stop else leaves[stop : start + 1][::-1]


def child_at(children: Sequence[str], raw: object) -> str | None:
    """The child that "left", "the second move" or "move 2" points at."""
    if not isinstance(raw, str):
        return None
    word = re.sub(r"^the |most\b| (?:move|branch|child|one)$", "", _fold(raw))
    places = dict(zip(_ORDINALS, children, strict=False))
    places |= {f"move {place}": child for place, child in enumerate(children, 1)}
    places |= {"left": children[0], "right": children[-1], "last": children[-1]}
    if len(children) % 2:
        places |= dict.fromkeys(("middle", "centre", "center"), children[len(children) // 2])
    return places.get(word)


def _fold(text: str) -> str:
    return " ".join(text.split()).strip(_AROUND).casefold()


def _table(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for text, node in pairs:
        table.setdefault(text, []).append(node)
    return table

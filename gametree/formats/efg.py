"""Gambit's .efg files, for games of perfect information."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gametree.formats.draft import Draft
from gametree.formats.text import Place, fault
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.sketch import Sketch
from gametree.tree.values import Number, exact

_TEXT = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_LIST = rf'\{{(?:{_TEXT}|[^"{{}}]++)*+\}}'
_COUNT = r"\d{1,9}+"
_HEADER = re.compile(
    rf"\s*EFG\s+2\s+[RD]\s*(?P<title>{_TEXT})\s*(?P<players>{_LIST})\s*(?:{_TEXT})?\s*",
    re.DOTALL | re.IGNORECASE,
)
_NODE = re.compile(
    rf"(?=(?P<type>[pct]))(?:t\s*(?P<leaf>{_TEXT})"
    rf"|(?:p\s*(?P<name>{_TEXT})\s*(?P<player>{_COUNT})|c\s*(?P<roll>{_TEXT}))\s*+"
    rf"(?P<set>{_COUNT})\s*+(?:(?P<label>{_TEXT})\s*+)?(?P<actions>{_LIST})?)\s*+"
    rf"(?P<outcome>{_COUNT})\s*+(?:{_TEXT}\s*+)?(?P<payoffs>{_LIST})?\s*+",
    re.DOTALL | re.IGNORECASE,
)
_ACTION = re.compile(rf'({_TEXT})[\s,]*([^\s,"}}]*)', re.DOTALL)


def read_efg(text: str, start: int, draft: Draft) -> Sketch:
    header = _HEADER.match(text, start)
    if not header:
        raise fault('An .efg file starts like EFG 2 R "Title" { "Ann" "Bob" }.', Place(text, start))
    draft.count(len(re.findall(r'\n[ \t]*+[pct] *+"', text)), 0)
    draft.about["title"] = _unquoted(header["title"])
    game = _Game(_records(text, header.end()), len(_ACTION.findall(header["players"])), draft)
    if not 1 <= game.players <= 100:
        raise fault("List from 1 to 100 players.", Place(text, header.start("players")))
    top = game.node((0,) * game.players, 0)
    if extra := next(game.records, None):
        raise fault("The tree is complete before this node.", Place(text, extra.start()))
    return top


def _records(text: str, at: int) -> Iterator[re.Match[str]]:
    while at < len(text):
        record = _NODE.match(text, at)
        if not record:
            raise fault(
                'This is not a node of an .efg file, such as t "" 1 "Win" { 1, -1 }.',
                Place(text, at),
            )
        yield record
        at = record.end()


def _unquoted(quoted: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", quoted[1:-1])


@dataclass
class _Game:
    records: Iterator[re.Match[str]]
    players: int
    draft: Draft
    outcomes: dict[int, tuple[Number, ...]] = field(default_factory=dict)
    sets: dict[tuple[int, int], re.Match[str]] = field(default_factory=dict)

    def node(self, so_far: tuple[Number, ...], depth: int) -> Sketch:
        """The next node and all below it. An outcome on the way adds to the leaves below."""
        record = next(self.records, None)
        if record is None:
            raise GameTreeError("This .efg file ends before its tree does. Is it cut short?")
        node = Sketch(place=Place(record.string, record.start()))
        node.name = _unquoted(record["leaf"] or record["name"] or record["roll"]) or None
        if payoffs := self._payoffs(record, node.place):
            so_far = tuple(a + b for a, b in zip(so_far, payoffs, strict=True))
        if record["leaf"]:
            node.value = so_far if self.players > 1 else so_far[0]
            return node
        node.kind = "chance" if record["roll"] else "max"
        if record["player"]:
            node.player = int(record["player"]) - 1
            if not 0 <= node.player < self.players:
                raise fault(f"This game's players are 1 to {self.players}.", node.place)
        actions = _ACTION.findall(self._information_set(record, node.place)["actions"] or "")
        self.draft.count(0, depth + 1)
        for move, probability in actions:
            child = self.node(so_far, depth + 1)
            child.move, child.probability = _unquoted(move) or None, probability or None
            node.children.append(child)
        return node

    def _information_set(self, record: re.Match[str], place: object) -> re.Match[str]:
        """The record that first described this node's set. Chance nodes may share one."""
        player, number = int(record["player"] or 0), int(record["set"])
        first = self.sets.setdefault((player, number), record)
        if player and first is not record:
            label = _unquoted(first["label"] or '""')
            raise fault(
                f"This game has imperfect information: player {player}'s information set {number}"
                f"{f' ({brief(label)})' if label else ''} holds more than one node. Minimax needs "
                "each player to know where they are; solve this one in Gambit.",
                place,
            )
        return record if record["actions"] else first

    def _payoffs(self, record: re.Match[str], place: object) -> tuple[Number, ...]:
        outcome = int(record["outcome"])
        if record["payoffs"]:
            try:
                payoffs = tuple(map(exact, record["payoffs"][1:-1].replace(",", " ").split()))
            except GameTreeError as error:
                raise fault(str(error), place) from None
            if len(payoffs) != self.players:
                raise fault(f"Give one payoff for each of the {self.players} players.", place)
            if self.outcomes.setdefault(outcome, payoffs) != payoffs:
                raise fault(f"Outcome {outcome} had other payoffs above. Renumber it.", place)
        elif outcome and outcome not in self.outcomes:
            raise fault(f"Outcome {outcome} has no payoffs. Give them here.", place)
        return self.outcomes.get(outcome, ())

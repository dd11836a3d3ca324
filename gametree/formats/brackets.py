"""Nested brackets, formulas, dicts and JSON: one forgiving syntax, read into Groups."""

import re
from dataclasses import dataclass, field
from typing import Any

from gametree.formats.ambiguity import check_gaps, has_decimal_commas
from gametree.formats.nested import DOCUMENT, FIELDS, Group
from gametree.formats.place import Place, fault
from gametree.formats.tokens import (
    COMMENT,
    DASHES,
    KIND,
    KINDS,
    LOOSE_ENDS,
    QUOTED,
    QUOTES,
    SPACE,
    Word,
    check_how_many,
    word,
)
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many

_OPENERS, _CLOSERS = "([{（［｛", ")]}）］｝"
OPEN, CLOSE = f"[{re.escape(_OPENERS)}]", f"[{re.escape(_CLOSERS)}]"
_BETWEEN = r"\s,;，；、"
_LETTER = rf"[^{_BETWEEN}{re.escape(_OPENERS + _CLOSERS)}:：=#\"“”`]"


def _tokens(decimals: str) -> re.Pattern[str]:
    """One match is a closing bracket, a comment, or an item with the gap and key before it."""
    atom = rf"(?![{QUOTES}])(?:[+{DASHES}]{SPACE}(?=\d))?{_LETTER}++{decimals}{LOOSE_ENDS}"
    phrase = rf"[^\W\d]{_LETTER}*+(?: {_LETTER}++){{1,4}}"
    return re.compile(
        rf"(?P<gap>[{_BETWEEN}]*+)(?:(?P<close>{CLOSE})"
        rf"|(?P<comment>{COMMENT}(?:\s*+{COMMENT}){{,999}}|(?<=\n)%.*|/\*[^*]*+\*/)"
        rf"|(?:(?P<key>{QUOTED}|{phrase}|(?>{atom})){SPACE}*+[:：=]\s*+(?:{COMMENT}\s*+)?)?"
        rf"(?:(?P<open>(?:(?P<kind>{KIND})\s*+)?{OPEN})|(?P<atom>{QUOTED}|{atom})"
        r"|(?P<stray>.)|(?P<end>\Z)))"
    )


_TOKENS = {False: _tokens(""), True: _tokens(rf"(?:,\d{_LETTER}*+)?")}
_LISP = re.compile(rf"\s*\(\s*{KIND}\s(?!\s*[:=])")
_KIND_FIRST = re.compile(rf"\[{KIND} +[{DASHES}]?\d")  # as in "[max [min 4 7] 2]"
_SPACED_KIND = re.compile(rf"{KIND}\s+\[")
_DICT = re.compile(r"\s*\{[^\[{]{1,200}?[:=]")
_CHILDREN = re.compile(r"children\W?\s*[:=]")
_NODE_FIELD = re.compile(r"(?:children|value)\W?\s*[:=](?!\s*(?:null|None|\[\s*\]))")


def parse(text: str, start: int, end: int, *, payoffs: bool = False) -> Group:
    """The items of text[start:end], as if one more pair of brackets stood round them."""
    tokens = _TOKENS[has_decimal_commas(text, start, end)]
    if end - start > MAX_NODES:
        _check_size(tokens, text, start, end, payoffs)
    is_lisp = bool(_LISP.match(text, start, end) or _KIND_FIRST.search(text, start, end))
    parser = _Parser(text, start, lisp=is_lisp)
    for token in tokens.finditer(text, start, end):
        parser.take(token)
    return parser.finish()


def _check_size(tokens: re.Pattern[str], text: str, start: int, end: int, payoffs: bool) -> None:
    """Count nodes and levels without making any, which is several times quicker.

    It never counts too many; the exact count comes when the nodes are made.
    """
    fields = {*FIELDS, *DOCUMENT} if _CHILDREN.search(text, start, end) else set()
    if fields:
        check_how_many(_NODE_FIELD.finditer(text, start, end))
    is_dict = bool(_DICT.match(text, start, end))  # its own braces may be no node
    deepest = 2 * MAX_LEVELS + 4 if fields else MAX_LEVELS + payoffs + 2 * is_dict
    nodes, depth, in_payoffs = -is_dict, 0, False
    for count, token in enumerate(tokens.finditer(text, start, end)):
        what = token.lastgroup
        key = (token["key"] or "").strip(QUOTES).lower() if fields else ""
        if what == "atom":
            is_mention = is_dict and token["atom"].lstrip(QUOTES)[:1].isalpha()
            nodes += not (in_payoffs or is_mention or key in fields)
        elif what == "open":
            nodes, depth = nodes + (key not in fields), depth + 1
            in_payoffs = key in ("value", "estimate") or (payoffs and token["open"] == "(")
            if depth > deepest:
                raise too_deep()
        elif what == "close":
            depth, in_payoffs = depth - 1, False
        elif what == "stray":
            return
        if nodes > MAX_NODES or count > 10 * MAX_NODES:
            raise too_many()


@dataclass(slots=True)
class _Open:
    """A group whose closing bracket is still to come."""

    group: Group
    bracket: str
    items: list[Any]
    gaps: list[str] = field(default_factory=list)  # what stands before each item


class _Parser:
    def __init__(self, text: str, start: int, *, lisp: bool) -> None:
        self.text, self.lisp = text, lisp
        self.stack: list[_Open] = []
        self.held = ""  # the gaps on either side of a comment are one gap
        self._push("", None, Place(text, start))

    def take(self, token: re.Match[str]) -> None:
        what, gap, self.held = token.lastgroup or "", self.held + token["gap"], ""
        place = Place(self.text, token.start(what))
        if what == "comment":
            self.held = gap[:4]
        elif what == "atom":
            self._atom(self._word(token, "atom"), token, gap)
        elif what == "open":
            self._open(token, gap, place)
        elif token["key"]:
            raise fault(f"Nothing follows {brief(token['key'])}. Give it a value.", place)
        elif what == "close":
            self._close(token["close"], place)
        elif what == "stray":
            raise _stray(token["stray"], place)

    def finish(self) -> Group:
        if len(self.stack) > 1:
            last = self.stack[-1]
            closer = _CLOSERS[_OPENERS.index(last.bracket)]
            raise fault(f"This {last.bracket} is never closed. Add a {closer}.", last.group.place)
        return self._pop()

    def _word(self, token: re.Match[str], part: str) -> Word:
        typed = token[part] if token[part][0] in QUOTES else token[part].replace(",", ".")
        return word(typed, Place(self.text, token.start(part)))

    def _atom(self, atom: Word, token: re.Match[str], gap: str) -> None:
        top = self.stack[-1]
        if self.lisp and not top.items and not top.group.kind and atom.lower() in KINDS:
            top.group.kind = KINDS[atom.lower()]
        elif atom != "." or top.bracket:  # a tree may end a sentence
            self._add(atom, token, gap)

    def _open(self, token: re.Match[str], gap: str, place: Place) -> None:
        top, kind = self.stack[-1], token["kind"] and KINDS.get(token["kind"].lower())
        if not gap and top.items and isinstance(head := top.items[-1], Word):
            raise fault(
                f"{brief(head)} stands right before a bracket. Only max, min and chance may; "
                "after a name put a colon, and after a leaf a comma.",
                head.place,
            )
        if self.lisp and kind and not top.items and not top.group.kind:
            top.group.kind, kind = kind, None
        # A level of the JSON file takes two brackets.
        if len(self.stack) > 2 * MAX_LEVELS + 4:
            raise too_deep()
        self._add(None, token, gap)
        top.items[-1] = self._push(token["open"][-1], kind, place)

    def _push(self, bracket: str, kind: str | None, place: Place) -> Group:
        items: list[Any] = []
        is_round = bracket in ("(", "（") and not kind
        self.stack.append(_Open(Group(items, {}, is_round, kind, place), bracket, items))
        return self.stack[-1].group

    def _add(self, item: Word | None, token: re.Match[str], gap: str) -> None:
        top = self.stack[-1]
        if token["key"]:
            top.group.keys[len(top.items)] = self._word(token, "key")
        top.items.append(item)
        # A pasted range may start with empty cells.
        top.gaps.append(gap if top.bracket or top.gaps else "")

    def _close(self, bracket: str, place: Place) -> None:
        opener = self.stack[-1].bracket
        if not opener:
            raise fault(f"This {bracket} closes nothing. Remove it, or open it earlier.", place)
        if _OPENERS.index(opener) % 3 != _CLOSERS.index(bracket) % 3:
            raise fault(f"This {bracket} does not match the {opener} that is open.", place)
        self._pop()

    def _pop(self) -> Group:
        closed = self.stack.pop()
        group, items = closed.group, closed.items
        group.round = group.round and not group.kind and not group.keys
        if not group.keys:
            check_gaps(items, closed.gaps)
        only = items[0] if len(items) == 1 and not group.keys else None
        if group.kind and isinstance(only, Group) and self.text[only.place.at] == "[":
            raise fault(
                f"This could be the {group.kind} of the items in the list, or of one child that "
                f"has them. Write {group.kind}(3, 5), or {group.kind}(min(3, 5)).",
                group.place,
            )
        if closed.bracket == "[" and len(items) > 1 and closed.gaps[1].isspace():
            self._check_kind_is_its_own(*items[:2])
        return group

    def _check_kind_is_its_own(self, first: object, second: object) -> None:
        if not isinstance(first, Group) or getattr(second, "kind", None):
            return
        if (kind := first.kind) and _SPACED_KIND.match(*first.place):
            raise fault(
                f"This {kind} could belong to the list after it, or to the list that it begins. "
                f"Write a formula, as in {kind}(max(3, 5), 2).",
                first.place,
            )


def _stray(character: str, place: Place) -> GameTreeError:
    if character in QUOTES:
        return fault("This quotation mark is never closed on its line. Close it.", place)
    return fault(
        f"{brief(character)} is out of place here. Remove it, or add what it needs.", place
    )

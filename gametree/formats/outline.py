"""The indented outline, our own text form. A line is

[probability] [move]: [name] [kind | player N] [= value] [~estimate] [@id] [board "…"]
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from gametree.formats.ambiguity import decimal_or_two
from gametree.formats.brackets import parse
from gametree.formats.decimals import WITH_COMMA
from gametree.formats.nested import Group, Nested, payoffs_or_value
from gametree.formats.options import ReadOptions
from gametree.formats.place import Place, fault
from gametree.formats.tokens import (
    DASHES,
    KIND,
    KINDS,
    LOOSE_ENDS,
    NUMBERING,
    QUOTED,
    SPACE,
    Word,
    as_number,
    check_how_many,
    is_value,
    lines,
    read_board,
    untyped,
    word,
)
from gametree.tree.limits import MAX_LEVELS, MAX_NODES, too_deep
from gametree.tree.sketch import Sketch

_DRAWN = r"\s│├└─┬╰┣┗┃━|"
INDENT = re.compile(rf"(?:[{_DRAWN}]++|[+`\\]?--+|[*•◦▪·●○■‣](?=\s))*+")
_DASH = re.compile(rf"[{DASHES}]\s+")
_PLAIN = rf"(?:[+{DASHES}]{SPACE}(?=\d))?[^\s:：=~≈@()\[\]{{}}]++{LOOSE_ENDS}"
_TOKEN = re.compile(
    rf"(?P<comment>(?:#|//).*)|(?P<mark>[:：=~≈@]|(?i:player)(?=\s+\d)|board(?=\s+\")|estimate\b)"
    rf"|[(\[](?P<kind>{KIND})[)\]]|(?P<word>{QUOTED}|{_PLAIN})|(?P<payoffs>\([^()\[\]:]*+\))"
    r"|(?P<rest>\S.*)"
)
_MOST_WORDS = 100  # on a longer line, the rest can only be a row of leaves
_ROW = re.compile(r"[ :\[(](-?\d++(?:[ ,]++-?\d++)++)[\]) ]*+(?P<more>.?)")
_NAMED_ROW = re.compile(r"[^\W\d]\w*+ *= *[^\s,;=#\"]++[,; ]++\w++ *=")  # as in "u=4, v=7"
_COUNTED = re.compile("node|leaf|move|action|option|choice|outcome|state|child|bin", re.IGNORECASE)
_FIELDS = {"=": "value", "~": "estimate", "≈": "estimate", "@": "id", "：": ":"}


def read_outline(text: str, start: int, options: ReadOptions) -> Sketch:
    check_how_many(
        chain(lines(text, start), () if options.players else _inline_leaves(text, start))
    )
    rows = list(_rows(text, start))
    path: list[Sketch] = []
    branches: dict[Sketch, list[Word]] = {}
    for (depth, begin, end), (following, _, _) in pairwise(chain(rows, [(0, 0, 0)])):
        line = _Line(text, begin, end, options)
        node = line.node(depth, has_children=following > depth)
        del path[depth:]
        if path:
            options.count(1, depth)
            path[-1].children.append(node)
            branches[node] = line.branch
        path.append(node)
    top = path[0]
    if " " in (top.name or "") and not top.kind and len(top.children) == 1 and len(path) > 2:
        raise fault(
            "This line could be a title, or a root with one move. Put title: before it, "
            "or max after it.",
            top.place,
        )
    label_branches(top, branches, options, 0)
    return top


def _inline_leaves(text: str, start: int) -> Iterator[str]:
    for row in _ROW.finditer(text, start):
        if not row["more"]:
            yield from row[1].replace(",", " ").split(maxsplit=MAX_NODES)


def _rows(text: str, start: int) -> Iterator[tuple[int, int, int]]:
    """The depth of each line, and where its words begin and end."""
    bullets = re.compile(rf"^{SPACE}*+[{DASHES}] ++[^\d.∞]", re.MULTILINE).search(text, start)
    indents: list[str] = []
    for line in lines(text, start):
        begin, end = _end_of(INDENT, text, *line.span()), line.end()
        if begin == end:
            continue
        indent = re.sub(r"[^\t]", " ", text[line.start() : begin])
        if dash := _DASH.match(text, begin, end):
            if not bullets:
                raise fault(
                    "This dash could be a bullet or a minus sign. Drop it, or close up the sign.",
                    Place(text, begin),
                )
            begin, indent = dash.end(), indent + " "
        begin = _end_of(NUMBERING, text, begin, end)
        if indents and indent in indents[1:]:
            del indents[indents.index(indent) :]
        elif indents and (indent == indents[-1] or not indent.startswith(indents[-1])):
            problem = (
                "A tree has one root, so indent this line below the first."
                if len(indent) <= len(indents[0])
                else "This line lines up with none above it. Indent it as its siblings are, "
                "with the same tabs or spaces."
            )
            raise fault(problem, Place(text, begin))
        if len(indents) > MAX_LEVELS:
            raise too_deep()
        yield len(indents), begin, end
        indents.append(indent)


def _end_of(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = pattern.match(text, start, end)
    return found.end() if found else start


class _Line:
    """The words of one line, sorted by the marks between them."""

    def __init__(self, text: str, begin: int, end: int, options: ReadOptions) -> None:
        self.text, self.end, self.options, self.place = text, end, options, Place(text, begin)
        self.branch: list[Word] = []
        self.parts: dict[str, list[Word]] = {"": []}
        self.inline: int | None = None  # where children begin that are written on this line
        part = self.parts[""]
        for count, token in enumerate(_TOKEN.finditer(text, begin, end)):
            what, place = token.lastgroup or "", Place(text, token.start())
            if what == "comment":
                self.end = token.start()
            elif what == "mark":
                part = self._mark(token[0].lower(), place)
            elif what == "rest" or count > _MOST_WORDS or self._starts_named_row(token):
                self.inline = token.start()
                break
            else:
                part.append(word(token[what], place))

    def _starts_named_row(self, token: re.Match[str]) -> bool:
        return bool(_NAMED_ROW.match(self.text, token.start(), self.end))

    def _mark(self, mark: str, place: Place) -> list[Word]:
        field = _FIELDS.get(mark, mark)
        if field in self.parts or (field == ":" and len(self.parts) > 1):
            raise fault(
                f"This {mark} is out of place. Write move: name kind = value, "
                "with quotes round a name that holds such marks.",
                place,
            )
        if field == ":":
            self.branch, self.parts = self.parts[""], {":": [], "": []}
            return self.parts[""]
        return self.parts.setdefault(field, [])

    def node(self, depth: int, *, has_children: bool) -> Sketch:
        words = self.parts[""]
        below = self.parts.pop("value", None)
        if below is None and not has_children:
            # With no "=", the numbers that end the line are what the node holds.
            names = len(words)
            while names and _is_data(words[names - 1]):
                names -= 1
            below, words = words[names:], words[:names]
            if len(below) > 1 and words and below[0].isdigit() and _COUNTED.fullmatch(words[-1]):
                raise fault(
                    f"{below[0]} could be a part of the name, or a leaf. Put = after the name.",
                    below[0].place,
                )
        content = self._content(below or [])
        says_nothing = not words and not self.parts.keys() & {"player", "estimate"}
        described = says_nothing and (content is None or self._is_subtree(content))
        if not depth or (described and not any(as_number(w) is not None for w in self.branch)):
            words, self.branch = self.branch + words, []  # as in "B min: 3 12 8", or YAML's "B:"
        kind = _take_kind(words)
        if kind and isinstance(content, Group):
            content.kind, content.round = content.kind or kind, False
        elif kind and content is not None and not has_children:
            content = Group([content])
        elif words and self._is_subtree(content) and _is_one_leaf(content):
            content = content.items[0]  # as in "D (3)"
        node = Sketch() if content is None else Nested(self.options).sketch(content, depth)
        if has_children and node.children:
            raise fault("This node has children both on its line and below it.", self.place)
        if content is None and words and self._is_stray_number(words, kind, has_children):
            node.value = str(words.pop())  # to be refused as a number, not taken as a name
        node.kind, node.name = node.kind or kind, " ".join(words) or None
        node.place = self.place
        self._add_fields(node)
        return node

    def _is_stray_number(self, words: list[Word], kind: str | None, has_children: bool) -> bool:
        if has_children:
            return len(words) == 1 and not kind and _is_data(words[0]) and words[0] not in "xX"
        return "estimate" not in self.parts and not words[-1].quoted and words[-1][0].isdigit()

    def _is_subtree(self, content: object) -> bool:
        return isinstance(content, Group) and not (content.round and self.options.players)

    def _content(self, words: list[Word]) -> Any:
        if self.inline is None and len(words) == 1 and not re.search("[(,;]", words[0]):
            return words[0]
        start = words[0].place.at if words else self.inline
        if start is None:
            return None
        if self.inline is None and len(words) == 1 and WITH_COMMA.fullmatch(words[0]):
            raise decimal_or_two(words[0], words[0].place)
        stop = self.end if self.inline is not None else words[-1].place.at + len(words[-1])
        group = parse(self.text, start, stop, payoffs=bool(self.options.players))
        return group.items[0] if len(group.items) == 1 and not group.keys else group

    def _add_fields(self, node: Sketch) -> None:
        for field, words in self.parts.items():
            if field in ("", ":"):
                continue
            if len(words) != 1:
                place = words[1].place if words else self.place
                raise fault(f"The {field} must be one word or number.", place)
            if field == "estimate":
                estimate = words[0]
                is_tuple = estimate.startswith("(") and not estimate.quoted
                data = parse(self.text, *_span(estimate)).items[0] if is_tuple else estimate
                node.estimate = payoffs_or_value(untyped(data))
            elif field == "board":
                node.extra = {"board": read_board(words[0], words[0].place)}
            elif field == "player":
                if not self.options.players:
                    raise fault(
                        "Only a tree with payoffs has players. Put a line such as "
                        '"players: 2" above it, or write max or min here.',
                        self.place,
                    )
                player: Any = untyped(words[0])
                node.player, node.kind = player, node.kind or "max"
            else:
                node.id = str(words[0])


def _span(typed: Word) -> tuple[int, int]:
    return typed.place.at, typed.place.at + len(typed)


def _is_data(typed: Word) -> bool:
    pieces = [piece for piece in re.split("[,;]", typed) if piece]
    return not typed.quoted and (typed[0] == "(" or all(map(is_value, pieces)))


def _is_one_leaf(group: Group) -> bool:
    return (
        len(group.items) == 1
        and isinstance(group.items[0], Word)
        and not (group.keys or group.kind)
    )


def _take_kind(words: list[Word]) -> str | None:
    for at in (-1, 0) if words else ():
        if not words[at].quoted and words[at].lower() in KINDS:
            return KINDS[words.pop(at).lower()]
    return None


def label_branches(
    node: Sketch, branches: dict[Sketch, list[Word]], options: ReadOptions, depth: int
) -> None:
    """Sort the words before each colon into a probability and a move."""
    labels = {child: branches[child] for child in node.children if branches.get(child)}
    numbers = {child: _number_in(words) for child, words in labels.items()}
    given = [number for number in numbers.values() if number is not None]
    weighted = given and options.weighs(node, given, depth)
    for child, words in labels.items():
        if weighted and (number := numbers[child]) is not None:
            child.probability = str(number)
            words = [other for other in words if other is not number]
        if words:
            child.move = untyped(words[0]) if len(words) == 1 else " ".join(words)
    for child in node.children:
        if child.children:
            label_branches(child, branches, options, depth + 1)


def _number_in(words: list[Word]) -> Word | None:
    """The first word if it is a number, else the last if it is a fraction of 1."""
    if not words[0].quoted and as_number(words[0]) is not None:
        return words[0]
    last = None if words[-1].quoted else as_number(words[-1])
    return words[-1] if last is not None and 0 < last < 1 else None

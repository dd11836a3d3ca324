"""Text as people type, paste and save it: decoding it, and working out which form it is in."""

import codecs
import re
from collections.abc import Callable, Sequence
from itertools import islice

from gametree.formats.brackets import OPEN, parse
from gametree.formats.definitions import read_definitions, starts_definitions
from gametree.formats.document import read_data, table_of_two
from gametree.formats.dot import OPENING, read_dot
from gametree.formats.efg import read_efg
from gametree.formats.nested import Group
from gametree.formats.options import ReadOptions
from gametree.formats.outline import INDENT, read_outline
from gametree.formats.place import Place, fault
from gametree.formats.spreadsheet import delimiter_of, read_spreadsheet
from gametree.formats.tokens import (
    COMMENT,
    KIND,
    KINDS,
    NUMBERING,
    QUOTED,
    SPACE,
    check_version,
    is_value,
    kind_named,
    lines,
    untyped,
    word,
)
from gametree.formats.unread import refuse_unread
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.limits import MAX_BYTES, MAX_DIGITS, MAX_NODES
from gametree.tree.sketch import Sketch
from gametree.tree.values import exact

Reader = Callable[[str, int, ReadOptions], Sketch]

_LINES_ABOVE = 9  # how many lines of titles and headings may stand above a tree
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u2060\xad\x1a"
# Word drops a list's indents when it is copied, and only the bullets tell the levels apart.
_WORD_LEVELS = {"•": 1, "\uf0b7": 1, "o": 2, "▪": 3, "§": 3, "\uf0a7": 3}
_WORD_BULLET = re.compile(rf"^([ \t]*+)([{''.join(_WORD_LEVELS)}])\t", re.MULTILINE)
_MIN_FIRST = re.compile(
    r"(?:(?!MAX\b|[Mm]aximi[sz]).)*\b(?:MIN\b|[Mm]inimi[sz])"
    r"|(?i:(?:(?!\bmax\b).)*(?<!\d )\bmin[ -](?:node|player|root|move|play|go|start|first|to|at|is)"
    r"|.*\b(?:root|top)\b(?:(?!\bmax\b)[^,;.(])*(?<!\d )\b(?:min|chance)\b"
    r"|.*\bmin (?:(?:moves|plays|goes) first|starts)|\w*max\w* *[=:] *false)"
)
_CAPTION = re.compile(r"(?:fig\. ?|(?:fig|figure|table) )\d[\d.]*+(?:[:.]|\s|$)", re.IGNORECASE)
_VERSION = re.compile(r"\s*# *gametree outline,? *(?:version)? *(\d{1,9})", re.IGNORECASE)
_HEADING = re.compile(r"\s*(title|credit|players)\s*:\s*(.*)", re.IGNORECASE)
# What may stand before the first bracket, as in "tree = [" and "Exercise 4: [".
_BRACKETS = re.compile(
    rf"\s*+(?:(?P<lead>[^\n:=\[{{]{{1,80}}+)(?::?=\s*+|:{SPACE}*+))??"
    rf"(?P<tree>(?:{KIND}\s*+)?(?!\(\w{{1,3}}\){SPACE}+[^\W\d]|\[{KIND}\]|\({KIND}\)){OPEN})"
)
_BAD_NUMBER = re.compile(r"\d.*|#.*|nan|n/?a|none|null", re.IGNORECASE)
_LONG_NUMBER = re.compile(rf"[0-9](?:[0-9.]{{{MAX_DIGITS}}}|[eE][+-]?[0-9]{{3}})[0-9.]*")


def read_text(source: str | bytes, options: ReadOptions) -> Sketch:
    text = decoded(source)
    if stamp := _VERSION.match(text):
        check_version(int(stamp[1]))
    if len(text) > MAX_NODES:
        _check_digits(text)
    text, captions = (text, []) if stamp else _without_caption(text)
    some = list(islice(lines(text), 60))
    if not stamp and not OPENING.match(text, some[0].start() if some else 0):
        refuse_unread(text, some)
    titles: list[str] = []
    for at, line in enumerate(some[:_LINES_ABOVE]):
        if heading := _HEADING.match(line[0]):
            _take_heading(heading, Place(text, line.start()), options)
            continue
        kind = _row_label(line[0])
        is_label = kind and options.rows
        reader = None if is_label else _reader(text, some[at:], options, stamped=bool(stamp))
        if options.rows and not kind and reader is not _read_brackets:
            break
        if reader:
            if titles:
                options.about.setdefault("title", titles[0])
            return _titled(reader(text, line.start(), options), titles + captions, options)
        if kind:
            options.rows.append(kind)
        else:
            titles.append(_unquoted(line[0].strip().rstrip(",;:\t ")))
    raise _no_tree(text, some)


def _no_tree(text: str, some: Sequence[re.Match[str]]) -> GameTreeError:
    cure = "For a file or an example, use gt.load."
    if len(some) > 2 and all(re.search("[,;\t]", line[0]) for line in some[1:]):
        cure = "A spreadsheet needs a row of headings, such as node, parent, value."
    elif label := next((line for line in some[:_LINES_ABOVE] if _row_label(line[0])), None):
        return fault(
            "Indent this node's children below it, or drop this line and give root=.",
            Place(text, label.start()),
        )
    return fault(
        "There is no tree here. Write one like [[3, 12, 8], [2, 4, 6]], or max(3, min(1, 9)). "
        + cure,
        Place(text, some[0].start()) if some else None,
    )


def _without_caption(text: str) -> tuple[str, list[str]]:
    """A last line such as "Figure 2: A tree" is a title, and its numbers are no leaves."""
    above, _, last = text.rstrip().rpartition("\n")
    return (above, [last]) if _CAPTION.match(last) and above.strip() else (text, [])


def _row_label(line: str) -> str | None:
    """The kind that a line such as "MIN" or "MIN  MIN" gives to a row of the tree."""
    kinds = {KINDS.get(word) for word in re.findall(r"[^\s,;]+", line[:1000].lower())}
    return kinds.pop() if len(kinds) == 1 else None


def _titled(top: Sketch, titles: Sequence[str], options: ReadOptions) -> Sketch:
    """Keep the first title. One that says who starts must not be passed over."""
    for title in titles:
        options.about.setdefault("title", title)
        if _MIN_FIRST.match(title[:200]) and not (
            top.kind or options.rows or options.kind_at(0) or options.players
        ):
            raise GameTreeError(
                f"The title {brief(title)} speaks of who starts, but the root is MAX unless you "
                "say otherwise. Give root='min' or root='max', or drop the title."
            )
    return top


def decoded(source: str | bytes) -> str:
    too_long = len(source) > MAX_BYTES
    if too_long or (isinstance(source, str) and len(source.encode(errors="replace")) > MAX_BYTES):
        raise GameTreeError(
            f"This input is past the limit of {MAX_BYTES // 10**6} MB. Use a smaller tree."
        )
    text = source if isinstance(source, str) else text_from_bytes(source)
    if "\0" in text:
        raise GameTreeError(
            "This is not a text file. Save the tree as plain text, or a workbook as CSV; "
            "or copy it and paste it."
        )
    for ending in ("\r\r\n", "\r\n", "\r", "\v", "\f"):
        text = text.replace(ending, "\n")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    if "•\t" in text or "\uf0b7\t" in text:
        text = _WORD_BULLET.sub(lambda found: found[1] + "\t" * _WORD_LEVELS[found[2]], text)
    return text


def text_from_bytes(data: bytes) -> str:
    likely = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    if b"\0" in data[:2] and not likely:  # UTF-16 with no mark
        likely = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in (*likely, "utf-8", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")


def _check_digits(text: str) -> None:
    """Find a number that is too long without first reading the long text before it."""
    for found in islice(_LONG_NUMBER.finditer(text), 1):
        before = text[max(0, found.start() - 200) : found.start()].rpartition("\n")[2]
        if not re.search(r"""[#"'“‘]|//|[\w/]$""", re.sub(QUOTED, "", before)):
            try:
                exact(found[0])
            except GameTreeError as error:
                raise fault(str(error), Place(text, found.start())) from None


def _unquoted(text: str) -> str:
    return str(word(text, Place(text, 0))) if re.fullmatch(QUOTED, text) else text


def _take_heading(heading: re.Match[str], place: Place, options: ReadOptions) -> None:
    key, text = heading[1].lower(), heading[2].strip()
    if key != "players":
        options.about[key] = _unquoted(text)
        return
    players = untyped(word(text.partition("#")[0].strip(), place))
    if not isinstance(players, int) or players < 2 or options.players not in (None, players):
        raise fault("players must be 2 or more, and the same as players= if that is given.", place)
    options.players = players


def _reader(
    text: str, some: Sequence[re.Match[str]], options: ReadOptions, *, stamped: bool
) -> Reader | None:
    """The reader for a tree that starts at the first of these lines; None if it is a title."""
    first = some[0][0]
    if re.match(r"\s*EFG\s+\d", first, re.IGNORECASE):
        return read_efg
    if not stamped and OPENING.match(text, some[0].start()):
        return read_dot
    if not stamped and delimiter_of(first):
        return read_spreadsheet
    indented = _heads_an_outline(some)
    opening = _BRACKETS.match(text, some[0].start())
    if stamped and (indented or len(some) == 1) and not first.lstrip().startswith(("[", "{")):
        return read_outline
    if starts_definitions(some):
        return read_definitions
    if opening and not (indented and _is_bracketed(some[1][0]) and _is_kind(first)):
        return _read_brackets
    if _is_numbers(first):
        return _read_brackets
    if indented and options.branching is None and not _starts_brackets(text, some[1:]):
        return read_outline
    return read_outline if len(some) == 1 and re.search(r"[=~≈]", first) else None


def _heads_an_outline(some: Sequence[re.Match[str]]) -> bool:
    if len(some) < 2 or _indent(some[1][0]) <= _indent(some[0][0]):
        return False
    # A title may stand a blank line above a whole tree that is indented.
    apart = re.search(r"\n[ \t]*\n", some[0].string[some[0].end() : some[1].start()])
    one_below = all(_indent(line[0]) > _indent(some[1][0]) for line in some[2:])
    is_tree = len(some) > 2 and (one_below or starts_definitions(some[1:]))
    return not (apart and is_tree) or bool(re.search(rf"\b{KIND}\W*$", some[0][0][-20:]))


def _indent(line: str) -> int:
    found = INDENT.match(line)
    width = found.end() if found else 0
    return len(line[:width].expandtabs()) + line.startswith("- ", width)


def _is_kind(line: str) -> bool:
    return line.strip().lower() in KINDS


def _is_bracketed(line: str) -> bool:
    return bool(re.match(rf"\s*(?:{KIND}\s*)?{OPEN}", line))


def _starts_brackets(text: str, some: Sequence[re.Match[str]]) -> bool:
    """Whether these lines are one tree in brackets, and not the children in an outline."""
    opening = _BRACKETS.match(text, some[0].start())
    if not opening or opening["lead"]:
        return False
    first = some[0][0]
    return len(some) == 1 or sum(map(first.count, "([{")) > sum(map(first.count, ")]}"))


def _is_numbers(line: str) -> bool:
    """Whether a line is a row of leaves, even a mistyped one. "4. Minimax" is a title."""
    line = line[:1000].lstrip()
    if numbering := NUMBERING.match(line):
        line = line[numbering.end() :]
    words = re.findall(r"[^\s,;\"']+", re.split(COMMENT, line)[0])
    numbers = [w for w in words if is_value(w) or _BAD_NUMBER.fullmatch(w)]
    prose = [w for w in words if re.search(r"[^\W\d]{2}", w) and w not in numbers]
    return len(numbers) > 2 * len(prose) and (numbers[0] == words[0] or len(numbers) > 1)


def _read_brackets(text: str, start: int, options: ReadOptions) -> Sketch:
    opening = _BRACKETS.match(text, start)
    if not opening or kind_named((opening["lead"] or "").strip()):
        return _read_items(text, start, options)
    is_title = opening["lead"] and text[opening.end("lead") :][:2].strip() == ":"
    top = _read_items(text, opening.start("tree"), options)
    return _titled(top, [opening["lead"].strip()] if is_title else [], options)


def _read_items(text: str, start: int, options: ReadOptions) -> Sketch:
    whole = parse(text, start, len(text), payoffs=bool(options.players))
    if len(whole.items) == 1 and not whole.keys:
        return read_data(whole.items[0], options)
    if table_of_two(whole, options):
        return read_data(whole, options)
    if 0 < len(whole.keys) < len(whole.items) and isinstance(whole.items[0], str):
        key = next(iter(whole.keys.values()))
        raise fault(
            f"{brief(key)} stands among the leaves. Remove it, with what belongs to it.", key.place
        )
    if options.branching is not None or len(whole.items) < 2:
        return read_data(whole, options)
    if any(isinstance(item, Group) for item in whole.items):
        raise fault(
            "The tree has ended before this. Remove it; or, if these are all children of the "
            "root, put one more pair of brackets round them.",
            whole.items[1].place,
        )
    raise fault(
        "These numbers could be the root's children, or the bottom row of a deeper tree. For the "
        "first, put brackets round them; for the second, give branching=, such as branching=3.",
        whole.place,
    )

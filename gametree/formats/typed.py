"""Finding the tree in some text, among its titles and comments, and choosing its reader."""

import json
import re
from contextlib import suppress

from gametree.formats.data import Reader, read_data, read_pair
from gametree.formats.dot import read_dot
from gametree.formats.draft import Draft
from gametree.formats.efg import read_efg
from gametree.formats.fields import KINDS, check_version
from gametree.formats.grammar import Group, Misplaced, kind_of, make_group, parse
from gametree.formats.outline import Line, read_definitions, read_outline, split_lines
from gametree.formats.refusals import (
    check_size,
    check_title,
    read_decimal_commas,
    refuse_other_forms,
)
from gametree.formats.spreadsheet import find_table, read_spreadsheet
from gametree.formats.text import blank_out
from gametree.tree.errors import GameTreeError
from gametree.tree.sketch import Sketch

_KIND = rf"(?i:{'|'.join(KINDS)})"
_HEADING = re.compile(
    r"(?i)\s*(?:#\s*gametree outline, version (?P<version>\S+).*|#.*|```.*|\"?sep=.\"?"
    r"|(?P<key>title|credit|players)\s*:(?P<given>.*))"
)
_STRING_OR_COMMENT = re.compile(
    r"""("(?:\\.|[^"\\\n])*+"|(?<!\w)'(?:\\.|[^'\\\n])*+'|[“„][^“”\n]*+[“”]|‘[^‘’\n]*+’)"""
    r"|(?<![^\W\d])#(?![A-Z/0]+[!?]|N/A).*|//.*|/\*(?s:.*?)(?:\*/|\Z)|^ *%.*|^ *```.*",
    re.MULTILINE,
)
_DOT = re.compile(r'(?im)^[ \t]*(?:strict\s+)?(?:di)?graph\b\s*+(?:"[^"\n]*"|\w+)?\s*\{')
_EFG = re.compile(r"(?im)^[ \t]*EFG\s+\d+\s+[RD]\b")
_CAPTION = re.compile(r"(?i)fig(?:ure|\.) ?\d")
_BRACKETS = re.compile(rf"(?!\(\w\) [^\W\d])(?:{_KIND} *(?P<colon>:)? *)?[\[({{［（｛]")
_ASSIGNMENT = re.compile(r"(?:(?:const|let|var) )?\w+ *=\s*")
_NUMBERS = re.compile(r"(?i)(?!.*(?:[:=→]|->|(?!inf|ini|nit|ity|non|one)[^\W\d]{2}\w))\W*[\d∞?½]")
_LABEL = re.compile(r"(?:[^\W\d][\w ]{2,}+:|\w{3,} *=) *(?=[\[(]|\W?\d+[ ,;\t]+\W?\d)")
_DEFINITION = re.compile(rf"""(?:[^\s:=]+|"[^"]*")(?: *[\[(]? *{_KIND}[\])]?)? *(?:[:=→]|->)(.*)""")


def read_text(text: str, draft: Draft) -> Sketch:
    """The tree in some text of any form."""
    text, is_stored = _take_headings(text, draft)
    if not is_stored:
        if found := _EFG.search(text, 0, 5000):
            return read_efg(text, found.start(), draft)
        if found := _DOT.search(text, 0, 5000):
            return read_dot(text, found.start(), draft)
        if table := find_table(text):
            return read_spreadsheet(text, table, draft)
    code = _STRING_OR_COMMENT.sub(lambda found: found[1] or blank_out(found[0]), text)
    marks = _STRING_OR_COMMENT.sub(lambda found: '"' * len(found[0]), code)  # no string's content
    refuse_other_forms(marks)
    check_size(marks, draft)
    lines = [line for line in split_lines(code) if line.words.strip(",; \t")]
    if not is_stored:
        _take_titles(lines, code, draft)
    if not lines or (len(lines) == 1 and re.fullmatch(r"(?!inf)[^\W\d][\w ,.-]+", lines[0].words)):
        raise GameTreeError(
            "There is no tree here. Write one like [[3, 12, 8], [2, 4, 6]], or max(3, min(1, 9)). "
            "For a file or an example, use gt.load."
        )
    return _read_body(code, marks, lines, is_stored, draft)


def _read_body(code: str, marks: str, lines: list[Line], is_stored: bool, draft: Draft) -> Sketch:
    start, end = _list_start(code, lines), lines[-1].end
    if is_stored and not lines[0].words.startswith("["):
        start = None
    code = read_decimal_commas(code, marks, lines[0].start, end, has_rows=start is None)
    if start is None:
        if yaml := re.search(r"(?im)^[ \t-]*(?:children|kids):(?! \S+$)", marks):
            if not is_stored:
                raise Misplaced("YAML's children are not read. Drop this key.", yaml.start())
        is_level = len(lines) > 1 and lines[1].indent <= lines[0].indent
        is_outline = not is_level and (len(lines) > 1 or is_stored or ":" not in lines[0].words)
        return (read_outline if is_outline else read_definitions)(code, lines, draft)
    if brackets := _BRACKETS.match(code, start):
        return _read_brackets(code, brackets, end, draft)
    return _read_numbers(code, start, end, draft)


def _take_headings(text: str, draft: Draft) -> tuple[str, bool]:
    """The text without the headings of an outline, and whether it has a stored one's version."""
    at, is_stored = 0, False
    while found := _HEADING.match(text, at):
        at, key, given = found.end(), (found["key"] or "").lower(), (found["given"] or "").strip()
        if found["version"]:
            check_version(found["version"])
            is_stored = True
        elif key == "players":
            if not re.fullmatch(r"\d{1,3}", given) or draft.players not in (None, int(given)):
                raise Misplaced("Give one number of players, as in players: 2.", found.start("key"))
            draft.players = int(given)
        elif key:
            with suppress(ValueError):
                given = json.loads(given) if given.startswith('"') else given
            draft.about[key] = given
    return blank_out(text[:at]) + text[at:], is_stored


def _take_titles(lines: list[Line], code: str, draft: Draft) -> None:
    """Take away the titles above a tree, a caption below it, and the labels of its rows."""
    titles = []
    while len(lines) > 1 and len(titles) < 20 and _is_title(lines, code):
        titles.append(lines.pop(0))
    if len(lines) > 1 and _CAPTION.match(lines[-1].words) and lines[-1].indent <= lines[0].indent:
        titles.append(lines.pop())
    for line in titles:
        title = draft.text[line.start : line.end].strip(" \t,;:")
        check_title(title, line.start, draft)
        draft.about.setdefault("title", title)
    labels = []
    while len(labels) < len(lines) - 1 and len(kinds := _kinds(lines[len(labels)])) == 1:
        labels += kinds
    below = lines[len(labels) :]
    if labels and below[0].indent <= lines[len(labels) - 1].indent and _has_list(code, below):
        draft.rows, lines[:] = labels, below
    if len(lines) == 1 and not _has_list(code, lines):
        if label := _LABEL.match(lines[0].words):
            check_title(label[0], lines[0].start, draft)
            draft.about.setdefault("title", label[0].strip(" :="))
            lines[0] = Line(
                0, "", lines[0].start + label.end(), label.string[label.end() :], lines[0].end
            )


def _kinds(line: Line) -> set[str]:
    """The kinds on a line that holds nothing else."""
    kinds = [kind_of(word) for word in line.words.split(maxsplit=100)]
    return {kind for kind in kinds if kind} if all(kinds) else set()


def _is_title(lines: list[Line], code: str) -> bool:
    """Whether the first line is no part of the tree below it."""
    first, second = lines[:2]
    if (
        _kinds(first)
        or _has_list(code, lines)
        or re.search(r"\w,\d|[:=\[] ?\W?\d+\W+\d", first.words)
    ):
        return False
    if second.indent > first.indent:
        is_apart = code.count("\n", first.end, second.start) > 1
        is_only_child = all(line.indent > second.indent for line in lines[2:])
        return is_apart and (is_only_child or _has_list(code, lines[1:]))
    if definition := _DEFINITION.match(first.words):
        below = set(re.findall(r"\b[^\W\d]\w*", code[first.end :]))
        is_linked = below.intersection(re.findall(r"\w+", first.words))
        return not is_linked and bool(re.search(r"[^\W\d]{3}|^\s*$", definition[1]))
    return True


def _has_list(code: str, lines: list[Line]) -> bool:
    return _list_start(code, lines) is not None


def _list_start(code: str, lines: list[Line]) -> int | None:
    """Where the brackets or the numbers start, if that is what these lines hold."""
    first = lines[0]
    line = code[first.start : first.end]
    if assignment := _ASSIGNMENT.match(code, first.start):
        is_whole = (
            len(lines) > 1
            and line.rstrip().endswith(("]", ")"))
            and line.count("[") <= line.count("]")
        )
        return (
            assignment.end() if _BRACKETS.match(code, assignment.end()) and not is_whole else None
        )
    if _BRACKETS.match(line):
        is_root = len(lines) > 1 and re.fullmatch(rf"\W{_KIND}\W\s*", line)
        return None if is_root else first.start
    return (
        first.start
        if _NUMBERS.match(line)
        or re.match(r"(?i)\W?(x|inf)\W", line + " ")
        and not _DEFINITION.match(line)
        else None
    )


def _read_brackets(code: str, opening: re.Match[str], end: int, draft: Draft) -> Sketch:
    """One pair of brackets with all that is in it, or two dicts."""
    if opening["colon"]:
        code = code[: opening.start("colon")] + " " + code[opening.end("colon") :]
    code = re.sub(r"(?m)^\w+ *=(?= *\{)", lambda found: blank_out(found[0]), code[:end])
    row = parse(code, opening.start(), len(code.rstrip().rstrip(".;,")))
    items = [item for entry in row for run in entry for item in run]
    if len(items) == 2 and kind_of(items[0]):
        items = [Group(items[1].items, items[1].keys, kind=kind_of(items[0]))]
    return read_data(items[0], draft) if len(items) == 1 else read_pair(items, draft)


def _read_numbers(code: str, start: int, end: int, draft: Draft) -> Sketch:
    """A flat list of leaves, on one line or on several."""
    leaves = []
    for line in re.compile(r"[^\s,;].*").finditer(code, start, end):
        row = parse(code, line.start(), line.start() + len(line[0].rstrip(",; \t")))
        group = make_group(row, line.start())
        if group.keys:
            raise Misplaced("This stands among the leaves. Drop it.", line.start())
        leaves += group.items
    if len(leaves) > 1 and draft.branching is None:
        raise Misplaced(
            "These numbers could be the root's children, or the bottom row of a deeper tree. "
            "Put them in brackets, or give branching=2.",
            start,
        )
    return Reader(draft).sketch(Group(leaves) if len(leaves) > 1 else leaves[0], 0)

"""A spreadsheet with a row for each node and its parent, saved as CSV or pasted."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from typing import Any
from unicodedata import normalize

import networkx as nx

from gametree.formats.adjacency import read_graph
from gametree.formats.options import ReadOptions
from gametree.formats.place import Place, fault
from gametree.formats.tokens import as_number, check_how_many, kind_named, lines, one_value
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.sketch import Sketch

_HEADINGS = {
    "parent": ("parent", "from", "source"),
    "node": ("node", "id", "child", "to", "target", "state"),
    "label": ("name", "label"),
    "value": ("value", "utility", "score", "payoff", "payoffs"),
    "estimate": ("estimate", "heuristic"),
    "kind": ("kind", "type"),
    "player": ("player", "turn"),
    "move": ("move", "action"),
    "probability": ("probability", "prob", "p"),
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
_TEXT = ("node", "label", "move")  # where "none" is a name
_BLANK = re.compile(r"[-–—:]*|none|null|nan|n/?a", re.IGNORECASE)
_THOUSANDS = re.compile(r"\D?[1-9]\d{0,2}\.\d{3}")  # where Excel parts cells with semicolons
_SEMICOLON = re.compile(".*;")
_SIDE = r"(?:is)?(?:max|min)(?:imi[sz]\w+)?(?:node|player)?|chance|opponent"
_TURN_HEADING = re.compile(rf"{_SIDE}|turn|role|who|whose|side|agent|actor|mover|owner|player")
_TURN_CELL = re.compile(
    rf"(?:{_SIDE})(?:'s)?(?:[ _-](?:node|player|turn|level|layer))?|white|black|player ?\w",
    re.IGNORECASE,
)
_FLAG = re.compile("true|false|yes|no", re.IGNORECASE)
_NO_TURN = re.compile("leaf|terminal|root|prun|cut|visit|best|chosen", re.IGNORECASE)
_RULE = re.compile(r"(?:[-: ]*+\|)*+[-: ]*+|\s*(?:#|```).*")  # Markdown's, or a comment


def delimiter_of(line: str) -> str | None:
    """What parts the cells, if this line is the headings of such a table."""
    for delimiter in "\t,;| ":
        columns = set(map(_column, line[:1000].split(delimiter)))
        if delimiter == " " and not all(map(_column, line[:1000].split())):
            return None
        if "parent" in columns and columns & {"node", "label"}:
            return delimiter
    return None


def _column(heading: str) -> str | None:
    """Parent ID, node_type and "Value (points)" are the columns parent, kind and value."""
    words = _words(heading.partition("(")[0])
    if words in (["to", "move"], ["to", "play"]):
        return "player"
    known = [_COLUMNS.get(word) for word in words if word not in ("leaf", "edge")]
    if not known or None in known:
        return None
    return "parent" if "parent" in known else next((c for c in known if c != "node"), "node")


def _words(heading: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", heading)]


def read_spreadsheet(text: str, start: int, options: ReadOptions) -> Sketch:
    check_how_many(lines(text, text.find("\n", start) + 1))
    graph: nx.DiGraph[str] = nx.DiGraph()
    listed: dict[str, dict[str, Any]] = {}
    for row, place in _rows(text, start, options):
        node, parent = row.pop("node", row.get("label")), row.pop("parent", None)
        if node is None:
            raise fault("This row names no node. Give it a name of its own.", place)
        edge = {key: row.pop(key) for key in ("move", "probability") if key in row}
        if listed.setdefault(node, row) != row or graph.has_edge(parent, node):
            raise fault(f"{brief(node)} has a row already. Give each node its own name.", place)
        graph.add_node(node, place=place, **row)
        if parent is not None:
            graph.add_edge(parent, node, **edge)
    if not graph:
        raise fault("Below these headings, add a row for each node.", Place(text, start))
    for node, data in graph.nodes(data=True):
        if node not in listed and len(below := [*graph[node]]) == 1:
            raise fault(
                f"The parent {brief(node)} has no row. Give it one, or leave the cell empty if "
                f"{brief(below[0])} is the root.",
                graph.nodes[below[0]]["place"],
            )
        if "value" in data and not graph[node]:  # a leaf's row may say whose turn it would be
            data["kind"] = data["player"] = None
    return read_graph(graph, options)


def _rows(text: str, start: int, options: ReadOptions) -> Iterator[tuple[dict[str, Any], Place]]:
    """The cells that hold something, by column."""
    records = _records(text, start)
    headings, place = next(records)
    columns = list(map(_column, headings))
    for at, column in enumerate(columns):
        if column and column in columns[:at]:
            both = f"{brief(headings[columns.index(column)])} and {brief(headings[at])}"
            raise fault(f"The columns {both} both give the {column}. Remove one.", place)
    for cells, place in records:
        if cells == headings:
            continue
        if any(cells[len(headings) :]):
            raise fault(
                "This row has more cells than there are headings. Add a heading, or put quotes "
                "round a cell that holds a comma.",
                place,
            )
        row = {}
        for heading, column, cell in zip(headings, columns, cells, strict=False):
            if column is None:
                _check_unused(heading, cell, columns, place)
            elif cell.strip("-") and (column in _TEXT or not _BLANK.fullmatch(cell)):
                row[column] = _cell(column, cell, place, options)
        yield row, place


def _records(text: str, start: int) -> Iterator[tuple[list[str], Place]]:
    delimiter = delimiter_of(text[start : start + 1000].partition("\n")[0]) or ","
    if delimiter == " ":
        raise fault(
            "Spaces do not show which cells of a table are empty. Part the columns with commas "
            "or tabs.",
            Place(text, start),
        )
    file = StringIO(text)
    file.seek(start)
    try:
        for cells in csv.reader(file, delimiter=delimiter, skipinitialspace=True):
            if any(map(str.strip, cells)) and not _RULE.fullmatch(
                text[start : file.tell()].strip()
            ):
                yield [normalize("NFC", cell.strip()) for cell in cells], Place(text, start)
            start = file.tell()
    except csv.Error:
        raise fault("A quotation mark is never closed. Close it.", Place(text, start)) from None


def _cell(column: str, cell: str, place: Place, options: ReadOptions) -> Any:
    if column in ("value", "estimate", "probability"):
        if _THOUSANDS.fullmatch(cell) and _SEMICOLON.match(*place):
            raise fault(
                f"Among semicolons, {cell} could mean {cell.replace('.', '')} or a decimal. "
                "Drop the point, or add a zero.",
                place,
            )
        try:
            return one_value(cell, payoffs=bool(options.players) and column != "probability")
        except GameTreeError as error:
            raise fault(str(error), place) from None
    if column == "player" and not kind_named(cell):
        if not options.players:
            raise fault(f"The player {brief(cell)} must be max, min or chance.", place)
        return as_number(cell) if cell.isdecimal() else cell
    # pandas writes the parent 1 as 1.0, since the root's cell is empty.
    return cell.removesuffix(".0") if re.fullmatch(r"\d+\.0", cell) else cell


def _check_unused(heading: str, cell: str, columns: list[str | None], place: Place) -> None:
    """A column of notes is passed over. One that would change the value must not be."""
    if _BLANK.fullmatch(cell):
        return
    is_flag = _FLAG.fullmatch(cell) and not _NO_TURN.search(heading)
    may_be_kind = (is_flag or _TURN_CELL.fullmatch(cell)) and not {"kind", "player"} & {*columns}
    is_kind = may_be_kind or any(map(_TURN_HEADING.fullmatch, _words(heading)))
    is_chance = "probability" not in columns and 0 < (as_number(cell.replace(",", ".")) or 0) < 1
    if is_kind or is_chance:
        cure = "kind, with max, min or chance in it" if is_kind else "probability or value"
        raise fault(
            f"The column {brief(heading)} is not known, and holds {brief(cell)}. "
            f"Call it {cure}, or remove it.",
            place,
        )

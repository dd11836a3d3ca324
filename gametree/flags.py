"""The command line's arguments and flags. Each is declared once, under its Python keyword."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import typer

from gametree.tree.errors import GameTreeError, brief


class Flag(NamedTuple):
    declaration: Any  # as Typer takes it
    kind: Any = str
    read: Callable[[Any], Any] | None = None  # from what was typed to the keyword's value


def _argument(metavar: str, help: str, default: Any = ...) -> Flag:
    return Flag(typer.Argument(default, metavar=metavar, help=help))


def _flag(metavar: str, help: str, kind: Any = str, read: Any = None, names: str = "") -> Flag:
    return Flag(typer.Option(None, *names.split(), metavar=metavar, help=help), kind, read)


def _switch(name: str, help: str, default: bool = False) -> Flag:
    return Flag(typer.Option(default, name, help=help), bool)


def _output(help: str, default: Any = ...) -> Flag:
    return Flag(typer.Option(default, "-o", "--output", metavar="FILE", help=help))


def _read_list(text: str) -> list[str]:
    return re.findall(r"[^\s,;\[\]()]+", text)


def _read_integers(text: str) -> list[int]:
    """The whole numbers in a list. It is empty if the list holds anything else."""
    items = _read_list(text.replace("−", "-"))
    are_integers = all(re.fullmatch(r"-?\d{1,9}", item) for item in items)
    return [int(item) for item in items] if are_integers else []


def _read_branching(text: str) -> int | list[int]:
    if not (counts := _read_integers(text)):
        raise GameTreeError(f"--branching {brief(text)} must be like 3, or like 2,3.")
    return counts[0] if len(counts) == 1 else counts


def _read_steps(text: str) -> str | list[int]:
    steps = _read_integers(text)
    if not steps and re.search(r"\d", text):
        raise GameTreeError(f"--steps {brief(text)} must list each step, as in 2,3,4,-1.")
    return steps or text


def _read_titles(titles: list[str]) -> str | list[str]:
    return titles[0] if len(titles) == 1 else titles


def _read_notes(texts: list[str]) -> dict[str, str]:
    notes = {}
    for text in texts:
        node, sign, note = text.partition("=")
        if not sign:
            raise GameTreeError(f'--note {brief(text)} must name its node, as in "C=cut here".')
        notes[node.strip()] = note.strip()
    return notes


# Flags that several commands share.
TURNS = {
    "root": _flag("KIND", "max (default), min or chance at the top."),
    "levels": _flag("KINDS", "Each level's kind, repeating: max,chance,min.", read=_read_list),
}
READING = TURNS | {
    "branching": _flag("N[,N…]", "The shape of a flat list: 3, or 2,3.", read=_read_branching),
    "players": _flag("N", "Round brackets hold payoffs for N players.", int),
}
RULES = {
    "ties": _flag("RULE", "prune (default) cuts when α ≥ β; keep, when α > β."),
    "order": _flag("WHICH", "left (default), right, best, worst or estimate."),
}
SEARCHING = RULES | {
    "algorithm": _flag("NAME", "minimax, alphabeta, expectiminimax or maxn (default: what suits)."),
    "depth": _flag("N", "Stop N edges down, and use the estimates there.", int),
    "bounds": _flag("LOW,HIGH", "The range of the leaves, such as 0,10 or 0,inf.", read=_read_list),
}
NOTATION = {
    "labels": _flag("KIND", "bounds (default), window, interval or returned."),
    "shapes": _flag("KIND", "triangles (default), boxes or trapezoids."),
}
ASKING = {
    "ask": _flag("KIND", "Draw an exercise, such as pruned."),
    "node": _flag("NODE", "The node that --ask is about."),
    "when": _flag("WHEN", "For --ask window: entry or leaving."),
    "step": _flag("N", "For --ask next_step: after this step.", int),
    "goal": _flag("NAME", "For --ask construct: what to make."),
    "solution": _switch("--solution", "Draw the exercise worked."),
}
_SOURCE = _argument("SOURCE", "- for standard input, a file, an example, or a tree in quotes.")
_ASSIGNMENT = _argument("ASSIGNMENT", "The assignment file, such as hw3.toml.")
_PAPER = _flag("SIZE", "a4 (default) or letter.")
_CDN = _switch("--cdn", "Leave a site's runtime on its CDN, even if npm could copy it.")

# What each command takes.
FLAGS = {
    "solve": {
        "source": _SOURCE,
        "as_json": _switch("--json", "Print the result as JSON."),
        **SEARCHING,
        **READING,
    },
    "export": {
        "source": _SOURCE,
        "output": _output("Ends in .pptx, .pdf, .tex, .html, .svg, .png, .gif, .dot, .txt, .json."),
        "steps": _flag("WHICH", "coarse (default), fine, or fine steps: 0,4,-1.", read=_read_steps),
        **NOTATION,
        "view": _flag("KIND", "whole, or line for one line at a time."),
        "theme": _flag("NAME", "light (default), dark, print or a .toml."),
        "template": _flag("FILE", "Your own .pptx or .potx."),
        "title": _flag("TEXT", "Twice, to head two searches.", list[str], _read_titles),
        "caption": _switch("--caption/--no-caption", "Narrate each step.", default=True),
        "caption_text": _flag("TEXT", "Your own caption."),
        "highlight": _flag("NODES", "Ring these: B,L4.", list[str]),
        "notes": _flag("NODE=TEXT", "Once a note.", list[str], _read_notes, "--note --notes"),
        "code": _switch("--code", "Put the pseudocode beside the tree."),
        "blank": _switch("--blank", "Leave the nodes white and empty."),
        "width": _flag("PIXELS", "The width of the picture or slide.", int),
        "fold": _flag("N", "Fold away all that is more than N down.", int),
        "hide_unread": _switch("--hide-unread", "Show unread leaves as ?."),
        "transparent": _switch("--transparent", "Leave out the background."),
        "beside": _flag("NAME", "A second search, on the right."),
        "no_search": _switch("--no-search", "Draw the tree alone."),
        **ASKING,
        **SEARCHING,
        **READING,
    },
    "worksheet": {
        "source": _argument("SOURCE", "The tree of variant 1 (default: a random one).", None),
        "output": _output("The keys go in FILE-key.pdf.", "worksheet.pdf"),
        "variants": _flag("N", "One for each student (default: 1).", int, names="-n --variants"),
        "ask": _flag("LIST", "The questions, such as values,pruned,window.", read=_read_list),
        "title": _flag("TEXT", "The heading of each sheet."),
        "seed": _flag("SEED", "Another seed gives other trees (default: 0)."),
        "paper": _PAPER,
        **RULES,
        **NOTATION,
        **TURNS,
        "branching": _flag("N", "Children to a node (default: 2).", int),
        "depth": _flag("N", "The depth of the random tree.", int),
        "pruned": _flag("N", "How many of its leaves are pruned.", int),
        "code": _switch("--code/--no-code", "Print each tree's code on its sheet.", default=True),
    },
    "assign": {
        "assignment": _ASSIGNMENT,
        "output": _output("Ends in .ipynb, .pdf, .xml (Moodle) or .zip (Canvas); or is a folder."),
        "variants": _flag("N", "For paper or a quiz (default: 20).", int, names="-n --variants"),
        "paper": _PAPER,
        "cdn": _CDN,
    },
    "mark": {
        "assignment": _ASSIGNMENT,
        "submissions": _argument("SUBMISSIONS", "A folder, or Canvas's or Moodle's zip."),
        "output": _output("The report and the feedback go beside it.", "marks.csv"),
        "gradebook": _flag("FILE", "Canvas's gradebook or Moodle's grading worksheet, to fill in."),
        "column": _flag("HEADING", "The gradebook's column to fill."),
    },
    "site": {
        "folder": _argument("FOLDER", "Where the files go."),
        "tree": _flag("SOURCE", "One of your own trees. The site opens on the first.", list[str]),
        "exercise": _flag("ASK=SOURCE", "A question: pruned=a.txt, or window:C=a.txt.", list[str]),
        "title": _flag("TEXT", "The site's name (default: Game trees)."),
        **RULES,
        **NOTATION,
        "cdn": _CDN,
    },
}

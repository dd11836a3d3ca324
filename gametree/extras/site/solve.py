"""Solve: the stepper, on the tree and under the conventions that the address gives."""

from contextlib import suppress
from typing import Any

from gametree.draw.options import VIEWS, Look
from gametree.export.button import ExportingStepper
from gametree.extras.editor.forms import branchings
from gametree.extras.editor.model import Editor, algorithms_for, typed_tree
from gametree.extras.editor.unknown import variable_leaves
from gametree.extras.editor.widget import EditableStepper
from gametree.extras.mcts.search import mcts
from gametree.extras.site.address import LONGEST, Address, chosen, text_of, whole
from gametree.formats.decimals import normalize_decimal_comma
from gametree.formats.read import is_name
from gametree.formats.worksheet_code import is_code
from gametree.formats.write import to_outline
from gametree.rewording import reword
from gametree.search.algorithms import ALGORITHMS, USUAL, kind_of_tree
from gametree.search.rerun import as_trace
from gametree.stepper.channel import Reply, Request
from gametree.stepper.widget import Stepper
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.examples import EXAMPLES
from gametree.tree.game_tree import GameTree, has_payoffs
from gametree.tree.values import exact, plain

_READING = ("turns", "branching", "players")
# What the page calls the keywords that errors name.
_FIELDS = {
    **{"root": "Turns", "levels": "Turns", "branching": "Branching", "players": "Players"},
    **{"algorithm": "Search", "ties": "Cut when", "order": "Order", "bounds": "Leaves within"},
    **{"iterations": "Iterations", "c": "Exploration", "seed": "Seed"},
}
_ITERATIONS, _EXPLORATION = 20, "1.41"


class SolvePage:
    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        self._stepper: Stepper | None = None

    def on_open(self, address: Address) -> Reply:
        """Nothing changes unless the whole of the address is good."""
        try:
            self._open(address)
        except GameTreeError as error:
            typed = address | {"text": address.get("tree", "")[:LONGEST]}
            return {"error": reword(error, _FIELDS), "branchings": branchings(typed)}
        return None

    def _open(self, address: Address) -> None:
        menus, usual = self._data["menus"], self._data["conventions"]
        rules = {name: chosen(address, name, menus[name], usual[name]) for name in menus}
        typed = {name: address[name] for name in ("tree", *_READING) if address.get(name)}
        tree = _read(typed)
        view = chosen(address, "view", VIEWS) if address.get("view") else None
        fold = whole(address, "fold", 1, 1) if address.get("fold") else None
        look = Look(labels=rules["labels"], shapes=rules["shapes"], view=view, fold=fold)
        editor = Editor([as_trace(tree)[0]], look)
        for name in ("ties", "order"):
            editor.choose(name, rules[name])
        search = chosen(address, "search", [*ALGORITHMS, "mcts", "none"], _usual(tree))
        search = search if search in _searches(tree) else _usual(tree)
        note, sampling = "", dict[str, str]()
        if search == "mcts":
            stepper, sampling = _monte_carlo(tree, look, address)
        else:
            note = _search(editor, search, address)
            stepper = EditableStepper(editor, look, step=0)
        editor.start_here()
        if self._stepper:
            self._stepper.release()
        self._stepper, self._editor, self._sampling = stepper, editor, sampling
        self._note, self._typed = note, typed
        self._described: tuple[GameTree | None, dict[str, Any]] = None, {}

    def on_export(self, suffix: str, shown: dict[str, Any]) -> Reply:
        """The step on screen, or the tree."""
        assert self._stepper
        if suffix == ".txt":
            outline = to_outline(self._editor.now.panes[0].tree)
            return {"name": "tree.txt", "warnings": [], "buffers": [outline.encode()]}
        given = shown | {"suffix": suffix, "pane": 0}
        return self._stepper._answer(Request("export", given, lambda _: None))

    def state(self) -> dict[str, Any]:
        if not self._stepper:
            return {}
        now, look = self._editor.now, self._stepper._look
        tree, settings = now.panes[0].tree, now.panes[0].settings
        if self._described[0] is not tree:
            self._described = tree, self._describe(tree)
        about = self._described[1]
        address = about["typed"] | {"search": settings.algorithm or "none"} | self._sampling
        address |= {"ties": settings.ties, "order": settings.order}
        address |= {"labels": now.labels, "shapes": now.shapes}
        more = {"x": now.x, "view": look.view, "fold": look.fold}
        more["bounds"] = ", ".join(map(plain, settings.bounds)) if settings.bounds else None
        address |= {name: plain(value) for name, value in more.items() if value is not None}
        return about | {
            "widget": self._stepper.model_id,
            "address": address,
            "prunes": settings.prunes,
            "note": "" if settings.algorithm else self._note,
        }

    def _describe(self, tree: GameTree) -> dict[str, Any]:
        is_as_typed, text = tree is self._editor.first.panes[0].tree, self._typed["tree"]
        if text.strip().lower() in EXAMPLES:  # with no title, most fit on a line
            bare = tree.copy()
            bare.graph.clear()
            text = text_of(bare)
        elif not is_as_typed:
            text = text_of(tree)
        typed = self._typed if is_as_typed else {"tree": text}
        return {
            "typed": typed,
            "text": text,
            "searches": _searches(tree),
            "usual": _usual(tree),
            "branchings": branchings(typed | {"text": text}),
        }


def _read(typed: Address) -> GameTree:
    text = typed.get("tree", "")
    if len(text) > LONGEST:
        raise GameTreeError(
            f"This tree is past the limit of {LONGEST:,} characters that a link can hold. "
            "Use a smaller one."
        )
    name = text.strip()
    if not name:
        raise GameTreeError("There is no tree yet. Type one, such as [[3, 5], [2, 9]].")
    # Elsewhere a name may be a file's. Here no link can have a file read.
    if is_name(name) and not is_code(name) and name.lower() not in EXAMPLES:
        raise GameTreeError(
            f"{brief(name)} is not a tree, an example or a worksheet's code. "
            "Type a tree such as [[3, 5], [2, 9]], or pick an example."
        )
    return typed_tree(text, *(typed.get(field, "") for field in _READING))


def _usual(tree: GameTree) -> str:
    return USUAL[kind_of_tree(tree)]


def _searches(tree: GameTree) -> dict[str, str]:
    titles = {name: ALGORITHMS[name].title for name in algorithms_for(tree)}
    can_sample = not has_payoffs(tree) and not variable_leaves(tree) and len(tree) > 1
    return titles | ({"mcts": "Monte Carlo (MCTS)"} if can_sample else {}) | {"none": "None"}


def _search(editor: Editor, search: str, address: Address) -> str:
    """Returns why not, for a tree that cannot be searched and is still worth seeing."""
    if search == "none":
        return ""
    try:
        editor.choose("algorithm", search)
    except GameTreeError as error:
        return reword(error, _FIELDS)
    if address.get("bounds") and editor.now.panes[0].settings.bounds:
        editor.choose("bounds", address["bounds"])
    if address.get("x") and editor.now.x is not None:
        editor.set_x(address["x"])
    return ""


def _monte_carlo(tree: GameTree, look: Look, address: Address) -> tuple[Stepper, Address]:
    iterations, seed = whole(address, "iterations", _ITERATIONS, 1), whole(address, "seed", 0)
    c = address.get("c", "").strip() or _EXPLORATION
    weight: Any = c  # if it is no number, mcts says so
    with suppress(GameTreeError, OverflowError):
        weight = float(exact(normalize_decimal_comma(c)))
    trace = mcts(tree, iterations=iterations, c=weight, seed=seed).trace
    fields = {"search": "mcts", "iterations": str(iterations), "c": c, "seed": str(seed)}
    return ExportingStepper(
        [trace], Look(shapes=look.shapes, view=look.view, fold=look.fold)
    ), fields

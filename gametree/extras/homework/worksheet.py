"""`gt.worksheet`: homework on paper, with a different tree for each student."""

import os
import warnings
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from gametree.exercises.generate import checked_seed
from gametree.exercises.generate.variants import ON_CUTS, Variants, usual_node
from gametree.exercises.questions import exercise
from gametree.extras.homework.sheets import (
    Item,
    Sheet,
    check_variants,
    checked_title,
    page_for,
    paths_of,
    sheet_files,
)
from gametree.files import write_whole
from gametree.formats.worksheet_code import to_code
from gametree.progress_bar import with_bar
from gametree.search.settings import DIRECTIONS
from gametree.tree.errors import GameTreeError, check_choice, check_count
from gametree.tree.game_tree import GameTree, first_chance, snapshot

ON_PAPER = ("value", "values", "best_move", "pruned", "order", "window", "bound", "reorder")


def worksheet(
    path: str | os.PathLike[str],
    like: GameTree | Variants | None = None,
    *,
    variants: int = 1,
    ask: str | Sequence[str] | None = None,
    title: str = "Game trees",
    seed: int | str = 0,
    paper: str = "a4",
    ties: str = "prune",
    order: str = "left",
    labels: str = "bounds",
    shapes: str = "triangles",
    code: bool = True,
) -> tuple[Path, Path]:
    """Write a PDF of sheets, and beside it their keys as a PDF and a CSV. Returns the two PDFs.

    Variant 1 has the tree `like`, or else a random one of 16 leaves. Every other variant has its
    shape and names and takes as much work, with other numbers and other answers. A sheet bears a
    code that `gt.load` opens, unless `code` is false. `ask` lists the questions: "value",
    "values", "best_move", "pruned", "order", "window", "bound" or "reorder". `paper` is "a4" or
    "letter".

    >>> import gametree as gt, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     sheets, key = gt.worksheet(pathlib.Path(folder, "week3.pdf"), variants=2)
    >>> key.name
    'week3-key.pdf'
    """
    paths, title, seed = paths_of(path), checked_title(title), checked_seed(seed)
    check_variants(variants)
    check_choice("order", order, DIRECTIONS)
    if like is None:
        like = random_variants(seed=seed, ties=ties, order=order)
    source = like if isinstance(like, Variants) else Variants(snapshot(like), seed, ties, order)
    asks = _asks(ask, source.model)

    def items(tree: GameTree) -> list[Item]:
        questions = (
            exercise(
                tree,
                each,
                node=usual_node(tree, each, order),
                ties=ties,
                order=order,
                labels=labels,
                shapes=shapes,
                save=False,
            )
            for each in asks
        )
        return [Item(str(number), question) for number, question in enumerate(questions, 1)]

    page = page_for([items(source.first)[0].exercise], paper)
    # All are found before any is drawn, so that too few is an error at once.
    found = islice(source, variants)
    trees = [next(found) for _ in with_bar(range(variants), "Choosing", "trees")]
    sheets = (
        Sheet(title, number, [items(tree)], page, to_code(tree), bool(code))
        for number, tree in enumerate(with_bar(trees, "Drawing", "variants"), 1)
    )
    for file, content in sheet_files(paths, sheets).items():
        write_whole(file, content)
    if said := source.shortfalls(trees, any(each in ON_CUTS for each in asks)):
        warnings.warn(said, stacklevel=2)
    return paths[0], paths[1]


def random_variants(
    branching: int = 2, levels: Sequence[str] = ("max", "min"), **options: Any
) -> Variants:
    """Unless a depth is given, the tree is as deep as suits a sheet."""
    check_count("branching", branching, 2)
    options.setdefault("depth", 4 if branching == 2 and "chance" not in levels else 3)
    return Variants.at_random(branching=branching, levels=levels, **options)


def _asks(ask: str | Sequence[str] | None, model: GameTree) -> list[str]:
    has_chance = first_chance(model) is not None
    if ask is None:
        moves = ["best_move"] * (model.nodes[model.root]["kind"] != "chance")
        return ["values", *moves, *([] if has_chance else ["pruned", "order"])]
    asks = list(ask) if isinstance(ask, list | tuple) and ask else [ask]
    for each in asks:
        check_choice("ask", each, ON_PAPER)
        if has_chance and each not in ("value", "values", "best_move"):
            raise GameTreeError(
                f"ask={each!r} is about alpha-beta, but this tree has chance nodes. "
                "Ask for 'value', 'values' or 'best_move'."
            )
    return list(dict.fromkeys(map(str, asks)))

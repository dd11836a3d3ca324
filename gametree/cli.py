"""The `gametree` command. Each subcommand imports what it needs, so that `--help` is quick."""

import glob
import io
import json
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gametree.outputs import Written, protect_inputs
from gametree.rewording import reword
from gametree.tree.errors import GameTreeError, brief, check_choice
from gametree.tree.limits import MAX_BYTES

if TYPE_CHECKING:
    from gametree.tree.game_tree import GameTree

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # trees are written with square brackets, which Rich reads as markup
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def _about() -> None:
    """Adversarial search, taught with pictures that move."""


def main() -> None:
    """Run the command line. Bad input exits with 2 and no traceback."""
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows defaults to a code page without α, β or ≤.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="gametree", windows_expand_args=False)  # [1,2] and ? are no file patterns
    except GameTreeError as error:
        typer.echo(f"Error: {_with_flags(error)}", err=True)
        sys.exit(2)


def _with_flags(message: object) -> str:
    """A message with the flags of the running subcommand in place of Python's keywords."""
    commands = getattr(typer.main.get_command(app), "commands", {})
    options = (option for option in next(commands[a] for a in sys.argv if a in commands).params)
    return reword(
        message, {o.name: flag for o in options for flag in o.opts if flag.startswith("--")}
    )


@app.command(context_settings={"ignore_unknown_options": True})
def lab(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FOLDER",
            help="Where the course goes (default: gametree-course). Options, such as "
            "--port=8890 or --no-browser, are passed on to JupyterLab.",
        ),
    ] = None,
) -> None:
    """Copy the course to a folder and open it in JupyterLab.

    A notebook that you have changed is never overwritten.
    """
    from gametree.course import copy_course, open_course, split_arguments

    folder, options = split_arguments(arguments or [])
    for line in copy_course(folder):
        typer.echo(line)
    open_course(folder, options)


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


Source = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE",
        help="- for standard input, a file, an example such as 3-12-8, or a tree in quotes.",
    ),
]
Algorithm = Annotated[
    str | None,
    _option("NAME", "minimax, alphabeta, expectiminimax or maxn (default: what suits the tree)."),
]
Ties = Annotated[str | None, _option("RULE", "prune (default) cuts when α ≥ β; keep, when α > β.")]
Order = Annotated[str | None, _option("WHICH", "left (default), right, best or worst child first.")]
Depth = Annotated[int | None, _option("N", "Stop N edges down, and use the estimates there.")]
Bounds = Annotated[str | None, _option("LOW,HIGH", "The range of the leaves, to cut under chance.")]
Root = Annotated[str | None, _option("KIND", "max (default), min or chance at the top.")]
Levels = Annotated[str | None, _option("KINDS", "Each level's kind, repeating: max,chance,min.")]
Branching = Annotated[str | None, _option("N[,N…]", "The shape of a flat list: 3, or 2,3.")]
Players = Annotated[int | None, _option("N", "Round brackets hold payoffs for N players.")]
Shapes = Annotated[str | None, _option("KIND", "triangles (default), boxes or trapezoids.")]
# A flat list may start with a minus sign, and is no option for that.
_TAKES_A_TREE = {"ignore_unknown_options": True}


@app.command(context_settings=_TAKES_A_TREE)
def solve(
    source: Source,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    algorithm: Algorithm = None,
    ties: Ties = None,
    order: Order = None,
    depth: Depth = None,
    bounds: Bounds = None,
    root: Root = None,
    levels: Levels = None,
    branching: Branching = None,
    players: Players = None,
) -> None:
    """Search a tree, and print it with its value, its best move and what was pruned."""
    from gametree.export.terminal import to_text
    from gametree.formats.write import json_value
    from gametree.search.recorder import run
    from gametree.search.rerun import settings_for

    tree = _tree(source, root, levels, branching, players)
    rules = _given(ties=ties, order=order, depth=depth, bounds=_items(bounds))
    trace = run(tree, settings_for(tree, algorithm, **rules))
    if not as_json:
        typer.echo(to_text(trace))
        return
    result = {key: getattr(trace, key) for key in ("value", "best_move", "evaluated", "pruned")}
    typer.echo(json.dumps(result | {"value": json_value(trace.value)}))


def _switch(name: str, text: str) -> Any:
    return typer.Option(name, help=text)


@app.command(context_settings=_TAKES_A_TREE)
def export(
    source: Source,
    output: Annotated[
        str,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Ends in .pptx, .pdf, .tex, .html, .svg, .png, .gif, .dot, .txt or .json.",
        ),
    ],
    steps: Annotated[
        str | None, _option("WHICH", "coarse (default), fine, or fine steps by number: 0,4,-1.")
    ] = None,
    labels: Annotated[str | None, _option("KIND", "bounds, window, interval or returned.")] = None,
    shapes: Shapes = None,
    view: Annotated[str | None, _option("KIND", "whole, or line for one line at a time.")] = None,
    theme: Annotated[
        str | None, _option("NAME", "light (default), dark, print or a .toml.")
    ] = None,
    template: Annotated[str | None, _option("FILE", "Your own .pptx or .potx.")] = None,
    title: Annotated[list[str] | None, _option("TEXT", "Twice, to head two searches.")] = None,
    caption_text: Annotated[str | None, _option("TEXT", "Your own caption.")] = None,
    highlight: Annotated[list[str] | None, _option("NODES", "Ring these: B,L4.")] = None,
    notes: Annotated[
        list[str] | None,
        typer.Option("--note", "--notes", metavar="NODE=TEXT", help="Once for each note."),
    ] = None,
    code: Annotated[bool, _switch("--code", "Put the pseudocode beside the tree.")] = False,
    blank: Annotated[bool, _switch("--blank", "Leave the nodes white and empty.")] = False,
    beside: Annotated[str | None, _option("NAME", "A second search, on the right.")] = None,
    ask: Annotated[str | None, _option("KIND", "Draw an exercise, such as pruned.")] = None,
    node: Annotated[str | None, _option("NODE", "The node that --ask is about.")] = None,
    when: Annotated[str | None, _option("WHEN", "For --ask window: entry or leaving.")] = None,
    step: Annotated[int | None, _option("N", "For --ask next_step: after this step.")] = None,
    goal: Annotated[str | None, _option("NAME", "For --ask construct: what to make.")] = None,
    solution: Annotated[bool, _switch("--solution", "Draw the exercise worked.")] = False,
    width: Annotated[int | None, _option("PIXELS", "The width of the picture or slide.")] = None,
    fold: Annotated[int | None, _option("N", "Fold away all that is more than N down.")] = None,
    hide_unread: Annotated[bool, _switch("--hide-unread", "Show unread leaves as ?.")] = False,
    caption: Annotated[bool, _switch("--caption/--no-caption", "Narrate each step.")] = True,
    transparent: Annotated[bool, _switch("--transparent", "Leave out the background.")] = False,
    no_search: Annotated[bool, _switch("--no-search", "Draw the tree alone.")] = False,
    algorithm: Algorithm = None,
    ties: Ties = None,
    order: Order = None,
    depth: Depth = None,
    bounds: Bounds = None,
    root: Root = None,
    levels: Levels = None,
    branching: Branching = None,
    players: Players = None,
) -> None:
    """Search a tree, and write the search as slides, images or a web page."""
    from gametree.exercises.questions import exercise
    from gametree.export.save import TREE_FILES, save
    from gametree.search.algorithms import ALGORITHMS
    from gametree.search.recorder import run
    from gametree.search.rerun import settings_for

    path = _path(output)
    numbered = glob.glob(f"{glob.escape(str(path.parent / path.stem))}-[0-9]*{path.suffix}")  # noqa: PTH207
    protect_inputs([_path(source)], [path, *numbered])
    tree = _tree(source, root, levels, branching, players)
    rules = _given(algorithm=algorithm, ties=ties, order=order, depth=depth, bounds=_items(bounds))
    if no_search and rules:
        raise GameTreeError(f"--{next(iter(rules))} needs a search. Drop it, or drop --no-search.")
    asking = _given(node=node, when=when, step=step, goal=goal, solution=solution or None)
    if asking and ask is None:
        raise GameTreeError(f"--{next(iter(asking))} is for an exercise. Add --ask, or drop it.")
    if beside is not None and (ask is not None or no_search):
        raise GameTreeError("--beside compares two searches. Drop it, or --ask and --no-search.")
    if caption_text is not None and not caption:
        raise GameTreeError("--caption-text and --no-caption disagree. Drop one.")
    look = _given(steps=_steps(steps), labels=labels, shapes=shapes, theme=theme, width=width)
    look |= _given(fold=fold, hide_unread=hide_unread, transparent=transparent, view=view)
    look |= _given(code=code, blank=blank, template=template, solution=solution)
    look["caption"] = caption if caption_text is None else caption_text
    look["title"] = title[0] if title and len(title) == 1 else title or None
    look["highlight"] = [name for names in highlight or () for name in _nodes(names, tree)]
    look["notes"] = dict(map(_note, notes or ()))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        shown: Any = tree
        if ask is not None:
            asking.pop("solution", None)
            posed = asking | rules | _given(labels=look.pop("labels", None))
            shown = exercise(tree, ask, save=False, **posed)
        elif not (no_search or output.lower().endswith(tuple(TREE_FILES))):
            shown = run(tree, settings_for(tree, **rules))
        if beside is not None:
            check_choice("beside", beside, ALGORITHMS)
            shown = [shown, run(tree, settings_for(tree, **rules | {"algorithm": beside}))]
        paths = save(shown, output, **look)
    for warning in caught:
        if warning.category is UserWarning:  # not one library's complaint about another
            typer.echo(f"Warning: {_with_flags(warning.message)}", err=True)
    typer.echo(f"Wrote {f'{paths[0]} to {paths[-1]}' if isinstance(paths, list) else paths}")


def _nodes(names: str, tree: "GameTree") -> list[str]:
    """A node's own name may hold a comma."""
    return [names] if names in tree else [name.strip() for name in names.split(",") if name.strip()]


def _note(given: str) -> tuple[str, str]:
    node, sign, text = given.partition("=")
    if not sign:
        raise GameTreeError(f'--note {brief(given)} must name its node, as in "C=cut here".')
    return node.strip(), text.strip()


def _steps(text: str | None) -> str | list[int] | None:
    items = _items(text and text.replace("−", "-"))
    if items and all(map(re.compile(r"-?\d{1,9}").fullmatch, items)):
        return [int(item) for item in items]
    if text and re.search(r"\d", text):
        raise GameTreeError(f"--steps {brief(text)} must list each step, as in 2,3,4,-1.")
    return text


@app.command(context_settings=_TAKES_A_TREE)
def worksheet(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[SOURCE]",
            help="The tree of variant 1, given as for solve (default: a random one).",
        ),
    ] = None,
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="FILE", help="The keys go in FILE-key.pdf.")
    ] = "worksheet.pdf",
    variants: Annotated[
        int, typer.Option("-n", "--variants", metavar="N", help="One for each student.")
    ] = 1,
    ask: Annotated[
        str | None,
        _option("LIST", "Of value,values,best_move,pruned,order,window,bound,reorder."),
    ] = None,
    title: Annotated[str | None, _option("TEXT", "The heading of each sheet.")] = None,
    seed: Annotated[str, _option("SEED", "Another seed gives other trees (default: 0).")] = "0",
    paper: Annotated[str | None, _option("SIZE", "a4 (default) or letter.")] = None,
    ties: Ties = None,
    order: Annotated[str | None, _option("WHICH", "left (default) or right child first.")] = None,
    labels: Annotated[str | None, _option("KIND", "bounds, window, interval or returned.")] = None,
    shapes: Shapes = None,
    root: Root = None,
    levels: Levels = None,
    branching: Annotated[int | None, _option("N", "Children to a node (default: 2).")] = None,
    depth: Annotated[int | None, _option("N", "The depth of the random tree.")] = None,
    pruned: Annotated[int | None, _option("N", "How many of its leaves are pruned.")] = None,
    code: Annotated[
        bool, _switch("--code/--no-code", "Print each tree's code on its sheet.")
    ] = True,
) -> None:
    """Make a PDF of equally hard sheets, and their keys as a PDF and a CSV."""
    from gametree.extras.homework.sheets import paths_of
    from gametree.extras.homework.worksheet import random_variants
    from gametree.extras.homework.worksheet import worksheet as write

    protect_inputs([_path(source)] if source else [], map(_path, paths_of(output)))
    rules = _given(seed=seed, ties=ties, order=order)
    if source is None:
        kinds = _items(levels) or (root and [root, "min" if root == "max" else "max"]) or None
        like: Any = random_variants(
            **_given(branching=branching, depth=depth, levels=kinds, pruned=pruned), **rules
        )
    elif depth is None and pruned is None:
        like = _tree(source, root, levels, None if branching is None else str(branching), None)
    else:
        raise GameTreeError("--depth and --pruned shape a random tree. Drop them, or drop SOURCE.")
    options = _given(ask=_items(ask), title=title, paper=paper, labels=labels, shapes=shapes)
    with _warnings_shown():
        write(output, like, variants=variants, code=code, **rules, **options)
    for path in paths_of(output):
        typer.echo(f"Wrote {path}")


AssignmentFile = Annotated[
    str, typer.Argument(metavar="ASSIGNMENT", help="The assignment file, such as hw3.toml.")
]


def _output(text: str) -> Any:
    return typer.Option("-o", "--output", metavar="FILE", help=text)


@app.command()
def assign(
    assignment: AssignmentFile,
    output: Annotated[
        str, _output("Ends in .ipynb, .pdf, .xml (Moodle) or .zip (Canvas); or a site's folder.")
    ],
    variants: Annotated[
        int | None,
        typer.Option(
            "-n", "--variants", metavar="N", help="For paper or a platform (default: 20)."
        ),
    ] = None,
    paper: Annotated[str, _option("SIZE", "a4 (default) or letter.")] = "a4",
    cdn: Annotated[bool, _switch("--cdn", "Leave a site's runtime on its CDN.")] = False,
) -> None:
    """Set an assignment as a notebook, a web site, paper with keys, or a Moodle or Canvas quiz."""
    from gametree.extras.homework.assign import assign as write
    from gametree.extras.homework.assign import for_students, is_folder, read_seeded

    if is_folder(output):
        from gametree.extras.site.pages import assignment_page

        with _warnings_shown():
            read = for_students(read_seeded(_path(assignment)), variants)
        _write_site(output, [assignment_page(read)], read.title, cdn, read.files)
        return
    with _warnings_shown():
        written = write(_path(assignment), _path(output), variants, paper)
    _report(written)


@app.command()
def mark(
    assignment: AssignmentFile,
    submissions: Annotated[
        str, typer.Argument(metavar="SUBMISSIONS", help="A folder, or Canvas's or Moodle's zip.")
    ],
    output: Annotated[str, _output("The report and the feedback go beside it.")] = "marks.csv",
    gradebook: Annotated[
        str | None, _option("FILE", "Canvas's gradebook or Moodle's grading worksheet, to fill in.")
    ] = None,
    column: Annotated[str | None, _option("HEADING", "The gradebook's column to fill.")] = None,
) -> None:
    """Mark hand-ins, and write the marks, a report on the class and each student's feedback."""
    from gametree.extras.homework.mark import mark as write

    export = None if gradebook is None else _path(gradebook)
    marks, written = write(_path(assignment), _path(submissions), _path(output), export, column)
    for line in marks.summary():
        typer.echo(line)
    _report(written)


def _path(given: str | Path) -> Path:
    return Path(os.path.expanduser(given))  # noqa: PTH111 (never raises)


def _report(written: Written) -> None:
    for path in written.paths:
        typer.echo(f"Wrote {path}")
    if written.kept:
        names = ", ".join(path.name for path in written.changed)
        typer.echo(f"These have changed, and no longer hold any edits of yours: {names}")
        typer.echo(f"The files that were there before are kept in {written.kept}")


@contextmanager
def _warnings_shown() -> Iterator[None]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    for warning in caught:
        if warning.category is UserWarning:  # not one library's complaint about another
            typer.echo(f"Warning: {_with_flags(warning.message)}", err=True)


@app.command()
def site(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="Where the files go.")],
    tree: Annotated[
        list[str] | None, _option("SOURCE", "One of your own trees. The site opens on the first.")
    ] = None,
    exercise: Annotated[
        list[str] | None,
        _option("ASK=SOURCE", "One of your own questions: pruned=exam.txt, window:C=exam.txt."),
    ] = None,
    title: Annotated[str, _option("TEXT", "The site's name.")] = "Game trees",
    ties: Ties = None,
    order: Order = None,
    labels: Annotated[str | None, _option("KIND", "bounds, window, interval or returned.")] = None,
    shapes: Annotated[str | None, _option("KIND", "triangles, trapezoids or boxes.")] = None,
    cdn: Annotated[bool, _switch("--cdn", "Leave the runtime on its CDN, even with npm.")] = False,
) -> None:
    """Write a web site on which to solve, practise and play, with nothing installed.

    --tree and --exercise can each be given many times.
    """
    from gametree.extras.site.pages import usual_pages

    inputs: list[Path] = []

    def named(source: str, unnamed: str) -> "tuple[str, GameTree]":
        inputs.append(_path(source))
        name = Path(source).stem if os.path.isfile(source) else unnamed  # noqa: PTH113 (never raises)
        return name, _tree(source, None, None, None, None)

    questions = []
    for number, given in enumerate(exercise or [], 1):
        if not (parts := re.fullmatch(r"(\w+(?::[^=]+)?)=(.+)", given, re.DOTALL)):
            raise GameTreeError(f"--exercise {brief(given)} must be like pruned=exam.txt.")
        questions.append((parts[1], *named(parts[2], f"question {number}")))
    trees = [named(source, f"Tree {number}") for number, source in enumerate(tree or [], 1)]
    rules = _given(ties=ties, order=order, labels=labels, shapes=shapes)
    _write_site(folder, usual_pages(trees, questions, rules), title, cdn, inputs)


def _write_site(folder: str, pages: list[Any], title: str, cdn: bool, inputs: list[Path]) -> None:
    from gametree.extras.site.build import write_site
    from gametree.extras.site.runtime import CDN, has_npm

    copies = has_npm() and not cdn
    _report(write_site(folder, pages, title=title, copies_runtime=copies, inputs=inputs))
    if copies:
        typer.echo("The runtime is copied in, so the site asks nothing of any other host.")
    else:
        cure = "" if cdn else " npm was not found: with it, the runtime is copied in."
        typer.echo(f"The site loads its runtime from {CDN}, and starts more slowly.{cure}")
    typer.echo(f'Put it on a web host, or try it: python -m http.server -d "{_path(folder)}"')


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _tree(
    source: str, root: str | None, levels: str | None, branching: str | None, players: int | None
) -> "GameTree":
    """The tree that SOURCE stands for: standard input, a file, an example, or else itself."""
    from gametree.formats.read import is_name
    from gametree.tree.build import build, load

    counts = _items(branching) or []
    if branching is not None and not (
        counts and all(map(re.compile(r"\d{1,9}").fullmatch, counts))
    ):
        raise GameTreeError(f"--branching {brief(branching)} must be like 3, or like 2,3.")
    shape = int(counts[0]) if len(counts) == 1 else list(map(int, counts)) or None
    options: dict[str, Any] = {"root": root, "levels": _items(levels), "players": players}
    if source == "-":
        return build(sys.stdin.buffer.read(MAX_BYTES + 1), branching=shape, **options)
    return (load if is_name(source) else build)(source, branching=shape, **options)


def _items(listed: str | None) -> list[str] | None:
    return None if listed is None else re.findall(r"[^\s,;\[\]()]+", listed)

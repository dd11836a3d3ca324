"""What the browser's player needs: its code, its styles, and a scene as JSON."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from gametree.draw.build_scene import fold_note
from gametree.draw.frames import chosen_frames
from gametree.draw.options import Look
from gametree.draw.scene import Frame, Scene, Shape
from gametree.draw.text import FONT_STACK
from gametree.draw.themes import DARK_PAGE, DASHES, PALETTES, STYLES, theme_of
from gametree.errors import GameTreeError
from gametree.search.mcts_trace import MonteCarloTrace
from gametree.search.trace import Trace
from gametree.trees.tree import name_of
from gametree.values import pretty
from gametree.wording import printable

_HERE = Path(__file__).parent
_SCRIPTS = ("picture", "host", "toolbar", "viewport", "overview", "pane", "player")


@cache
def script(*more: Path) -> str:
    """The player, then further files that use it. With no build step, they are just joined."""
    files = [*(_HERE / f"{name}.js" for name in _SCRIPTS), *more]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


@cache
def stylesheet(*more: Path) -> str:
    """The themes as variables on `.gt`, a class for each role, the player's rules, and more."""

    def colours(theme: str) -> str:
        pairs = "".join(f"--gt-{name}:{colour};" for name, colour in PALETTES[theme].items())
        return f"{{{pairs}color-scheme:{'dark' if theme == 'dark' else 'light'}}}"

    rules = [
        f".gt{colours('light')}",
        f".gt svg{{font-family:{FONT_STACK};stroke-linejoin:round}}",
        f'.gt[data-theme="print"]{colours("print")}',
        f'.gt[data-theme="dark"],{DARK_PAGE} .gt:not([data-theme]){colours("dark")}',
    ]
    for role, style in STYLES.items():
        paint = f"fill:{f'var(--gt-{style.fill})' if style.fill else 'none'}"
        if style.stroke:
            paint += f";stroke:var(--gt-{style.stroke});stroke-width:{style.width}px;"
            dashes = f"stroke-dasharray:{DASHES[0]} {DASHES[1]}"
            paint += dashes if style.dashed else "stroke-linecap:round"
        rules.append(f'.gt [data-role="{role}"]{{{paint}}}')
    files = [_HERE / "player.css", *more]
    return "\n".join(rules + [file.read_text(encoding="utf-8") for file in files])


def packed(shapes: Sequence[Shape]) -> list[list[Any]]:
    """Shapes as short lists, in the order that picture.js unpacks them."""
    return [
        [
            shape.kind,
            shape.role,
            [round(number) for point in shape.points for number in point],
            shape.node,
            shape.spans and [step for span in shape.spans for step in span],
            shape.if_hidden,
            round(shape.size),
            *((shape.text, shape.bold, shape.anchor) if shape.kind == "text" else ()),
        ]
        for shape in shapes
    ]


def player_data(traces: Sequence[Trace], scenes: Sequence[Scene], look: Look) -> dict[str, Any]:
    """All that the player shows. Stepping needs nothing more."""
    grains: dict[str, str | Sequence[int]] = {"coarse": "coarse", "fine": "fine"}
    if not isinstance(look.steps, str):
        grains["chosen"] = look.steps
    frames = [{name: chosen_frames(s, steps) for name, steps in grains.items()} for s in scenes]
    titles = look.title if isinstance(look.title, tuple) else (None,) * len(traces)
    if len(titles) != len(traces):
        raise GameTreeError("title= has two titles, and there is one search. Give it one.")
    return {
        "title": look.title if isinstance(look.title, str) else "",
        "panes": [_pane(*pane, look) for pane in zip(traces, scenes, frames, titles, strict=True)],
        "stops": {name: stops_of(traces, [own[name] for own in frames]) for name in grains},
        "view": _view(traces, scenes, look),
        "caption": look.caption_for("") or bool(look.caption_for("narration")),
        "theme": look.theme and theme_of(look.theme).base,
        "colours": dict(theme_of(look.theme).colours),
        "width": look.width,
    }


def _view(traces: Sequence[Trace], scenes: Sequence[Scene], look: Look) -> str | None:
    """Which view this is, if there is another to switch to."""
    if any(scene.view == "line" for scene in scenes):
        return "line"
    return "whole" if all(trace.is_searched for trace in traces) and not look.blank else None


def stops_of(traces: Sequence[Trace], frames: Sequence[Sequence[Frame]]) -> list[list[int]]:
    """At each stop, which frame each pane shows.

    Two searches that go the same way over the same nodes keep to the same leaf, so that one
    waits while the other reads what it has cut. Any others just step together.
    """
    if len(traces) == 1:
        return [[index] for index in range(len(frames[0]))]
    ways = {(t.settings.order, t.settings.by_level, tuple(t.frontier)) for t in traces}
    blocks = [(0, len(frames[0]), 0, len(frames[1]))]
    if len(ways) == 1:
        left, right = (
            [(frame.focus, frame.is_cut) for frame in own[:-1]] + [("", False)] for own in frames
        )
        blocks = [code[1:] for code in SequenceMatcher(None, left, right, False).get_opcodes()]
    stops = [[0, 0]]
    for a, a_end, b, b_end in blocks:
        for pair in zip_longest(range(a, a_end), range(b, b_end)):
            stops.append(
                [was if now is None else now for now, was in zip(pair, stops[-1], strict=True)]
            )
    return stops[1:]


def _pane(
    trace: Trace, scene: Scene, frames: dict[str, list[Frame]], own_title: str | None, look: Look
) -> dict[str, Any]:
    title = scene.title or printable(trace.tree.graph.get("title", ""))
    if look.labels == "returned" and trace.is_searched:
        title += " (v= is the code's number, perhaps only a bound)"
    leaves = 0 if trace._work else len(trace.frontier)  # with 0, the player shows no count
    return {
        "size": [round(scene.width), round(scene.height)],
        "shapes": packed(scene.shapes),
        "boxes": [[node, *map(round, box)] for node, box in scene.boxes.items()],
        "parents": list(scene.parents.items()),
        "chosen": _chosen(scene),
        "calls": [] if look.blank else _calls(trace, scene),
        "frames": {name: [list(frame) for frame in own] for name, own in frames.items()},
        "code": trace.pseudocode.lines,
        "leaves": leaves if trace.is_searched and not look.blank else None,
        "iterations": trace.events[-1].iteration if isinstance(trace, MonteCarloTrace) else None,
        "title": title if own_title is None else own_title,
        "note": fold_note(scene),
        "description": scene.description,
        **_panel(scene),
    }


def _panel(scene: Scene) -> dict[str, Any]:
    if not scene.panel:
        return {}
    size, box, shapes = scene.panel
    # A question's scene ends early, and what comes later would give its answer away.
    so_far = [shape for shape in shapes if shape.spans and shape.spans[0][0] <= scene.fine[-1].step]
    return {"panel": [[*map(round, size)], [*map(round, box)], packed(so_far)]}


def _chosen(scene: Scene) -> str | None:
    """The child of the root that the best line goes to."""
    best = (shape.node for shape in scene.shapes if shape.role == "best")
    root = next(iter(scene.boxes), None)
    return next((node for node in best if node and scene.parents.get(node) == root), None)


def _calls(trace: Trace, scene: Scene) -> list[tuple[str, str]]:
    """How the call for each node reads on the stack."""
    calls = []
    for event in trace.events:
        if event.kind in ("enter", "read") and event.node in scene.boxes:
            window = [pretty(event.window.alpha), pretty(event.window.beta)] if event.window else []
            name = printable(name_of(trace.tree, event.node))
            calls.append((event.node, f"value({', '.join([name, *window])})"))
    return calls

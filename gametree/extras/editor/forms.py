"""What the editor's fields and menus hold, as JSON for the browser."""

from typing import Any

from gametree.draw.folding import MOST_NODES
from gametree.draw.scene import Scene
from gametree.draw.svg import FOLLOWING, to_svg
from gametree.extras.editor.model import EditedTree, algorithms_for
from gametree.extras.editor.x_curves import bends, curves_picture, x_stops
from gametree.formats.read import bottom_row_shapes
from gametree.formats.write import to_outline
from gametree.search.algorithms import ALGORITHMS
from gametree.search.settings import ORDERS, TIES
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import has_payoffs, name_of, value_or_estimate
from gametree.tree.values import Number, plain, pretty, pretty_chances
from gametree.tree.wording import printable


def pane_form(pane: EditedTree, scene: Scene) -> dict[str, Any]:
    tree, settings = pane.tree, pane.settings
    frontier, fields = set(pane.trace.frontier), []
    for node in scene.boxes:
        data = tree.nodes[node]
        if data["kind"] == "chance":
            edges = tree.succ[node]
            chances = pretty_chances([edge["probability"] for edge in edges.values()])
            pairs = zip(edges, chances, strict=True)
            fields += [("probability", *pair) for pair in pairs if pair[0] in scene.boxes]
        if node in frontier:
            fields.append(("value", node, plain(value_or_estimate(tree, node, "?"))))
    bounds = settings.prunes and settings.bounds
    offered = filter(None, [*algorithms_for(tree, settings.depth), settings.algorithm])
    titles = {name: ALGORITHMS[name].title.lower() for name in offered}
    return {
        "fields": sorted(fields, key=lambda field: field[0] != "value"),
        "names": [(node, printable(name_of(tree, node))) for node in scene.boxes],
        "menus": {"algorithm": {"": "none"} | titles, "ties": TIES, "order": ORDERS},
        "algorithm": settings.algorithm,
        "ties": settings.ties if settings.prunes else None,
        "order": settings.order if settings.algorithm else None,
        "bounds": ", ".join(map(plain, bounds)) if bounds else None,
        "hasSides": not has_payoffs(tree),
        "typed": pane.typed or None,
        "branchings": branchings(pane.typed),
        "outline": _outline(pane),
    }


def branchings(typed: dict[str, str]) -> list[str]:
    """What the branching field could hold, if a flat list was meant as a tree's bottom row."""
    if not typed or typed.get("branching", "").strip():
        return []
    shapes = bottom_row_shapes(typed["text"])[:4]
    return [" ".join(map(str, s)) if isinstance(s, list) else str(s) for s in shapes]


def _outline(pane: EditedTree) -> str | None:
    """None for a tree that nobody would edit as text. The line with the version is left out."""
    if len(pane.tree) > MOST_NODES:
        return None
    return to_outline(pane.tree).partition("\n")[2].lstrip("\n")


def slider_form(pane: EditedTree, x: Number) -> dict[str, Any]:
    """The slider's stops, and the plot above it. A tree with unknown leaves has no plot."""
    tree, depth = pane.tree, pane.settings.depth
    bounds = pane.trace.settings.bounds
    try:
        turns, has_plot = bends(tree, depth), True
    except GameTreeError:
        turns, has_plot = [], False
    stops = x_stops(tree, bounds or [x, *turns])
    if bounds:
        stops = sorted({*bounds, *(stop for stop in stops if bounds.low < stop < bounds.high)})
    form: dict[str, Any] = {"stops": [(float(stop), pretty(stop)) for stop in stops]}
    if has_plot and len(stops) > 1:
        form |= _plot(pane, stops[0], stops[-1])
    return form


def _plot(pane: EditedTree, low: Number, high: Number) -> dict[str, Any]:
    picture, axes = curves_picture(pane.tree, low, high, pane.settings.depth)
    width, height = picture.width, picture.height
    corner = [axes.left / width, 1 - axes.bottom / height]
    size = [(axes.right - axes.left) / width, (axes.bottom - axes.top) / height]
    return {"svg": to_svg(picture, FOLLOWING), "frame": corner + size}

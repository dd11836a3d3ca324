"""How a comparison of searches shows itself in a notebook."""

from html import escape
from math import log10

from gametree.draw.scene import Picture, Shape
from gametree.draw.text import TEXT_SIZE, text_at, width_of
from gametree.extras.players.engine.compare import Comparison
from gametree.stepper.display import Bundle, picture_bundle
from gametree.tree.wording import printable

_ROW, _GAP, _BARS = 54, 34, 520
_WIDEST_RATIO = 50  # past this, the shortest bar would be a hairline, so the scale is logarithmic


def display_comparison(comparison: Comparison) -> Bundle:
    data, metadata = picture_bundle(comparison_picture(comparison), scale=0.55)
    plot = data["text/html"]
    return data | {"text/html": _table(comparison) + plot, "text/plain": repr(comparison)}, metadata


def _table(comparison: Comparison) -> str:
    headings, *rows = comparison.rows
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(
        f'<tr><th style="text-align:left">{escape(name)}</th>'
        + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    return (
        '<table style="font-size:1.25em;margin-left:0">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def comparison_picture(comparison: Comparison) -> Picture:
    """A bar for each setting, as long as the nodes that it visited."""
    counts = [(printable(name), found.nodes) for name, found in comparison.items()]
    most, least = (pick(max(1, nodes) for _, nodes in counts) for pick in (max, min))
    is_log = most > _WIDEST_RATIO * least
    left = _GAP + max(width_of(name) for name, _ in counts)
    title = "Nodes visited" + ", on a logarithmic scale" * is_log
    shapes = [text_at(left, _ROW / 2, title, "row", TEXT_SIZE, bold=True, anchor="start")]
    for row, (name, nodes) in enumerate(counts, 1):
        y = (row + 0.5) * _ROW
        end = left + _BARS * (log10(max(1, nodes)) / log10(most) if is_log else nodes / most)
        shapes += [
            text_at(left - _GAP / 2, y, name, "row", TEXT_SIZE, anchor="end"),
            Shape("box", "max", ((left, y - 0.33 * _ROW), (end, y + 0.33 * _ROW))),
            text_at(end + _GAP / 2, y, f"{nodes:,}", "row", TEXT_SIZE, anchor="start"),
        ]
    right = max(_BARS + width_of(f"{most:,}"), width_of(title, bold=True))
    said = "; ".join(f"{name}: {nodes:,}" for name, nodes in counts)
    return Picture(left + right + _GAP, (len(counts) + 1.2) * _ROW, shapes, f"{title}. {said}.")

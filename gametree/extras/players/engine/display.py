"""How a comparison of searches shows itself in a notebook: as a table and a bar chart."""

from html import escape
from math import log10

from gametree.extras.players.bar_chart import Bar, bar_chart
from gametree.extras.players.engine.compare import Comparison
from gametree.stepper.display import Bundle, picture_bundle

_WIDEST_RATIO = 50  # past this, the shortest bar would be a hairline, so the scale is logarithmic


def display_comparison(comparison: Comparison) -> Bundle:
    counts = [max(1, found.nodes) for found in comparison.values()]
    is_logarithmic = max(counts) > _WIDEST_RATIO * min(counts)
    lengths = [log10(count) if is_logarithmic else count for count in counts]
    bars = [
        Bar(name, length / max(lengths), f"{found.nodes:,}")
        for (name, found), length in zip(comparison.items(), lengths, strict=True)
    ]
    title = "Nodes visited, on a logarithmic scale" if is_logarithmic else "Nodes visited"
    data, metadata = picture_bundle(bar_chart(title, bars), scale=0.55)
    html = _table(comparison) + data["text/html"]
    return data | {"text/html": html, "text/plain": repr(comparison)}, metadata


def _table(comparison: Comparison) -> str:
    headings, *rows = comparison.rows
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    html = f'<table style="font-size:1.25em;margin-left:0"><thead><tr>{head}</tr></thead><tbody>'
    for name, *cells in rows:
        data = "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        html += f'<tr><th style="text-align:left">{escape(name)}</th>{data}</tr>'
    return html + "</tbody></table>"

"""How a tournament shows itself: a table, the forfeits, and a chart with error bars."""

from html import escape

from gametree.draw.options import Look
from gametree.extras.players.bar_chart import Bar, bar_chart
from gametree.extras.players.matches.referee import shorten
from gametree.extras.players.matches.standings import Tournament
from gametree.stepper.display import Bundle, picture_bundle

_MOST_COLUMNS = 8  # of opponents
_LONGEST_NAME = 24


def display_standings(result: Tournament) -> Bundle:
    """The MIME bundle of a tournament."""
    bars = [
        Bar(shorten(name, _LONGEST_NAME), score, f"{score:.0%}", result.match(name).interval)
        for name, score in result.scores.items()
    ]
    chart = bar_chart("Score, with its 95% interval", bars)
    data, metadata = picture_bundle(chart, Look(width=round(0.55 * chart.width)))
    notes = "".join(f"<p>{escape(note)}</p>" for note in result.notes())
    # Without these classes, Jupyter would take two dollar signs in a name for mathematics.
    text = f'<div class="tex2jax_ignore mathjax_ignore">{_html_table(result)}{notes}</div>'
    return data | {"text/html": text + data["text/html"], "text/plain": repr(result)}, metadata


def _html_table(result: Tournament) -> str:
    """The rows of the result and, if a few players have all met, each one's score against each."""
    names = list(result.scores)
    have_all_met = result.only is None and not result.unplayed
    opponents = names if have_all_met and 2 < len(names) <= _MOST_COLUMNS else []
    headings, *rows = result.rows()
    headings += [f"against<br>{escape(shorten(name, _LONGEST_NAME))}" for name in opponents]
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = ""
    for name, (label, *cells) in zip(names, rows, strict=True):
        for other in opponents:
            cells.append("" if other == name else f"{result.match(name, other).score:.0%}")
        body += f'<tr><th style="text-align:left">{escape(label)}</th>'
        body += "".join(f'<td style="white-space:nowrap">{cell}</td>' for cell in cells) + "</tr>"
    style = "font-size:1.1em;margin-left:0;table-layout:auto"
    return f'<table style="{style}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'

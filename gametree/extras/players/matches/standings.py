"""How a tournament shows itself: a table, the forfeits, and a plot with error bars."""

from html import escape

from gametree.draw.options import Look
from gametree.draw.scene import Picture, Shape
from gametree.draw.text import TEXT_SIZE, text_at, width_of
from gametree.extras.players.matches.tournament import Tournament
from gametree.stepper.display import Bundle, picture_bundle
from gametree.tree.wording import printable

_ROW, _GAP, _AXIS, _DOT = 54, 34, 640, 11
_MOST_COLUMNS = 8  # of opponents
_LONGEST_NAME = 24


def standings_bundle(result: Tournament) -> Bundle:
    picture = standings_picture(result)
    data, metadata = picture_bundle(picture, Look(width=round(0.55 * picture.width)))
    notes = "".join(f"<p>{escape(note)}</p>" for note in result.notes)
    plot = data["text/html"]
    # Without these classes, Jupyter would take two dollar signs in a name for mathematics.
    text = f'<div class="tex2jax_ignore mathjax_ignore">{_table(result)}{notes}</div>'
    return data | {"text/html": text + plot, "text/plain": repr(result)}, metadata


def _table(result: Tournament) -> str:
    """The rows of the result and, where it adds anything, each player's score against each."""
    names = list(result.scores)
    have_all_met = result.only is None and not result._unplayed
    others = names if 2 < len(names) <= _MOST_COLUMNS and have_all_met else []
    headings, *rows = result.rows
    head = "".join(f"<th>{text}</th>" for text in headings)
    head += "".join(f"<th>against<br>{escape(_short(name))}</th>" for name in others)
    body = ""
    for name, (label, *cells) in zip(names, rows, strict=True):
        matches = (None if other == name else result.match(name, other) for other in others)
        cells += [f"{match.score:.0%}" if match else "" for match in matches]
        body += f'<tr><th style="text-align:left">{escape(label)}</th>'
        body += "".join(f'<td style="white-space:nowrap">{cell}</td>' for cell in cells) + "</tr>"
    return (
        '<table style="font-size:1.1em;margin-left:0;table-layout:auto">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def standings_picture(result: Tournament) -> Picture:
    """A dot for each player's score, on a bar that spans its interval."""
    matches = [(_short(name), result.match(name)) for name in result.scores]
    left = 2 * _GAP + max(width_of(name) for name, _ in matches)
    bottom, title = (len(matches) + 1.1) * _ROW, "Score, with its 95% interval"
    shapes = [text_at(left, _ROW / 2, title, "row", TEXT_SIZE, bold=True, anchor="start")]
    for share in (0, 0.25, 0.5, 0.75, 1):
        x = left + share * _AXIS
        shapes.append(Shape("line", "rule", ((x, 1.05 * _ROW), (x, bottom))))
        shapes.append(text_at(x, bottom + _ROW / 2, f"{share:.0%}", "name", TEXT_SIZE))
    for row, (name, match) in enumerate(matches, 1):
        y = (row + 0.55) * _ROW
        low, high, x = (left + share * _AXIS for share in (*match.interval, match.score))
        shapes += [
            text_at(left - _GAP, y, name, "row", TEXT_SIZE, anchor="end"),
            Shape("box", "x-disc", ((low, y - 6), (high, y + 6))),
            Shape("ellipse", "min", ((x - _DOT, y - _DOT), (x + _DOT, y + _DOT))),
        ]
    said = "; ".join("{}: {}, {}".format(*row) for row in result.rows[1:])
    return Picture(left + _AXIS + 2 * _GAP, bottom + _ROW, shapes, f"{title}. {said}.")


def _short(name: str) -> str:
    name = printable(name)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"

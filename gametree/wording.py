"""Small pieces of wording that every layer uses."""

import codecs
import sys
from collections.abc import Sequence
from typing import Any

_IN_ASCII = {"α": "alpha", "β": "beta", "∞": "inf", "≤": "<=", "≥": ">=", "−": "-", "≈": "~"}
_IN_ASCII |= {"✓": "[ok]", "✗": "[wrong]", "○": "[ ]", "→": "->", "√": "sqrt"}


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Sequence[str], joint: str = "and", most: int | None = None) -> str:
    """ "A, B and C"; or, with no joint, "A, B, C"."""
    if most and len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most:,} more"
    if joint and len(names) > 1:
        return f"{', '.join(names[:-1])} {joint} {names[-1]}"
    return ", ".join(names)


def printable(text: object) -> str:
    """Someone's text on one line, without the control characters that XML cannot hold."""
    spaced = " ".join(str(text).split())
    if spaced.isprintable():
        return spaced
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else "\ufffd" for c in spaced)


def two_places(mark: float) -> str:
    """A mark with up to two decimal places.

    >>> two_places(4.0), two_places(2 / 3)
    ('4', '0.67')
    """
    return f"{mark:.2f}".rstrip("0").rstrip(".")


def spell_out_on_stdout() -> None:
    """Make `print` spell out a character that its output cannot encode, where it would raise.

    On Windows, output that goes to a file or a pipe has a code page without α, β or ✓.
    """

    def spell(error: Any) -> tuple[str, int]:
        character = error.object[error.start]
        return _IN_ASCII.get(character, ascii(character)[1:-1]), error.start + 1

    out: Any = sys.stdout
    if hasattr(out, "reconfigure") and not out.encoding.lower().startswith("utf"):
        codecs.register_error("gametree", spell)
        out.reconfigure(errors="gametree")

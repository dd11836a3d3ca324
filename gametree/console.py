"""Printing α, β and ≤ on a console that cannot encode them."""

import codecs
import sys
from typing import Any

_IN_ASCII = {"α": "alpha", "β": "beta", "∞": "inf", "≤": "<=", "≥": ">=", "−": "-", "≈": "~"}
_IN_ASCII |= {"✓": "[ok]", "✗": "[wrong]", "○": "[ ]", "→": "->", "√": "sqrt"}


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

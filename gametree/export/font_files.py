"""Where the font is. DejaVu Sans comes with matplotlib."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def font_path(bold: bool = False) -> Path:
    spec = find_spec("matplotlib")  # its folder, without the cost of importing it
    assert spec and spec.origin
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / name

"""How a mark is written."""


def format_mark(mark: float) -> str:
    """A mark with up to two decimal places.

    >>> format_mark(4.0), format_mark(2 / 3)
    ('4', '0.67')
    """
    return f"{mark:.2f}".rstrip("0").rstrip(".")

"""Numbers that are typed with a decimal comma, or with marks between thousands."""

import re

from gametree.tree.errors import GameTreeError, brief

WITH_COMMA = re.compile(r"\s*(?:[^\w\s]\s*)?\d+,\d+\s*(?:%\s*)?")  # one number, or perhaps two

_GROUPED = re.compile(
    r"[-+−]?[1-9]\d{0,2}(?P<mark>[,.\xa0\u202f'’])\d{3}(?P<more>(?:(?P=mark)\d{3})*)"
    r"(?P<decimals>(?!(?P=mark))[.,]\d+)?"
)


def normalize_decimal_comma(text: str) -> str:
    """One typed number, with a point for its decimal comma and no marks between thousands.

    >>> [normalize_decimal_comma(text) for text in ("−4,5", "12,5 %", "1/3", "1.250,5")]
    ['−4.5', '12.5 %', '1/3', '1250.5']
    """
    grouped = _GROUPED.fullmatch(text)
    if grouped and (grouped["decimals"] or grouped["more"] or grouped["mark"] not in ",."):
        return text.replace(grouped["mark"], "").replace(",", ".")
    if re.fullmatch(r"\s*\D?[1-9]\d{0,2},\d{3}\s*", text):
        whole, decimal = text.strip().replace(",", ""), text.strip().replace(",", ".")
        raise GameTreeError(f"{brief(text)} could mean {whole} or {decimal}. Write one of those.")
    return text.replace(",", ".") if WITH_COMMA.fullmatch(text) else text

"""Small pieces of wording for messages and captions."""

from collections.abc import Sequence


def count_of(count: int, singular: str, plural: str = "") -> str:
    """A number with its noun.

    >>> count_of(1, "node"), count_of(1200, "leaf", "leaves")
    ('1 node', '1,200 leaves')
    """
    noun = singular if count == 1 else plural or f"{singular}s"
    return f"{count:,} {noun}"


def join_words(words: Sequence[str], joint: str = "and", most: int | None = None) -> str:
    """A list as a sentence has it. Past the `most` words, the rest are only counted.

    >>> join_words("ABC"), join_words("ABC", joint=""), join_words("ABCD", most=2)
    ('A, B and C', 'A, B, C', 'A, B and 2 more')
    """
    if most and len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most:,} more"
    if joint and len(words) > 1:
        return f"{', '.join(words[:-1])} {joint} {words[-1]}"
    return ", ".join(words)


def printable(text: object) -> str:
    """Someone's text on one line, without the control characters that XML cannot hold."""
    spaced = " ".join(str(text).split())
    if spaced.isprintable():
        return spaced
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else "\ufffd" for c in spaced)

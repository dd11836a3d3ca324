"""Forms that are known but not read. Each is refused by name, before a reader can mistake it."""

import re
from collections.abc import Sequence

from gametree.formats.place import Place, fault

_BRACKETS = "Type the leaves in brackets, as in [[4, 7], [1, 6]]"
_LINES = "Write a line for each node, such as A: B C for children and B = 3 for a leaf"
_LABEL = r"\[\s*+[^\s\[\],:=()]++\s*+"
_FORMS = [
    (
        "a Mermaid diagram",
        r"^ *(?:graph|flowchart) +(?:TD|TB|BT|LR|RL)\b(?!\s*\{)|^ *\w+(?:\[.*?\])? *--> *[\w|]",
        _LINES,
    ),
    (
        "a test case from Berkeley's Pacman project",
        r'^(?:class: *"\w+Test"|successors: *""")',
        f"{_LINES}, from its successors and its evaluation",
    ),
    (
        "a tree for LaTeX's qtree package",
        r"\\Tree\s*\[|^ *\[\.[^\s\[\],]++\s++(?:[^\[\],]*+\[\.[^\s\[\],]++\s[^\[\],;]*+[\[\]])"
        r"|^ *\[\.[^\W\d]",
        f"{_BRACKETS}, with no labels on inner nodes, and 0.5 for .5",
    ),
    (
        "a tree for LaTeX's forest package",
        rf"\\begin\{{forest\}}|^ *(?:{_LABEL}){{2,200}}+\]\s*+(?:{_LABEL}|\]\s*+){{2,}}+$",
        f"{_BRACKETS}, with no labels on inner nodes",
    ),
    (
        "a program that makes nodes",
        r"""^ *(?:\w+ *= *)?\w*(?:Node|Tree)\( *(?:['"\[]|\w+ *=|$)""",
        "Drop the names of the classes and keep the lists, as in ['A', ['B', 4, 7], ('C', 1)]",
    ),
    ("Newick's notation", r"^ *\([^\s;]*\)[^\W\d]\w*;", _BRACKETS),
    ("a TikZ picture", r"\\begin\{tikzpicture\}|^ *\\node\b", _BRACKETS),
    ("XML, such as GraphML or SVG", r"^ *<(?:\?xml|graphml|svg|gexf|mxfile)\b", _LINES),
    ("a drawing made of characters", r"^[ \t|_]*+[/\\╱╲][ \t|_/\\╱╲]*+$", _BRACKETS),
]
_PATTERNS = [(name, re.compile(sign, re.MULTILINE), cure) for name, sign, cure in _FORMS]
_REACH = 4000  # each form shows itself within so many characters


def refuse_unread(text: str, some: Sequence[re.Match[str]]) -> None:
    """`some` are the text's first lines, without the comments."""
    starts = {line.start() for line in some}
    for name, pattern, cure in _PATTERNS:
        for found in pattern.finditer(text, 0, _REACH):
            if text.rfind("\n", 0, found.start()) + 1 in starts:
                raise fault(
                    f"This looks like {name}, which gametree does not read. {cure}.",
                    Place(text, found.end() - len(found[0].lstrip())),
                )

"""Lists that begin with a name: ['A', ['B', 3, 5], ('C', 2)], or ('A', [3, 5])."""

from gametree.formats.options import ReadOptions
from gametree.formats.place import Place, fault
from gametree.formats.tokens import KINDS, QUOTES, is_node_name
from gametree.tree.sketch import Sketch
from gametree.tree.values import VARIABLE


def take_names(top: Sketch, options: ReadOptions) -> None:
    """Turn the word that starts a list, which was read as its first leaf, into its name.

    A mistyped number must stay an error. So a word is a name only if the lists beside its own start
    with one too, or if it is quoted or a kind, and the root has a name.
    """
    named = [top] if is_node_name(_head(top)) else []
    for node in top.walk():
        lists = [child for child in node.children if child.children]
        names = [head for head in map(_head, lists) if head.lower() != VARIABLE]
        if names and all(map(is_node_name, names)):
            named += lists
        elif top in named[:1]:
            named += (child for child in lists if _has_sure_name(child))
    has_name = set(named)
    _check_variables(top, has_name)
    if len(named) == 1 and not _has_sure_name(top):
        return
    for node in named:
        _take_name(node)
        options.round.discard(node)
    for node in named:
        only, last = node.children[0], node.children[-1]
        is_list_of_names = last not in has_name and not has_name.isdisjoint(last.children)
        if (
            len(node.children) == 2
            and only not in has_name
            and not only.children
            and is_list_of_names
        ):
            raise fault(
                "This could be a leaf, or the value of the node whose children follow. "
                "Drop it, or give it a name of its own, as in ('B', 3).",
                only.place,
            )
        if len(node.children) > 1 or only in has_name or only.name or only.kind:
            continue
        if only.children:  # a name, and then the list of its children
            node.children = only.children
        elif not node.kind:
            node.children, node.value, node.place = [], only.value, only.place


def _check_variables(top: Sketch, named: set[Sketch]) -> None:
    """Just above or below a list with a name, an x at the start of a list has two readings."""
    below = {child for node in named for child in node.children}
    for node in top.walk() if named else ():
        is_near = node in below or not named.isdisjoint(node.children)
        if is_near and node not in named and _head(node).lower() == VARIABLE:
            raise fault(
                f"{_head(node)!r} could be this list's name, or an unknown leaf. Choose another "
                "name; or, for the leaf, put a name before it.",
                node.children[0].place,
            )


def _head(node: Sketch) -> str:
    if len(node.children) < 2 or node.kind or node.name or node.children[0].name:
        return ""
    value = node.children[0].value
    return value if isinstance(value, str) else ""


def _take_name(node: Sketch) -> None:
    """The name, the kind, or both in either order."""
    words = [_head(node)]
    del node.children[0]
    if is_node_name(second := _head(node)) and (second.lower() in KINDS) != (
        words[0].lower() in KINDS
    ):
        words.append(second)
        del node.children[0]
    for text in words:
        if text.lower() in KINDS:
            node.kind = KINDS[text.lower()]
        else:
            node.name = text


def _has_sure_name(node: Sketch) -> bool:
    if not is_node_name(_head(node)):
        return False
    if _head(node).lower() in KINDS:
        return True
    place = node.children[0].place
    return not isinstance(place, Place) or place.text[place.at] in QUOTES

"""What a user adds to a tree's nodes, and takes away: highlights, notes, names and answers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gametree.draw.options import Look
from gametree.draw.spans import Spans, Timeline
from gametree.draw.text import block_size, wrap
from gametree.draw.themes import theme_of
from gametree.draw.timeline import NodeTimeline
from gametree.tree.errors import GameTreeError, brief, suggest
from gametree.tree.game_tree import GameTree, name_of
from gametree.tree.wording import join_words, printable

_NOTE_WIDTH, _LEAF_NOTE_WIDTH = 240, 150
_EMPTY_TAGS = {"window": ("α=", "β="), "interval": ("[      ,      ]",)}
_ROOM_TO_WRITE = ("α=−∞", "β=+∞")


def find_nodes(tree: GameTree, names: Iterable[str], option: str) -> Iterator[tuple[str, str]]:
    """Each name with its node: the one that has that id, or else all that have that label."""
    for name in names:
        nodes = [name] if name in tree else [n for n in tree if printable(name_of(tree, n)) == name]
        if not nodes:
            guess = suggest(name.upper(), list(tree), likeness=0.8)
            raise GameTreeError(
                f"{option}= names {brief(name)}, and this tree has no such node.{guess} "
                f"Its nodes are {join_words(list(tree), most=12)}."
            )
        yield from ((name, node) for node in nodes)


def annotate(timelines: dict[str, NodeTimeline], tree: GameTree, look: Look) -> None:
    """Add the look's highlights and notes. A node that is folded away takes its own with it."""
    for _, node in find_nodes(tree, look.highlight, "highlight"):
        if node in timelines:
            timelines[node].is_highlighted = True
    for name, node in find_nodes(tree, look.notes, "notes"):
        if node in timelines:
            _add_note(timelines[node], look.notes[name])
    if not theme_of(look.theme).names:
        for timeline in timelines.values():
            timeline.name = []
    if look.labels in _EMPTY_TAGS:
        _make_room_for_tags(timelines, look)


def _add_note(timeline: NodeTimeline, note: str) -> None:
    """Put a note beside a node, or inside a leaf whose value is unknown."""
    if timeline.is_leaf and list(timeline.label) == ["?"] and note:
        timeline.label = Timeline({note: timeline.label["?"]})
    else:
        timeline.note = wrap(note, _LEAF_NOTE_WIDTH if timeline.is_leaf else _NOTE_WIDTH)


def _make_room_for_tags(timelines: dict[str, NodeTimeline], look: Look) -> None:
    """Give every node the same room, so that a blank tree does not betray what is pruned."""
    inner = {node: each for node, each in timelines.items() if not each.is_leaf}
    if look.windows is not None:
        for node in inner.keys() - look.windows:
            inner.pop(node).tag = Timeline()
    starts = _EMPTY_TAGS[look.labels]
    sign = starts[0][0]  # a tag of this kind starts with "α" or "["
    shown = [tag for timeline in inner.values() for tag in timeline.tag]
    tags = {tag[: len(starts)] for tag in shown if tag[0].startswith(sign)}
    if tags or look.blank:
        tags.add(_ROOM_TO_WRITE if look.labels == "window" else starts)
        widest = max(sorted(tags), key=lambda tag: block_size(tag, bold=True))
        for timeline in inner.values():
            timeline.tag_room = (widest,)
            timeline.blank_tag = (*starts, *timeline.blank_tag)


def blank_out(timeline: NodeTimeline, always: Spans) -> NodeTimeline:
    """The node as it stands before any search, white, with its estimate and room to write in."""
    given = list(timeline.label)[:1] if timeline.is_leaf else []
    return replace(
        timeline,
        colour="leaf",
        status=Timeline(waiting=always),
        label=Timeline(dict.fromkeys(given, always)),
        tag=Timeline({timeline.blank_tag: always} if timeline.blank_tag else {}),
    )

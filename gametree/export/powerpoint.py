"""A PowerPoint deck with a slide a step."""

from io import BytesIO
from typing import Any
from zipfile import ZipFile

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from gametree.draw.compose import key_of
from gametree.draw.page import WIDTH
from gametree.export.drawingml import SlidePainter
from gametree.export.storyboard import Storyboard
from gametree.export.template import (
    blank_deck,
    blank_design,
    clear_background,
    own_deck,
    own_design,
)
from gametree.files import to_zip
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, mover_of, name_of
from gametree.tree.wording import printable


def pptx_files(story: Storyboard) -> list[bytes]:
    if story.template is None:
        deck = blank_deck(story.title, story.look.width or WIDTH, story.theme)
        if story.transparent:
            clear_background(deck)
    elif story.look.width:
        raise GameTreeError("A template has a slide size of its own. Drop width=.")
    else:
        deck = own_deck(story.template, story.title)
    deck.core_properties.subject = story.panes[0].scene.title
    add_slides(deck, story)
    return [deck_file(deck)]


def add_slides(deck: Any, story: Storyboard) -> None:
    design = (blank_design if story.template is None else own_design)(deck, story.theme)
    title = ""
    if design.has_title:
        usual = story.scene.title if story.beside is None and not story.look.blank else ""
        title = story.title if story.own_title or not usual else usual
    names = {
        key_of(node, pane): _name(trace.tree, node) + " (right)" * pane
        for pane, (trace, scene) in enumerate(zip(story.traces, story.scenes, strict=True))
        for node in scene.boxes
    }
    for step, picture in enumerate(story.slides(design.canvas, design.has_title)):
        slide = deck.slides.add_slide(design.layout)
        painter = SlidePainter(picture, story.parents, names, design, deck.slide_width)
        drawn = f"<p:spTree {nsdecls('a', 'p')}>{''.join(painter.elements(title))}</p:spTree>"
        # After the tree's own two properties come the layout's empty placeholders.
        slide.shapes.element[2:] = list(parse_xml(drawn))
        notes = slide.notes_slide.notes_text_frame
        notes.text = "\n".join(filter(None, story.narration(step))) or picture.description


def deck_file(deck: Any) -> bytes:
    if not deck.element.xpath("p:notesMasterIdLst/*"):
        _list_notes_master(deck)
    file = BytesIO()
    deck.save(file)
    with ZipFile(file) as dated:
        return to_zip({name: dated.read(name) for name in dated.namelist()})


def _name(tree: GameTree, node: str) -> str:
    if node not in tree:
        return "Other moves"
    kind = f"{mover_of(tree, node)} node" if tree.succ[node] else "Leaf"
    return f"{kind} {printable(name_of(tree, node))}"


def _list_notes_master(deck: Any) -> None:
    """python-pptx leaves the notes' master out of the deck's own list of its parts."""
    key = deck.part.relate_to(deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
    entry = f'<p:notesMasterId r:id="{key}"/>'
    for empty in deck.element.xpath("p:notesMasterIdLst"):
        deck.element.remove(empty)
    deck.element.sldMasterIdLst.addnext(
        parse_xml(f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>")
    )

"""An SVG file a step, each with the letters of the font that it needs."""

from gametree.draw.compose import compose
from gametree.draw.svg import to_svg
from gametree.export.font_files import font_path
from gametree.export.fonts import face_of
from gametree.export.painters import FileOptions, Painting
from gametree.export.storyboard import Storyboard


def paint_svg(story: Storyboard, options: FileOptions) -> Painting:
    stills = list(compose(story.panes, story.look))
    shapes = [shape for still in stills for shape in still.shapes]
    fonts = ""
    for bold in (False, True):
        letters = "".join(shape.text for shape in shapes if shape.bold == bold)
        fonts += face_of(letters, font_path(bold)).css
    files = [
        to_svg(still, story.theme, story.look.width, options.transparent, fonts).encode()
        for still in options.with_progress(stills)
    ]
    return Painting(files)

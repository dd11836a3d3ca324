"""An SVG file a step, each with the letters of the font that it needs."""

from gametree.draw.svg import to_svg
from gametree.export.font_files import font_path
from gametree.export.fonts import face_of
from gametree.export.storyboard import Storyboard


def svg_files(story: Storyboard) -> list[bytes]:
    texts = [shape for picture in story.stills for shape in picture.shapes if shape.text]
    css = "".join(
        face_of("".join(text.text for text in texts if text.bold == bold), font_path(bold)).css
        for bold in (False, True)
    )
    return [
        to_svg(picture, story.theme, story.look.width, story.transparent, css).encode()
        for picture in story.counted(story.stills)
    ]

"""A still picture as a notebook's output, by itself or beside a widget."""

from base64 import b64encode
from typing import Any, TypeAlias

from gametree.draw.options import Look
from gametree.draw.scene import Picture
from gametree.draw.svg import FOLLOWING, image_tag, to_svg
from gametree.tree.hooks import optional_hook

Bundle: TypeAlias = tuple[dict[str, Any], dict[str, Any]]  # data and metadata, by MIME type

_SCALE = 0.7  # pixels on the page to a unit of a picture
_MOST_WIDTH, _MOST_HEIGHT = 1000, 640
_SHARPNESS = 1.5  # pixels in the file to a pixel on the page


def picture_bundle(picture: Picture, look: Look | None = None, scale: float = _SCALE) -> Bundle:
    """A still as HTML that suits the page's theme, and as PNG for viewers that show no HTML."""
    look = look or Look()
    data, metadata = _png_bundle(picture, look, scale)
    svg = to_svg(picture, look.theme or FOLLOWING)
    return data | {"text/html": image_tag(svg, **metadata["image/png"])}, metadata


def add_still(widget: Bundle, picture: Picture, look: Look | None = None) -> Bundle:
    """A widget's own bundle, with a still for viewers that cannot run the widget."""
    data, metadata = _png_bundle(picture, look or Look(), _SCALE)
    own_data, own_metadata = widget
    return data | own_data, metadata | own_metadata


def _png_bundle(picture: Picture, look: Look, scale: float) -> Bundle:
    widest = min(_MOST_WIDTH, _MOST_HEIGHT * picture.width / picture.height)
    width = look.width or round(min(picture.width * scale, widest))
    data = {"text/plain": picture.description}
    if to_png := optional_hook("to_png"):
        png = to_png(picture, look.theme or "light", width * _SHARPNESS)
        data["image/png"] = b64encode(png).decode()
    return data, {"image/png": {"width": width, "alt": picture.description}}

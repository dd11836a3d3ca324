"""The matplotlib painter, for PNG and PDF. It needs no browser and no font of the system's."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Ellipse, FancyBboxPatch, Polygon
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from PIL import Image

from gametree.draw.scene import Picture, Shape
from gametree.draw.themes import DASHES, AnyTheme, palette_of, style_of
from gametree.export.font_files import font_path

PDF_METADATA = {"Creator": "gametree", "Producer": None, "CreationDate": None}  # the same each time
_QUICK = 4  # zlib's level; flat colours pack no smaller at the usual 6
_ALIGN = {"start": "left", "middle": "center", "end": "right"}


@contextmanager
def painting() -> Iterator[None]:
    """Paint and save inside this, so that a user's own matplotlib settings change nothing."""
    settings = {"pdf.fonttype": 42, "lines.scale_dashes": False, "text.hinting": "none"}
    with matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        # A notebook shows such letters from the browser's fonts, and an export warns of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def paint(
    figure: Figure,
    picture: Picture,
    theme: AnyTheme,
    left: float = 0,
    top: float = 0,
    scale: float = 1,
) -> None:
    """Add a picture to a figure: `scale` points to a unit, `left` and `top` points in."""
    inches = Affine2D().scale(scale, -scale).translate(left, -top).scale(1 / 72)
    place = inches.translate(0, figure.get_figheight()) + figure.dpi_scale_trans
    for shape in picture.shapes:
        artist = _text(shape, theme, scale) if shape.kind == "text" else _patch(shape, theme, scale)
        artist.set_transform(place)  # one by one, since Artist.set is slow
        artist.set_zorder(1)
        artist.set_snap(False)
        figure.add_artist(artist)


def figure_of(
    picture: Picture, theme: AnyTheme, scale: float = 1, transparent: bool = False
) -> Figure:
    """A figure that holds just this picture, at `scale` points to a unit."""
    size = (round(picture.width * scale) / 72, round(picture.height * scale) / 72)
    figure = Figure(size, dpi=72, facecolor="none" if transparent else palette_of(theme)["paper"])
    paint(figure, picture, theme, scale=scale)
    return figure


def image_of(picture: Picture, theme: AnyTheme, width: float, transparent: bool) -> Image.Image:
    with painting():
        figure = figure_of(picture, theme, width / picture.width, transparent)
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombuffer("RGBA", size, pixels, "raw", "RGBA", 0, 1)


def to_png(
    picture: Picture,
    theme: AnyTheme = "light",
    width: float | None = None,
    transparent: bool = False,
) -> bytes:
    file = BytesIO()
    image = image_of(picture, theme, width or picture.width, transparent)
    (image if transparent else image.convert("RGB")).save(
        file, "PNG", dpi=(72, 72), compress_level=_QUICK
    )
    return file.getvalue()


def to_pdf(
    pages: Iterable[Picture],
    theme: AnyTheme,
    width: float,
    transparent: bool = False,
    title: str = "",
) -> bytes:
    """A page a picture, each `width` points across."""
    from matplotlib.backends.backend_pdf import PdfPages  # slow, and a notebook needs only PNG

    file = BytesIO()
    with painting(), PdfPages(file, metadata={"Title": title, **PDF_METADATA}) as pdf:
        for page in pages:
            pdf.savefig(figure_of(page, theme, width / page.width, transparent))
    return file.getvalue()


def _text(shape: Shape, theme: AnyTheme, scale: float) -> Artist:
    return Text(
        *shape.points[0],
        shape.text,
        color=style_of(shape.role, theme).fill,
        fontproperties=FontProperties(fname=font_path(shape.bold), size=shape.size * scale),
        horizontalalignment=_ALIGN[shape.anchor],  # type: ignore[arg-type]
        verticalalignment="baseline",
        parse_math=False,
    )


def _patch(shape: Shape, theme: AnyTheme, scale: float) -> Artist:
    (left, top), (right, bottom) = shape.points[0], shape.points[-1]
    style = style_of(shape.role, theme)
    look: dict[str, Any] = {
        "facecolor": style.fill or "none",
        "edgecolor": style.stroke or "none",
        "linewidth": style.width * scale if style.stroke else 0,
        "linestyle": (0, [dash * scale for dash in DASHES]) if style.dashed else "solid",
        "joinstyle": "round",
        "capstyle": "butt" if style.dashed else "round",
    }
    if shape.kind == "box":
        corners = f"round,pad=0,rounding_size={shape.size}" if shape.size else "square,pad=0"
        return FancyBboxPatch((left, top), right - left, bottom - top, corners, **look)
    if shape.kind == "ellipse":
        return Ellipse(((left + right) / 2, (top + bottom) / 2), right - left, bottom - top, **look)
    return Polygon(shape.points, closed=shape.kind == "polygon", **look)

"""The Python that a site carries: this package, and the installed ones that it needs there."""

from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from gametree.export.font_files import font_path
from gametree.tree.errors import GameTreeError

_LIBRARIES = (
    "anywidget",
    "comm",
    "ipywidgets",
    "networkx",
    "tqdm",
    "traitlets",
    "typing_extensions",
)
_UNUSED = {"tests", "notebooks", "labextension", "nbextension", "web"}
# networkx imports all of its 300 modules at once. These folders are left empty, but for `_KEPT`.
_EMPTIED = [
    f"networkx/{n}/" for n in ("algorithms", "drawing", "generators", "linalg", "readwrite")
]
_KEPT = ("networkx.algorithms.isolate", "networkx.algorithms.components.strongly_connected")
# The widgets' libraries import these, and use them only in a notebook.
_STOOD_IN = (
    *("psygnal", "IPython/__init__", "IPython/display"),
    *("IPython/core/__init__", "IPython/core/interactiveshell"),
)
_STAND_IN = b"""def nothing(*_, **__): return None
Signal = InteractiveShell = clear_output = display = get_ipython = nothing
"""


def app_archive() -> bytes:
    """All that a page needs in order to start."""
    if tuple(map(int, distribution("ipywidgets").version.split(".")[:2])) < (8, 1):
        raise GameTreeError("A site needs ipywidgets 8.1 or later. Run pip install -U ipywidgets.")
    files = dict(_files("gametree", ".py", ".js", ".css", ".json"))
    for library in _LIBRARIES:
        files |= dict(_files(library, ".py")) | _about(library)
    kept = {name for name in files if not name.startswith(tuple(_EMPTIED))}
    kept |= {f"{module.replace('.', '/')}.py" for module in _KEPT}
    files = {name: files[name] for name in kept}
    files |= {f"{folder}__init__.py": b"" for folder in _EMPTIED}
    files["networkx/algorithms/__init__.py"] = "".join(
        f"from {m} import *\n" for m in _KEPT
    ).encode()
    files |= {f"{module}.py": _STAND_IN for module in _STOOD_IN}
    # Only its folder is wanted, for the fonts.
    files["matplotlib/__init__.py"] = b"raise ImportError('matplotlib is not on the site')"
    return _stored(files)


def export_archive() -> bytes:
    """What only a download needs: the fonts, and the library that puts their letters in a file."""
    fonts = font_path().parent
    names = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf", "LICENSE_DEJAVU")
    files = {f"matplotlib/mpl-data/fonts/ttf/{n}": (fonts / n).read_bytes() for n in names}
    return _stored(files | dict(_files("fontTools", ".py")) | _about("fonttools"))


def _files(package: str, *suffixes: str) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(package)
    assert spec and spec.origin
    origin = Path(spec.origin)
    top = origin.parent if spec.submodule_search_locations else origin
    for file in top.rglob("*") if top.is_dir() else [top]:
        name = file.relative_to(top.parent)
        if file.suffix in suffixes and _UNUSED.isdisjoint(name.parts):
            yield name.as_posix(), file.read_bytes()


def _about(library: str) -> dict[str, bytes]:
    """A library's licences, and its version, which some look up as they are imported."""
    found = distribution(library)
    folder = f"{library}-{found.version}.dist-info"
    licences = (file for file in found.files or () if file.name.startswith("LICEN"))
    files = {f"{folder}/{file.name}": file.read_binary() for file in licences}
    metadata = f"Metadata-Version: 2.1\nName: {library}\nVersion: {found.version}\n"
    return files | {f"{folder}/METADATA": metadata.encode()}


def _stored(files: dict[str, bytes]) -> bytes:
    """A zip that is not compressed, since it is smaller and quicker to gzip the whole."""
    archive = BytesIO()
    with ZipFile(archive, "w") as writer:
        for name in sorted(files):
            writer.writestr(ZipInfo(name), files[name])
    return archive.getvalue()

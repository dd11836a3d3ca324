"""The Python that a site carries: what its pages use of this package, and some libraries."""

import re
from collections.abc import Iterable
from importlib.metadata import distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from gametree.export.font_files import font_path
from gametree.tree.errors import GameTreeError
from gametree.tree.hooks import HOOKS

_SITE = Path(__file__).parent
_PACKAGE = _SITE.parents[1]
_WIDGET_LIBRARIES = ("anywidget", "comm", "ipywidgets", "traitlets", "typing_extensions")
# The widgets' libraries import these, and use them only in a notebook.
_STUBS = ("psygnal", "IPython/__init__", "IPython/display", "IPython/core/interactiveshell")
_STUB = b"""def nothing(*_, **__): return None
Signal = InteractiveShell = clear_output = display = get_ipython = nothing
"""
# networkx imports all of its 300 modules at once, so these folders of it are left almost empty.
_EMPTY_FOLDERS = ("algorithms", "drawing", "generators", "linalg", "readwrite")
_ALGORITHMS = ("dag", "isolate", "components/strongly_connected", "traversal/breadth_first_search")


def app_archive(controllers: Iterable[str]) -> bytes:
    """A zip of all that the pages with these controllers need in order to start."""
    if tuple(map(int, distribution("ipywidgets").version.split(".")[:2])) < (8, 1):
        raise GameTreeError("A site needs ipywidgets 8.1 or later. Run pip install -U ipywidgets.")
    places = ["gametree.extras.site.host", "gametree.console", *HOOKS.values(), *controllers]
    files = _read(_files_used_by(places), _PACKAGE.parent) | _small_networkx()
    for library in (*_WIDGET_LIBRARIES, "charset_normalizer", "lark", "lazy_loader", "tqdm"):
        files |= _library(library)
    files |= {f"{module}.py": _STUB for module in _STUBS}
    # Only its folder is wanted, for the fonts.
    files["matplotlib/__init__.py"] = b"raise ImportError('matplotlib is not on the site')"
    return _zip(files)


def export_archive() -> bytes:
    """A zip of what only a download needs: the fonts, and the library that embeds them."""
    fonts = font_path().parent
    names = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf", "LICENSE_DEJAVU")
    files = {f"matplotlib/mpl-data/fonts/ttf/{name}": (fonts / name).read_bytes() for name in names}
    return _zip(files | _library("fontTools"))


def _files_used_by(places: list[str]) -> set[Path]:
    """The files that these modules of ours need, and those that their code names, and so on."""
    found = set(_PACKAGE.glob("__init__.py*"))  # these name every feature, so they are not read
    while places:
        for file in _files_beside(places.pop().partition(":")[0]) - found:
            found.add(file)
            places += re.findall(r"\bgametree(?:\.\w+)+", file.read_text("utf-8", "replace"))
    return found


def _files_beside(module: str) -> set[Path]:
    """A module's whole folder, since modules load their neighbours and scripts by name.

    The package's own folder and the site's are not taken whole, because they serve every feature.
    """
    path = _PACKAGE.parent.joinpath(*module.split("."))
    folder = path if path.is_dir() else path.parent
    files = [path.with_suffix(".py")] if folder in (_PACKAGE, _SITE) else [*folder.glob("[!.]*")]
    files += [above / "__init__.py" for above in path.parents if _PACKAGE in above.parents]
    return {file for file in files if file.is_file()}


def _small_networkx() -> dict[str, bytes]:
    whole = _library("networkx")
    folders = tuple(f"networkx/{name}/" for name in _EMPTY_FOLDERS)
    files = {name: code for name, code in whole.items() if not name.startswith(folders)}
    files |= {f"{folder}__init__.py": b"" for folder in folders}
    for name in _ALGORITHMS:
        files[f"networkx/algorithms/{name}.py"] = whole[f"networkx/algorithms/{name}.py"]
        line = f"from .{name.replace('/', '.')} import *\n"
        files["networkx/algorithms/__init__.py"] += line.encode()
    return files


def _library(name: str) -> dict[str, bytes]:
    """An installed library's code and licences, and its version, which some of them look up."""
    spec, about = find_spec(name), distribution(name)
    assert spec and spec.origin
    top = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    sources = _read(top.rglob("*.py") if top.is_dir() else [top], top.parent)
    files = {path: code for path, code in sources.items() if "/tests/" not in path}
    folder = f"{name.lower()}-{about.version}.dist-info"
    files[f"{folder}/METADATA"] = f"Name: {name}\nVersion: {about.version}\n".encode()
    licences = [file for file in about.files or () if file.name.startswith("LICEN")]
    return files | {f"{folder}/{file.name}": file.read_binary() for file in licences}


def _read(files: Iterable[Path], top: Path) -> dict[str, bytes]:
    return {file.relative_to(top).as_posix(): file.read_bytes() for file in files}


def _zip(files: dict[str, bytes]) -> bytes:
    """A zip that is not compressed, since it is smaller and quicker to gzip the whole."""
    archive = BytesIO()
    with ZipFile(archive, "w") as writer:
        for name in sorted(files):
            writer.writestr(ZipInfo(name), files[name])
    return archive.getvalue()

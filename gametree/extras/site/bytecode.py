"""Run inside Pyodide while a site is built. From bytecode, it starts in a third of the time."""

import marshal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

_UNUSED = ("_pyrepl/", "pydoc", "unittest/", "xmlrpc/", "doctest.py", "pdb.py", "_pydecimal.py")


def main() -> None:
    """Compile all of the app, and the modules of the standard library that it imports."""
    _compile("app.zip", "app.compiled", lambda name: True)
    sys.path.insert(0, "/app")
    with ZipFile("/build/app.compiled") as app:
        app.extractall("/app")
        for name in app.namelist():
            if name.startswith("gametree/") and name.endswith(".pyc"):
                with suppress(ImportError):  # it needs a library that only the desktop has
                    import_module(
                        name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
                    )
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    used = {file.partition(".zip/")[2] for file in files} | {"encodings/utf_8.py"}
    _compile("python_stdlib.zip", "stdlib.compiled", lambda name: name in used)


def _compile(source: str, target: str, is_wanted: Callable[[str], bool]) -> None:
    with ZipFile(f"/build/{source}") as old, ZipFile(f"/build/{target}", "w") as new:
        for name in old.namelist():
            if name.endswith(".py") and is_wanted(name):
                level = 0 if name.startswith("gametree/") else 2  # libraries lose their docstrings
                code = compile(old.read(name), name, "exec", dont_inherit=True, optimize=level)
                new.writestr(ZipInfo(f"{name}c"), MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            elif not name.startswith(_UNUSED):
                new.writestr(ZipInfo(name), old.read(name))

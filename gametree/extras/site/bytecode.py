"""Run inside Pyodide while a site is built. From bytecode, it starts in a third of the time."""

import marshal
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

_UNUSED = ("_pyrepl/", "pydoc", "unittest/", "xmlrpc/", "doctest.py", "pdb.py", "_pydecimal.py")


def main(*modules: str) -> None:
    """Compile all of the app, and what `modules` use of the standard library."""
    _compile("app.zip", "app.compiled", lambda name: True)
    with ZipFile("/build/app.compiled") as app:
        app.extractall("/app")
    sys.path.insert(0, "/app")
    for name in modules:
        import_module(name)
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    used = {file.partition(".zip/")[2] for file in files} | {"encodings/utf_8.py"}
    _compile("python_stdlib.zip", "stdlib.compiled", used.__contains__)


def _compile(source: str, target: str, is_wanted: Callable[[str], bool]) -> None:
    with ZipFile(f"/build/{source}") as old, ZipFile(f"/build/{target}", "w") as new:
        for name in (name for name in old.namelist() if not name.startswith(_UNUSED)):
            content = old.read(name)
            if name.endswith(".py") and is_wanted(name):
                level = 0 if name.startswith("gametree/") else 2  # libraries lose their docstrings
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            new.writestr(ZipInfo(name), content)

"""How the core uses a feature without importing it, so that it works with the feature deleted."""

from pkgutil import resolve_name
from typing import Any, ClassVar

from gametree.tree.errors import GameTreeError

# Where each function is, as "module:name". The package's __init__.py fills this in.
HOOKS: dict[str, str] = {}


def find(place: str) -> Any:
    """Import what is at "module:name". Returns None if that part of the package is absent."""
    try:
        return resolve_name(place)
    except ModuleNotFoundError as error:
        if str(error.name).startswith("gametree."):
            return None
        raise


def optional_hook(name: str) -> Any:
    """A feature's function, or None if the feature is absent."""
    return find(HOOKS[name])


def hook(name: str) -> Any:
    """A feature's function that the caller cannot do without."""
    function = optional_hook(name)
    if function is None:
        raise GameTreeError(f"This needs {HOOKS[name]}, which is missing. Install gametree again.")
    return function


class Displayable:
    """An object that shows itself in a notebook, with code that is loaded only then."""

    # The "module:name" of a function that takes the object and returns its MIME bundle.
    _shown_by: ClassVar[str]

    def _repr_mimebundle_(self, **_: object) -> Any:
        display = find(self._shown_by)
        return display(self) if display else None

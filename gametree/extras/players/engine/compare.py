"""`compare`: what each technique does to the search of one position."""

from collections import UserDict
from collections.abc import Mapping
from functools import partial
from inspect import signature
from typing import Any

from gametree.extras.games.protocol import Game
from gametree.extras.mcts.search import MonteCarloResult, mcts
from gametree.extras.players.engine.choose import choose
from gametree.extras.players.engine.found import Found
from gametree.tree.errors import GameTreeError, brief, check_choice
from gametree.tree.hooks import Displayable
from gametree.tree.values import short

_STEPS = ("pruning", "ordering", "table", "deepening", "quickest")
_COLUMNS = ("", "move", "value", "depth", "nodes", "cuts", "table hits", "seconds")


class Comparison(Displayable, UserDict[str, Any]):
    """The result of a search under each name. In a notebook it shows as a table and a plot."""

    _shown_by = "gametree.extras.players.engine.display:display_comparison"

    @property
    def rows(self) -> list[tuple[str, ...]]:
        """The table as text, its headings first."""
        return [_COLUMNS, *(_row(name, found) for name, found in self.items())]

    def __repr__(self) -> str:
        rows = self.rows
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        return "\n".join(
            "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
        )


def compare(
    game: Game,
    state: Any = None,
    settings: Mapping[str, Mapping[str, Any] | str] | None = None,
    **common: Any,
) -> Comparison:
    """Search one position under several settings, each a name and keywords for `gt.choose`.

    Other keywords are common to them all. With no settings, it starts from plain minimax and
    switches on one exact technique after another. A setting that is "mcts", or is called that, or
    has `iterations`, is a search by `gt.mcts`.

    >>> import gametree as gt
    >>> game, ways = gt.games.Halving(30), {"off": {"table": False}, "on": {}}
    >>> result = gt.compare(game, game.initial, ways, depth=12)
    >>> result["on"].nodes < result["off"].nodes
    True
    """
    for keyword in common:
        check_choice("setting", keyword, _keywords(choose) + _keywords(mcts))
    settings = _one_by_one(common) if settings is None else settings
    is_named = isinstance(settings, Mapping) and len(settings) > 0
    if not is_named or not all(isinstance(s, Mapping) or s == "mcts" for s in settings.values()):
        raise GameTreeError(
            f"settings={brief(settings)} must give each setting a name and its keywords, like "
            "{'no table': {'table': False}, 'table': {'table': True}}."
        )
    plans = {str(name): _plan(name, own, common) for name, own in settings.items()}
    return Comparison({name: plan(game, state) for name, plan in plans.items()})


def _plan(name: object, given: Mapping[str, Any] | str, common: Mapping[str, Any]) -> partial[Any]:
    """A search with its own keywords, and those of the common ones that it takes."""
    own = {} if isinstance(given, str) else given
    search: Any = mcts if "mcts" in (name, given) or "iterations" in own else choose
    takes = _keywords(search)
    for keyword in own:
        check_choice("setting", keyword, takes)
    shared = {keyword: common[keyword] for keyword in common if keyword in takes}
    return partial(search, **shared | dict(own))


def _keywords(search: Any) -> list[str]:
    """The parameters of a search, but for the game and the state."""
    return list(signature(search).parameters)[2:]


def _one_by_one(common: Mapping[str, Any]) -> dict[str, dict[str, bool]]:
    """Settings that start from minimax and add one switch at a time, where `common` allows."""
    steps = [step for step in _STEPS if step not in common]
    if common.get("seconds") and "deepening" in steps:
        steps.remove("deepening")
    names = ["minimax" if "pruning" in steps else "as given", *(f"+ {step}" for step in steps)]
    return {name: dict.fromkeys(steps[count:], False) for count, name in enumerate(names)}


def _row(name: str, found: Found | MonteCarloResult) -> tuple[str, ...]:
    depth = cuts = hits = "–"
    if isinstance(found, Found):
        depth = "end" if found.depth is None else str(found.depth)
        cuts, hits = f"{found.cuts:,}", f"{found.hits:,}"
    move = "–" if found.move is None else str(found.move)
    value = "–" if found.value is None else short(found.value, "≈")
    return name, move, value, depth, f"{found.nodes:,}", cuts, hits, f"{found.seconds:.3f}"

"""`compare`: what each technique does to the search of one position."""

from collections.abc import Iterator, Mapping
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


class Comparison(Displayable, Mapping[str, Any]):
    """The result of a search under each name. In a notebook it shows as a table and a plot."""

    _shown_by = "gametree.extras.players.engine.display:display_comparison"

    def __init__(self, results: dict[str, Found | MonteCarloResult]) -> None:
        self._results = results

    def __getitem__(self, name: str) -> Any:
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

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
    for keyword in common:
        check_choice("setting", keyword, _keywords(choose) | _keywords(mcts))
    return partial(search, **{key: common[key] for key in common if key in takes} | dict(own))


def _keywords(search: Any) -> dict[str, Any]:
    return dict(list(signature(search).parameters.items())[2:])


def _one_by_one(common: Mapping[str, Any]) -> dict[str, dict[str, bool]]:
    fixed = {*common, *(["deepening"] if common.get("seconds") else [])}
    steps = [step for step in _STEPS if step not in fixed]
    names = ["minimax" if "pruning" in steps else "as given", *(f"+ {step}" for step in steps)]
    return {name: dict.fromkeys(steps[count:], False) for count, name in enumerate(names)}


def _row(name: str, found: Found | MonteCarloResult) -> tuple[str, ...]:
    depth, counts = "–", [f"{found.nodes:,}", "–", "–"]
    if isinstance(found, Found):
        depth = "end" if found.depth is None else str(found.depth)
        counts = [f"{count:,}" for count in (found.nodes, found.cuts, found.hits)]
    move = "–" if found.move is None else str(found.move)
    value = "–" if found.value is None else short(found.value, "≈")
    return name, move, value, depth, *counts, f"{found.seconds:.3f}"

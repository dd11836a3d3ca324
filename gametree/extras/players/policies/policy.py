"""Policies: what a player does in each state, and what one policy is worth against another."""

import inspect
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from numbers import Real
from random import Random
from typing import Any, TypeAlias

from gametree.extras.games.as_game import Odds, is_tree, players_of, rules_of
from gametree.extras.games.protocol import Game, takes
from gametree.extras.games.rules import PlayersGame, Rules
from gametree.extras.mcts.search import mcts
from gametree.extras.players.solving.retrograde import StateValues, back_up
from gametree.extras.players.solving.state_graph import StateGraph
from gametree.search.trace import SearchResult
from gametree.tree.errors import GameTreeError, brief, check_choice
from gametree.tree.game_tree import GameTree, assemble, sketch_of, title_and_credit
from gametree.tree.values import Number, exact, exact_probabilities, simplify

# A name, or a mapping or a function from a state to a move or to {move: chance}.
# A function may take (game, state) and may give (value, move), as the textbook's do.
Policy: TypeAlias = str | Mapping[Any, Any] | Callable[..., Any]
NAMES = ("minimax", "random", "partner", "expectimax", "mcts")
_PROBES = 50  # states in which to ask a player, to learn which part of its answer is the move


class Plan(dict[str, Any]):
    """A policy on a tree: a dict from node to child, which can be called as a game's policy is."""

    def __call__(self, node: str) -> Any:
        return self[node]


class _Pairs(Odds):
    """Stands for {move: chance} where the moves cannot be the keys of a dict."""


def policy(
    source: Game | GameTree,
    kind: Policy = "minimax",
    *,
    noise: float | Fraction = 0,
    against: Policy | None = None,
) -> Callable[[Any], Any]:
    """One of the usual policies, for whichever player is to move.

    "minimax" plays perfectly, "random" picks any move, "partner" helps the other player, "mcts"
    asks `gt.mcts`, and "expectimax" is the best reply to the policy `against` ("random" unless
    given). With the chance `noise`, a move is random instead; `kind` may be a policy of your own.

    >>> import gametree as gt
    >>> tree = gt.build([3, [1, 9]])
    >>> gt.policy(tree)
    {'A': 'L1', 'B': 'L2'}
    >>> gt.policy(tree, noise=0.2)["B"]
    {'L2': 0.9, 'L3': 0.1}
    >>> gt.policy(tree, "expectimax")["A"]
    'B'
    """
    game, slip = rules_of(source), exact(noise)
    if not 0 <= slip <= 1:
        raise GameTreeError(f"noise={brief(noise)} is not a chance. Give a number from 0 to 1.")
    if against is not None and kind != "expectimax":
        raise GameTreeError("Only 'expectimax' plays against=…. Use that kind, or drop against=.")
    follow = follower(game, kind, against)

    def decide(state: Any) -> Any:
        check_turn(game, state := game.start(state))
        odds = _blurred(follow(state), game.actions(state), slip)
        if len(odds) == 1:
            return odds[0][0]
        return dict(odds) if all(isinstance(move, Hashable) for move, _ in odds) else _Pairs(odds)

    if not is_tree(game):
        return decide
    nodes = (node for node in game.tree if has_choice(game, node))
    return Plan({n: decide(n) for n in nodes if not isinstance(kind, Mapping) or n in kind})


def policy_value(source: Game | GameTree, first: Policy, second: Policy) -> Number:
    """What the first player gets, on average, when each of the two follows a policy.

    On a tree, `first` plays MAX and `second` plays MIN. The answer is exact, unless play can come
    back to a state by chance: then it is a float, within a billionth of the range of utilities.

    >>> import gametree as gt
    >>> tree = gt.build([3, [1, 9]])
    >>> gt.policy_value(tree, "minimax", "random"), gt.policy_value(tree, {"A": "B"}, "random")
    (3, 5)
    """
    game = rules_of(source)
    starter = players_of(game)[0]
    one, two = follower(game, first), follower(game, second)
    graph = StateGraph(
        game, [game.initial], lambda s: (one if game.to_move(s) == starter else two)(s)
    )
    return back_up(graph, lambda player: True, graph.draw()).values[0]


def strategy(tree: GameTree, policy: Policy = "minimax", *, player: str = "max") -> GameTree:
    """The part of a tree that one player's policy can reach: its moves, and every reply.

    The ids stay the same. Where the policy leaves its move to chance, the node is a chance node.

    >>> import gametree as gt
    >>> gt.strategy(gt.build([[3, 5], [2, 9]])).leaves
    ['L1', 'L2']
    """
    check_choice("player", player, ("max", "min"))
    top = sketch_of(tree)
    follow = follower(rules_of(tree), policy)
    for part in top.walk():  # it goes on into the children that are kept
        if part.kind == player:
            odds = dict(follow(part.id))
            part.children = [child for child in part.children if child.id in odds]
            if len(odds) > 1:
                part.kind = "chance"
                for child in part.children:
                    child.probability = odds[child.id]
    return assemble(top, **title_and_credit(tree))


def has_choice(game: Rules, state: Any) -> bool:
    return not game.is_terminal(state) and not game.chances(state)


def check_turn(game: Rules, state: Any) -> None:
    if not has_choice(game, state):
        raise GameTreeError(
            f"Nobody has a move to choose in {brief(state)}: the game is over or a roll is due."
        )


def sample(odds: Odds, random: Random) -> Any:
    """One of the moves, drawn by its chance."""
    return random.choices([move for move, _ in odds], [float(chance) for _, chance in odds])[0]


def follower(
    game: Rules, given: Policy, against: Policy | None = None, seed: int = 0
) -> Callable[[Any], Odds]:
    """A policy in any form, as a function to legal (move, chance) pairs."""
    given = plain_policy(game, given, seed)
    if isinstance(given, str):
        check_choice("policy", given, NAMES)
        if given == "random":
            return lambda state: _evenly(game.actions(state))
        return _best_play(game, given, follower(game, "random" if against is None else against))
    if not isinstance(given, Mapping):
        ask = drop_values(game, given)
        return lambda state: odds_of(game, state, ask(state))

    def follow(state: Any) -> Odds:
        moves = game.actions(state)
        try:
            return odds_of(game, state, given[state])
        except KeyError:
            if len(moves) == 1:
                return _evenly(moves)
            raise GameTreeError(
                f"The policy has no move for {brief(state)}. Add one of {brief(moves, 80)}."
            ) from None

    return follow


def plain_policy(game: Rules, given: Policy, seed: int = 0) -> Policy:
    """A policy in any form, as a name, a mapping or a function of a state alone."""
    given = getattr(given, "policy", given)  # a solved game is a mapping too, but to values
    if isinstance(given, str) and given == "mcts":
        return mcts_policy(game, seed)
    if isinstance(given, str | Mapping):
        return given
    function, own, names = given, PlayersGame(game), []
    with suppress(ValueError, TypeError):  # some built-in functions do not say what they take
        names = list(inspect.signature(given).parameters)[:2]
    if takes(function, 1) and names != ["game", "state"]:
        return function
    if takes(function, 2) and names[1:] == ["game"]:  # the order of the book's own code
        return lambda state: function(state, own)
    if takes(function, 2) and names[0] != "state":
        return lambda state: function(own, state)
    raise GameTreeError(
        f"{brief(getattr(given, '__name__', given))} is not a policy. Give a name such as "
        "'minimax', a dict from a state to a move, or a function of (state) or of (game, state) "
        "that returns a move. Any further parameter needs a default value."
    )


def mcts_policy(game: Rules, seed: int, **options: Any) -> Callable[[Any], SearchResult]:
    seeds = Random(seed)  # one for each move, or every game of a match would be the same
    return lambda state: mcts(game, state, seed=seeds.getrandbits(32), **options)


def drop_values(game: Rules, player: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A player that may answer with a value and a move, in either order, as one that gives moves.

    Where moves are numbers, both parts may be legal. Then the order is that of the player's other
    answers, and if there are none yet, it is asked in other states.
    """
    places = {0, 1}  # where the move may stand, by the answers so far

    def narrow(state: Any, answer: Any) -> bool:
        """Learn from an answer, and say whether it is a value with a legal move."""
        if not isinstance(answer, tuple | list) or len(answer) < 2:
            return False
        moves = game.actions(state)
        fits = {at for at in places if isinstance(answer[1 - at], Real) and answer[at] in moves}
        if answer in moves or not fits:
            return False
        places.intersection_update(fits)
        return True

    def ask(state: Any) -> Any:
        if not narrow(state, answer := player(state)):
            return answer
        if len(places) == 1 or answer[0] == answer[1]:
            return answer[min(places)]
        for other in chain(game.wander(state, _PROBES), game.wander(game.initial, _PROBES)):
            if has_choice(game, other) and narrow(other, player(other)) and len(places) == 1:
                return answer[min(places)]
        raise GameTreeError(
            f"The policy gives {brief(answer)} in {brief(state)}, and either part could be the "
            "move. Make it return the move alone."
        )

    return ask


def odds_of(game: Rules, state: Any, answer: Any) -> Odds:
    """What a policy answered in a state, checked."""
    answer = answer.move if isinstance(answer, SearchResult) else answer
    if not isinstance(answer, Mapping | _Pairs) or answer in game.actions(state):
        return [(_legal(game, state, answer), 1)]
    pairs = list(answer.items()) if isinstance(answer, Mapping) else answer
    moves = [_legal(game, state, move) for move, _ in pairs]
    try:
        chances = exact_probabilities(*(exact(chance) for _, chance in pairs))
    except GameTreeError as error:
        raise GameTreeError(f"The policy for {brief(state)} has {error}") from None
    return [(move, chance) for move, chance in zip(moves, chances, strict=True) if chance]


def _legal(game: Rules, state: Any, move: Any) -> Any:
    moves = game.actions(state)
    if move in moves:
        return moves[moves.index(move)]
    if is_tree(game):
        for child in moves:
            labels = (game.tree[state][child].get("move"), game.tree.nodes[child].get("label"))
            if str(move) in (str(label) for label in labels if label is not None):
                return child
    raise GameTreeError(
        f"The policy plays {brief(move)} in {brief(state)}, where the moves are "
        f"{brief(moves, 80)}. Make it give one of them."
    )


def _evenly(moves: Sequence[Any]) -> Odds:
    share = Fraction(1, len(moves))
    return [(move, share) for move in moves]


def _blurred(odds: Odds, moves: Sequence[Any], noise: Number) -> Odds:
    if not noise:
        return odds
    meant = [sum(chance for other, chance in odds if other == move) for move in moves]
    pairs = zip(_evenly(moves), meant, strict=True)
    return [(move, simplify(noise * even + (1 - noise) * chance)) for (move, even), chance in pairs]


def _best_play(game: Rules, kind: str, other: Callable[[Any], Odds]) -> Callable[[Any], Odds]:
    """Solves the game when it is first asked, and again for any state that was not reached."""
    starter = players_of(game)[0]
    solved: list[tuple[Any, StateValues]] = []

    def solve(state: Any, mover: Any) -> StateValues:
        def fixed(state: Any) -> Odds | None:
            return other(state) if kind == "expectimax" and game.to_move(state) != mover else None

        def maximises(player: Any) -> bool:
            return bool(mover != starter if kind == "partner" else player == starter)

        graph = StateGraph(game, [state], fixed)
        return back_up(graph, maximises, graph.draw())

    def follow(state: Any) -> Odds:
        key, mover = game.key(state), game.to_move(state)
        side = None if kind == "minimax" else mover
        known = (found for whose, found in solved if whose == side and key in found.graph.places)
        if (found := next(known, None)) is None:
            solved.append((side, found := solve(state, mover)))
        # On a tree the first best move is taken, as gt.minimax takes it.
        best = found.best_moves(found.graph.places[key], quickest=not is_tree(game))
        return [(best[0], 1)]

    return follow

"""Work out from the names of a function's parameters how it may be called."""

import inspect
import re
from collections.abc import Callable
from inspect import Parameter
from itertools import islice, product
from typing import Any

from gametree.exercises.code.call import Call, Given, subject_name
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.values import INF

_Values = tuple[object, ...]  # what a parameter may take at the root, the likeliest first
_DEEP = 64  # more than any tree here
_DEPTHS = (_DEEP, 0, _DEEP + 1)  # it may count down or up, and depth % 2 may say who moves
# The patterns match a name in lower case and without underscores.
_CLEAR_NAMES: dict[str, _Values] = {
    r".*alpha.*|α|a|lo|low|lower|lowerbound": (-INF,),
    r".*beta.*|β|b|hi|high|upper|upperbound": (INF,),
    r"ismax.*|maximi[sz](e|ing.*)|maxs?turn": (True,),
    r"ismin.*|minimi[sz](e|ing.*)|mins?turn": (False,),
    r".*(depth|level|limit).*|d|ply|plies": _DEPTHS,
    r"sign": (1,),
}
# These names do not say how a player is written. A value here can earn a pass, but never blame.
_VAGUE_NAMES: dict[str, _Values] = {
    r"colou?r": (1,),
    r"(opp|rival|enemy|other|min(?!e)).*": ("MIN", "min", False),
    r".*(max|player|turn|agent|side|who|mover|kind|mine).*|me|my.*": (True, "MAX", "max", 0),
}
_GAME_NAMES = ("game", "g", "rules", "problem")
_NODE_NAMES = ("node", "root", "tree", "state", "board", "position")
_EVALUATION = re.compile(r"eval|heur|estim|score|^h$", re.IGNORECASE)
_CUTOFF = re.compile(r"(is_)?cut_?off(_test|_fn)?")
_MOST_CALLS = 48


def calls_of(function: Callable[..., Any]) -> list[Call]:
    """The calls that a function's signature suggests, the likeliest first."""
    parameters = _parameters_of(function)
    options = {each.name: _options(each) for each in parameters}
    games = [name for name in options if name in _GAME_NAMES and not options[name]]
    # The node has one of the usual names, or else it is the first whose name means nothing else.
    nodes = [name for name in options if name in _NODE_NAMES]
    nodes += [name for name in options if not _meanings(name) and name not in games]
    if games and nodes:
        options |= _game_options(parameters) | {games[0]: (Given.GAME,), nodes[0]: (Given.STATE,)}
    else:
        options[(nodes or games or list(options))[0]] = (Given.ROOT,)
    ways = product(*(values or (...,) for values in options.values()))
    calls = [_make_call(function, parameters, way) for way in islice(ways, _MOST_CALLS)]
    if not all(options.values()):
        raise calls[0].cannot_tell()
    return calls


def _parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    """A function's parameters, without *args and **kwargs."""
    try:
        every = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        raise GameTreeError(
            f"{brief(function)} is not a function that can be checked. Give your function's name "
            "with no brackets after it: gt.check_code(my_alphabeta, 'alphabeta')."
        ) from None
    named = [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    if not named:
        raise GameTreeError("Your function takes no node. Start it like this: def search(node):")
    return named


def _meanings(name: str, table: dict[str, _Values] = _CLEAR_NAMES | _VAGUE_NAMES) -> _Values:
    """The values that a parameter of this name may take at the root. The first match counts."""
    letters = name.lower().replace("_", "")
    return next((values for names, values in table.items() if re.fullmatch(names, letters)), ())


def _options(parameter: Parameter) -> _Values:
    """The values to try for a parameter that is not the node."""
    meanings = _meanings(parameter.name)
    if parameter.default is parameter.empty:
        return meanings
    # A default is part of the answer, so alpha=0 must fail. Only a depth limit is ours to lift.
    is_limit = meanings is _DEPTHS and type(parameter.default) is int and parameter.default > 1
    return (parameter.default, _DEEP) if is_limit else (parameter.default,)


def _game_options(parameters: list[Parameter]) -> dict[str, _Values]:
    """The values for an evaluation and for a depth limit, which is kept only if there is one."""
    evaluations = [each.name for each in parameters if _EVALUATION.search(each.name)]
    if not evaluations:
        return {}
    depths = [p.name for p in parameters if _meanings(p.name) is _DEPTHS or p.name == "cutoff"]
    options: dict[str, _Values] = {}
    for each in parameters:
        if each.name in evaluations:
            options[each.name] = (Given.EVALUATE,)
        elif _CUTOFF.fullmatch(each.name) and type(each.default) is not int:
            options[each.name] = (Given.CUTOFF,) if each.default else (None,)
        elif each.name in depths and each.default != 0:
            options[each.name] = (Given.DEPTH,)
            if each.name == "d":
                options[each.name] += (Given.DEPTH_LESS_ONE,)
            if len(depths) > 1:  # one of them may count up to the other
                options[each.name] += (0,)
    return options


def _make_call(function: Callable[..., Any], parameters: list[Parameter], values: _Values) -> Call:
    """The call with these values. Only a leading node, game or state is passed by position."""
    call = Call(function, positional=[], named={}, guessed=[])
    for place, (parameter, value) in enumerate(zip(parameters, values, strict=True)):
        is_next = place == len(call.positional) and parameter.kind != parameter.KEYWORD_ONLY
        if parameter.kind == parameter.POSITIONAL_ONLY or (subject_name(value) and is_next):
            call.positional.append(value)
        elif value is not parameter.default:
            call.named[parameter.name] = value
        is_clear = isinstance(value, Given) or _meanings(parameter.name, _CLEAR_NAMES)
        if not is_clear and parameter.default is parameter.empty:
            call.guessed.append(parameter.name)
    return call

"""The ways to call a student's function, and what one call did."""

import inspect
import io
import linecache
import re
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from itertools import islice, product
from numbers import Real
from types import FrameType
from typing import Any

from gametree.exercises.code.given import OnUse, StudentGame, StudentNode, height, node_id
from gametree.exercises.plain_tree import Node, places
from gametree.guard import Guard, Stopped
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.values import INF
from gametree.tree.wording import join_words

_Names = dict[str, tuple[object, ...]]
_DEEP = 64  # more than any tree here
_DEPTHS = (_DEEP, 0, _DEEP + 1)  # it may count down or up, and depth % 2 may say who moves
# What a parameter takes at the root, by its name in lower case and without underscores.
_CLEAR_NAMES: _Names = {
    r".*alpha.*|α|a|lo|low|lower|lowerbound": (-INF,),
    r".*beta.*|β|b|hi|high|upper|upperbound": (INF,),
    r"ismax.*|maximi[sz](e|ing.*)|maxs?turn": (True,),
    r"ismin.*|minimi[sz](e|ing.*)|mins?turn": (False,),
    r".*(depth|level|limit).*|d|ply|plies": _DEPTHS,
    r"sign": (1,),
}
# These names do not say how a player is written. A value here can earn a pass, but never blame.
_VAGUE_NAMES: _Names = {
    r"colou?r": (1,),
    r"(opp|rival|enemy|other|min(?!e)).*": ("MIN", "min", False),
    r".*(max|player|turn|agent|side|who|mover|kind|mine).*|me|my.*": (True, "MAX", "max", 0),
}
_GAME_NAMES = ("game", "g", "rules", "problem")
_NODE_NAMES = ("node", "root", "tree", "state", "board", "position")


class _Given(Enum):
    """An argument that is made anew for each tree. Its value is how a message writes it."""

    ROOT = "root"
    GAME = "game"
    STATE = "game.initial"
    EVALUATE = "game.evaluate"
    CUTOFF = "game.cutoff"
    DEPTH = 0
    DEPTH_LESS_ONE = 1  # aima-python's d, which does not count the root's own move


def is_number(thing: object) -> bool:
    return isinstance(thing, Real) and not isinstance(thing, bool)


@dataclass
class Run:
    """What one call did."""

    result: Any = None
    stopped: str = ""  # why the guard ended it
    error: BaseException | None = None
    line: str = ""  # where either happened
    printed: str = ""
    has_looked: bool = False  # at anything that it was given
    touched: dict[str, None] = field(default_factory=dict)  # nodes, in the order first used
    read: dict[str, None] = field(default_factory=dict)  # leaves; a second look is no new read
    estimated: dict[str, None] = field(default_factory=dict)  # ends taken for unfinished games
    returned: dict[str, Any] = field(default_factory=dict)  # by the calls that took each node

    def note(self, node: Node, attribute: str) -> None:
        self.has_looked = True
        if attribute == "estimate":
            self.estimated[node.id] = None
        if attribute == "kind":
            return
        if node.children:
            self.touched[node.id] = None
        elif attribute == "value":
            self.touched[node.id] = self.read[node.id] = None

    def note_return(self, frame: FrameType, result: object) -> None:
        if frame.f_code.co_flags & inspect.CO_GENERATOR:
            return
        if is_number(result) or (isinstance(result, tuple | list) and any(map(is_number, result))):
            variables, code = frame.f_locals, frame.f_code
            nodes = (node_id(variables.get(name)) for name in code.co_varnames[: code.co_argcount])
            if node := next(filter(None, nodes), None):
                self.returned[node] = result


@dataclass(frozen=True)
class Call:
    """A function, and what to give it for each parameter."""

    function: Callable[..., Any]
    positional: tuple[object, ...]
    named: dict[str, object]
    guessed: tuple[str, ...]  # the parameters whose names do not say what they take
    before: Callable[[], object] = lambda: None  # done ahead of each run

    @property
    def takes_game(self) -> bool:
        return self._takes(_Given.GAME)

    @property
    def has_limit(self) -> bool:
        return any(map(self._takes, (_Given.DEPTH, _Given.DEPTH_LESS_ONE, _Given.CUTOFF)))

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", "function")

    def _takes(self, given: _Given) -> bool:
        return any(value is given for value in (*self.positional, *self.named.values()))

    def _arguments(self, root: Node, note: OnUse) -> dict[_Given, object]:
        if not self.takes_game:
            return {_Given.ROOT: StudentNode(root, False, note)}
        game, depth = StudentGame(root, self.has_limit, note), height(root)
        made = (game, game.initial, game.evaluate, game.cutoff, depth, depth - 1)
        return dict(zip(list(_Given)[1:], made, strict=True))

    def on(self, root: Node) -> Run:
        self.before()
        run, output = Run(), io.StringIO()
        made = self._arguments(root, lambda node, attribute: run.note(node, attribute))
        call = partial(
            self.function,
            *(made[v] if isinstance(v, _Given) else v for v in self.positional),
            **{name: made[v] if isinstance(v, _Given) else v for name, v in self.named.items()},
        )
        code = getattr(inspect.unwrap(self.function), "__code__", None)
        most_lines = 3000 + 300 * sum(1 for _ in places(root))
        most_lines *= 50 if self.takes_game else 1  # a player may deepen, and search it many times
        guard = Guard(code.co_filename if code else "", most_lines, run.note_return)
        try:
            with redirect_stdout(output):
                run.result = guard.run(call)
        except Stopped:
            pass
        except (Exception, SystemExit) as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [(frame.f_code.co_filename, number) for frame, number in frames]
            own = [line for line in lines if guard.is_students(line[0])]
            run.error, run.line = error, _quoted(*own[-1]) if own else ""
        if guard.tripped:
            run.stopped, run.error, run.line = guard.tripped, None, _quoted(*guard.at)
        run.printed = output.getvalue()
        return run

    def written(self, root: Node) -> str:
        """As the student would type it."""

        def shown(value: object) -> str:
            if not isinstance(value, _Given):
                return repr(value)
            return value.value if isinstance(value.value, str) else str(height(root) - value.value)

        named = [f"{name}={shown(value)}" for name, value in self.named.items()]
        return f"{self.name}({', '.join([*map(shown, self.positional), *named])})"

    def cannot_tell(self, problem: str = "") -> GameTreeError:
        """The error that blames nobody. It shows a wrapper, and asks for any guessed parameter."""
        if self.guessed:
            problem += (
                f"\nThe checker cannot tell what to pass to {self.name} as "
                f"{join_words(self.guessed)}. "
                "In this wrapper, replace each ... with the value at the root, where MAX moves."
            )
        own = ["game", "state"] if self.takes_game else ["node"]
        passed = [_subject_name(value) or repr(value) for value in self.positional]
        for name, value in self.named.items():
            stand_in = "..." if name in self.guessed else _subject_name(value)
            passed.append(f"{name}={stand_in or name}")
            if not stand_in:
                own.append(name)
        head, call = f"def wrapper({', '.join(own)}):", f"{self.name}({', '.join(passed)})"
        wrapper = f"{head}\n    result = {call}\n    return result"
        return GameTreeError(f"{problem.strip()}\n\n{wrapper}\n\nGive wrapper to gt.check_code.")


def _subject_name(value: object) -> str:
    """What a wrapper calls the node, the game or the state; "" for any other argument."""
    names = {_Given.ROOT: "node", _Given.GAME: "game", _Given.STATE: "state"}
    return names.get(value, "") if isinstance(value, _Given) else ""


def _quoted(filename: str, number: int) -> str:
    source = linecache.getline(filename, number).strip()
    return f"line {number}: {source}" if source else f"line {number}"


def calls_of(function: Callable[..., Any]) -> list[Call]:
    """The calls that its signature suggests, the likeliest first."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        raise GameTreeError(
            f"{brief(function)} is not a function that can be checked. Give your function's name "
            "with no brackets after it: gt.check_code(my_alphabeta, 'alphabeta')."
        ) from None
    proper = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if not proper:
        raise GameTreeError("Your function takes no node. Start it like this: def search(node):")
    options = {p.name: _options(p) for p in proper}
    games = [name for name in options if name in _GAME_NAMES and not options[name]]
    # The node has one of the usual names, or else it is the first whose name means nothing else.
    nodes = [name for name in options if name in _NODE_NAMES]
    nodes += [name for name in options if not _meanings(name) and name not in games]
    if games and nodes:
        options |= _game_options(proper) | {games[0]: (_Given.GAME,), nodes[0]: (_Given.STATE,)}
    else:
        options[[*nodes, *games, *options][0]] = (_Given.ROOT,)
    unknown = {name: (...,) for name, values in options.items() if not values}
    ways = islice(product(*(options | unknown).values()), 48)
    calls = [_call(function, proper, dict(zip(options, way, strict=True))) for way in ways]
    if unknown:
        raise calls[0].cannot_tell()
    return calls


def _game_options(parameters: list[inspect.Parameter]) -> dict[str, tuple[object, ...]]:
    """A depth is a limit to be kept only where there is an evaluation to use at it."""
    evaluates = [p for p in parameters if re.search(r"eval|heur|estim|score|^h$", p.name.lower())]
    depths = [p for p in parameters if _meanings(p.name) is _DEPTHS or p.name == "cutoff"]
    options: dict[str, tuple[object, ...]] = {}
    for p in parameters if evaluates else ():
        if p in evaluates:
            options[p.name] = (_Given.EVALUATE,)
        elif re.fullmatch(r"(is_)?cut_?off(_test|_fn)?", p.name) and type(p.default) is not int:
            options[p.name] = (_Given.CUTOFF,) if p.default else (None,)
        elif p in depths and p.default != 0:
            others = [_Given.DEPTH_LESS_ONE] * (p.name == "d") + [0] * (len(depths) > 1)
            options[p.name] = (_Given.DEPTH, *others)
    return options


def _meanings(name: str, table: _Names = _CLEAR_NAMES | _VAGUE_NAMES) -> tuple[object, ...]:
    """The values that a parameter of this name may take at the root. The first match counts."""
    letters = name.lower().replace("_", "")
    return next((values for names, values in table.items() if re.fullmatch(names, letters)), ())


def _options(parameter: inspect.Parameter) -> tuple[object, ...]:
    meanings = _meanings(parameter.name)
    if parameter.default is parameter.empty:
        return meanings
    # A default is part of the answer, so alpha=0 must fail. Only a depth limit is ours to lift.
    is_limit = meanings is _DEPTHS and type(parameter.default) is int and parameter.default > 1
    return (parameter.default, _DEEP) if is_limit else (parameter.default,)


def _call(
    function: Callable[..., Any], parameters: list[inspect.Parameter], values: dict[str, object]
) -> Call:
    positional: list[object] = []
    named, guessed = {}, []
    for place, parameter in enumerate(parameters):
        value = values[parameter.name]
        is_next = place == len(positional) and parameter.kind != parameter.KEYWORD_ONLY
        if parameter.kind == parameter.POSITIONAL_ONLY or (_subject_name(value) and is_next):
            positional.append(value)
        elif value is not parameter.default:
            named[parameter.name] = value
        is_clear = isinstance(value, _Given) or _meanings(parameter.name, _CLEAR_NAMES)
        if not is_clear and parameter.default is parameter.empty:
            guessed.append(parameter.name)
    return Call(function, tuple(positional), named, tuple(guessed))

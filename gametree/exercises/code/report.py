"""Telling a student what their function did, in words and as a trace to step through."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from gametree.exercises.code.call import Call, Run, is_number
from gametree.exercises.code.given import StudentGame, StudentNode
from gametree.exercises.code.judge import CodeStyle, Task, Trial, is_bare_move, is_same
from gametree.exercises.feedback import Feedback
from gametree.exercises.mistakes import MISTAKES
from gametree.exercises.plain_tree import Node, names_of, places, tree_of
from gametree.exercises.sentences import formula
from gametree.guard import MOST_CALLS, MOST_SECONDS
from gametree.search import recorder
from gametree.search.events import Event, Interval
from gametree.search.rerun import NO_SEARCH
from gametree.search.settings import TIES, Settings, when_it_cuts
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree, walk
from gametree.tree.values import INF, Number, exact, pretty
from gametree.tree.wording import join_words

_STOPPED = {
    "loop": "never finished, so it was stopped. Look for a loop whose condition never changes",
    "slow": f"was still running after {MOST_SECONDS} seconds, so it was stopped",
    "recursion": f"was stopped {MOST_CALLS} calls deep. Check that it calls itself on a child, "
    "and not on the same node, and that it stops at a leaf",
}
_NODE = 'A node has kind ("max", "min", "chance" or "leaf"), children, value and probability.'
_GAME = (
    "A game has to_move, actions, result, is_terminal, utility and chances. Only it can look "
    'into a state. Its players are "MAX" and "MIN".'
)
_KEEPS = "Does it keep something in a global variable, or in a default argument?"
_NONE = (
    "A None comes from a call that ends without a return, from the value of a node that is "
    "not a leaf, or from the probability of a node that is not under chance."
)
# An error that names one of our objects, or a player that our games do not have.
_MISMATCH = re.compile(r"Student(Node|Game|State)|is no player")
_MOST_PRINTED = 12
# The code that ran is the student's, so none of ours is shown beside it.
_ATTEMPT = replace(NO_SEARCH, name="your function", title="Your function")


@dataclass(frozen=True, repr=False)
class Replay(Feedback):
    """Feedback with the student's own run, `attempt`, on the same tree as `trace`.

    That tree is also `root` or `game`, whichever the function takes, to call it on.
    """

    _shown_by = "gametree.exercises.code.display:display_replay"

    attempt: Trace | None = None
    root: StudentNode | None = field(default=None, compare=False)
    game: StudentGame | None = field(default=None, compare=False)


def praise(task: Task, runs: Sequence[tuple[Trial, Run]], style: CodeStyle) -> str:
    """What a function that passes was seen to do."""
    has_moves = all(style.move(run.result, trial.root) for trial, run in runs)
    found = f"The right value{' and a best move' if has_moves else ''}"
    said = (
        f"{'A best move' if is_bare_move(runs[0][1].result) else found} on all {len(runs)} trees."
    )
    skips = any(trial.skips(run) for trial, run in runs)
    if not task.prunes:
        return said + (f" It skips leaves, which plain {task.algorithm} does not." * skips)
    least = task.ties != "keep" and all(list(run.read) == task.needed(t, style) for t, run in runs)
    rule = f"cuts {when_it_cuts('prune')}" if least else "does not always cut when α = β"
    return f"{said} It searches from the {style.order}, prunes as alpha-beta should, and {rule}."


def check_understood(
    task: Task, call: Call, runs: Sequence[tuple[Trial, Run]], style: CodeStyle
) -> None:
    """Refuse to judge a failure that may come from our way of calling it or reading its result."""
    trial, first = runs[0]
    made = call.written(trial.root)
    is_key = isinstance(first.error, LookupError) and not first.has_looked  # as in graph[node]
    if (is_key or _MISMATCH.search(str(first.error))) and not any(run.read for _, run in runs):
        raise call.cannot_tell(
            f"The checker cannot tell what {call.name} expects: {made} {_raised(first)}\n"
            f"{_GAME if call.takes_game else _NODE} Use only these, or convert them in a wrapper."
        )
    if all(_is_unreadable(run.result, trial) for trial, run in runs):
        raise call.cannot_tell(
            f"The checker cannot tell which value or move is meant: {made} returned "
            f"{brief(first.result)}. Return the value, or a pair of the value and the move, "
            "from the function or from a wrapper."
        )
    # Only the right answer on every tree shows that a guess was what the student meant.
    faults = {task.fault(trial, run, style) for trial, run in runs}
    if call.guessed and not faults <= {None, "order", "skips", "reads"}:
        raise call.cannot_tell()


def _is_unreadable(result: object, trial: Trial) -> bool:
    """Whether a result is no value, move or pair, or may be the index of a best move."""
    if isinstance(result, tuple | list):
        return len(result) != 2
    if is_number(result):
        worths = enumerate(trial.worths.values())
        return any(index == result and worth == trial.value for index, worth in worths)
    return result is not None and not is_bare_move(result)


def _raised(run: Run) -> str:
    said = f"raised {type(run.error).__name__}: {str(run.error)[:200]}".rstrip(": ")
    return f"{said}\n    {run.line}" if run.line else said


@dataclass
class Failure:
    """One faulty run on one small tree."""

    task: Task
    style: CodeStyle
    call: Call
    trial: Trial
    run: Run
    fault: str

    def feedback(
        self, score: float, mistakes: list[str], remembers: bool, after: Node | None
    ) -> Replay:
        """`after` is the tree to run on first, if a function is right on its first run."""
        root, call = self.trial.root, self.call
        earlier = f" after a run on {formula(tree_of(after))}," if after else ""
        lines = [
            f"On the tree {formula(self.tree)},{earlier} {call.written(root)} {self._problem()}"
        ]
        if after:
            lines.append(
                "A first run on this tree is right, so it can answer differently when it is given "
                f"the same tree twice. {_KEEPS}"
            )
        elif self.run.estimated:
            lines.append(
                f"The game is over at {self._listed(self.run.estimated)}, but it used the "
                "evaluation there, which gave 0. Test for the end of the game before the depth."
            )
        elif mistakes:
            ideas = "; or if ".join(MISTAKES[name].description for name in mistakes)
            lines.append(f"This is what you would get if {ideas}.")
        elif self.fault == "value" and (clue := self._clue()):
            lines.append(clue)
        if remembers and not after:
            lines.append(
                f"It also answers differently when it is given the same tree twice. {_KEEPS}"
            )
        lines.append(self._how_to_try())
        if printed := self.run.printed.splitlines():
            if self.fault in ("order", "reads"):
                lines.append("Looking at a leaf's value, even to print it, counts as reading it.")
            shown = [f"    {line[:100]}" for line in printed[:_MOST_PRINTED]]
            lines += ["It printed:", *shown, *["    …"] * (len(printed) > _MOST_PRINTED)]
        settings = Settings(_ATTEMPT.name, order=self.style.order)
        attempt = Trace(self.tree, settings, list(self._events()), _ATTEMPT)
        replay = Replay(False, score, "\n".join(lines), mistakes, self.right, self._parting())
        if call.takes_game:
            game = StudentGame(root, call.has_limit, lambda *_: None)
            return replace(replay, attempt=attempt, game=game)
        return replace(replay, attempt=attempt, root=StudentNode(root, False, lambda *_: None))

    def _how_to_try(self) -> str:
        task, given = self.task, "game" if self.call.takes_game else "root"
        stated = {"ties": task.ties, "order": task.order}
        rules = "".join(f', {name}="{rule}"' for name, rule in stated.items() if rule)
        check = f'gt.check_code({self.call.name}, "{task.algorithm}"{rules})'
        return f"To make that call yourself, first set {given} = {check}.{given}"

    @cached_property
    def tree(self) -> GameTree:
        return tree_of(self.trial.root)

    @cached_property
    def names(self) -> dict[str, str]:
        return names_of(self.trial.root)

    @cached_property
    def right(self) -> Trace:
        """The right search, under the tie rule that the student's run is nearest to."""
        settings = self.task.settings(self.style)
        rules = [settings.ties] if self.task.ties or not settings.prunes else TIES
        traces = [recorder.run(self.tree, replace(settings, ties=ties)) for ties in rules]
        read = {self.names[leaf] for leaf in self.run.read}
        return min(traces, key=lambda trace: len(read ^ set(trace.evaluated)))

    def _problem(self) -> str:
        run, right = self.run, pretty(self.trial.value)
        found = "chose a best move" if is_bare_move(run.result) else "returned the right value"
        match self.fault:
            case "stopped":
                return f"{_STOPPED[run.stopped]}.\n    {run.line}"
            case "error" if "NoneType" in str(run.error) and not self.call.takes_game:
                return f"{_raised(run)}\n{_NONE}"
            case "error":
                return _raised(run)
            case "no value" if self.call.takes_game:
                return f"returned {brief(run.result)}. Return one of game.actions(state)."
            case "no value" if run.result is None:
                said = f"returned None, and not {right}. Does every path end with a return?"
                return said if run.touched else f"{said} {_NODE}"
            case "no value":
                return (
                    f"returned {brief(run.result)}, and not {right}. "
                    "Return the value, or a pair of the value and the best child."
                )
            case "value":
                given = _shown(self.style.value(run.result))
                return f"returned {given}, but the root is worth {right}."
            case "move" if is_bare_move(run.result):
                return self._wrong_move().removeprefix("but ")
            case "move":
                return f"returned the right value, {right}, {self._wrong_move()}"
            case "order":
                way = f"from the {self.task.order}" if self.task.order else "in one direction"
                return f"read {self._listed(run.read)}, in that order. Take the children {way}."
            case "skips":
                needed = self.task.needed(self.trial, self.style)
                missed = self._listed(leaf for leaf in needed if leaf not in run.read)
                why = "nothing that it had read ruled that out"
                if self.task.ties == "keep":
                    why = f"the rule here is to cut {when_it_cuts('keep')}"
                return f"{found}, but it skipped {missed}, and {why}."
        extra = [leaf for leaf in run.read if self.names[leaf] in self.right.pruned]
        step = self._parting()
        why = self.right.narrator.sentence(step) if self.right.events[step].kind == "cut" else ""
        said = f"{found}, but it read {self._listed(extra)}, which alpha-beta skips."
        return f"{said} {why}".rstrip()

    def _clue(self) -> str:
        """Where a wrong value may come from, when no known mistake gives it."""
        root, given = self.trial.root, _exact(self.style.value(self.run.result))
        if given is None:
            return ""
        if abs(given) == INF:
            return (
                f"No leaf holds {pretty(given)}, so a starting value was never replaced. "
                'Does it return node.value wherever node.kind == "leaf"?'
            )
        needed = self.task.needed(self.trial, self.style)
        if unread := [leaf for leaf in needed if leaf not in self.run.read]:
            return f"It never read {self._listed(unread)}."
        if any(node.kind == "chance" for _, node in places(root)):
            is_near = math.isclose(given, self.trial.value, abs_tol=0.01)
            return "Does it round? Return the whole sum." if is_near else ""
        values = [leaf.value for leaf in root.leaves()]
        if given != 0 and min(values) < given < max(values) and given not in values:
            return f"No leaf holds {pretty(given)}, and MAX and MIN only ever choose a child."
        if all(abs(value) != abs(given) for value in values):
            return (
                f"No leaf holds {pretty(given)}. If the best value so far, α or β starts there, "
                "start from -math.inf or math.inf."
            )
        return ""

    def _wrong_move(self) -> str:
        move = self.style.move(self.run.result, self.trial.root)
        if not move and self.call.takes_game:
            return f"but gave {brief(self.run.result)}, which holds no move of the first state."
        if not move:
            return (
                f"in {brief(self.run.result)}, but with no move of the root's. "
                "A move is one of node.children, or its index."
            )
        worth, best = pretty(self.trial.worths[move]), self.right.best_child
        return (
            f"but chose {self.names[move]}, which is worth only {worth}. The best move is {best}."
        )

    def _listed(self, leaves: Iterable[str]) -> str:
        return join_words([self.names[leaf] for leaf in leaves])

    def _parting(self) -> int:
        """The first step of the right search that the student's run does not share."""
        read = iter([self.names[leaf] for leaf in self.run.read])
        returned = {self.names[node]: value for node, value in self._returned.items()}
        for step, event in enumerate(self.right.events):
            if event.kind == "read" and self.task.prunes and next(read, None) != event.node:
                return step
            if event.kind == "cut":
                skipped = {node for top in event.skipped for node, _ in walk(self.tree, top)}
                if any(self.names[leaf] in skipped for leaf in self.run.read):
                    return step
            if event.kind == "return" and self.fault == "value" and event.node in returned:
                known = self.right.history.at(event.node, step).known
                if known.is_exact and not is_same(returned[event.node], known.low):
                    return step
        return len(self.right) - 1

    @cached_property
    def _is_negamax(self) -> bool:
        values = {leaf.id: leaf.value for leaf in self.trial.root.leaves() if leaf.value}
        return any(
            is_same(self.style.value(result), -values[node])
            for node, result in self.run.returned.items()
            if node in values and is_number(self.style.value(result))
        ) or any(name in self.call.named for name in ("color", "colour", "sign"))

    @cached_property
    def _returned(self) -> dict[str, Number]:
        """What the calls on each inner node returned, from MAX's side."""
        found = {}
        for _, node in places(self.trial.root):
            is_root = node is self.trial.root
            result = self.run.result if is_root else self.run.returned.get(node.id)
            if node.children and (value := _exact(self.style.value(result))) is not None:
                found[node.id] = -value if self._is_negamax and node.kind == "min" else value
        return found

    def _events(self) -> Iterator[Event]:
        root = self.names[self.trial.root.id]
        yield Event("start", root, text="Your function starts at the root.")
        yield from self._visits()
        value = self._returned.get(self.trial.root.id)
        if is_bare_move(self.run.result):
            yield Event("end", root, text=f"Your function chooses {self.run.result}.")
        elif value is None:
            ending = {"stopped": "is stopped", "error": "raises an error"}
            said = f"Your function {ending.get(self.fault, 'returns no value')}."
            yield Event("end", root, text=said)
        else:
            move = self.style.move(self.run.result, self.trial.root)
            said = f"Its move is {self.names[move]}." if move else "That is its answer."
            yield Event("end", root, value, text=said)

    def _visits(self) -> Iterator[Event]:
        """In the order really taken. A node is open from its first leaf to its last."""
        to = {self.trial.root.id: [self.trial.root]}
        for _, node in places(self.trial.root):
            to |= {child.id: [*to[node.id], child] for child in node.children}
        used = [to[node] for node in self.run.touched if node in to]
        ends = [line for line in used if not any(map(self._was_reached, line[-1].children))]
        ends = ends or [[self.trial.root]]
        last = {node.id: line for line in ends for node in line}
        entered = set()
        for line in ends:
            for node in line:
                name = self.names[node.id]
                if not node.children:
                    said = f"Your function reads {name}, which is {pretty(node.value)}."
                    yield Event("read", name, node.value, text=said)
                elif node.id not in entered:
                    entered.add(node.id)
                    yield Event("enter", name)
            for node in reversed(line):
                if node.children and last[node.id] is line:
                    yield from self._leave(node)

    def _leave(self, node: Node) -> Iterator[Event]:
        name = self.names[node.id]
        skipped = [child.id for child in node.children if not self._was_reached(child)]
        if skipped and not self.run.stopped and self.run.error is None:
            said = f"Your function skips {self._listed(skipped)}."
            yield Event("cut", name, skipped=tuple(self.names[c] for c in skipped), text=said)
        if (value := self._returned.get(node.id)) is not None:
            side = ", as MAX sees it" if self._is_negamax and node.kind == "min" else ""
            said = f"{name} returns {pretty(value)}{side}."
            # After a cut the number is only a bound, and the picture must not call it exact.
            is_whole = node is self.trial.root or all(n.id in self.run.read for n in node.leaves())
            bound = Interval(high=value) if node.kind == "min" else Interval(low=value)
            known = Interval(value, value) if is_whole else bound
            yield Event("return", name, value, known=known, text=said)

    def _was_reached(self, node: Node) -> bool:
        return any(below.id in self.run.touched for _, below in places(node))


def _exact(given: object) -> Number | None:
    try:
        return exact(given) if is_number(given) else None
    except GameTreeError:  # nan, or more digits than we keep
        return None


def _shown(given: object) -> str:
    value = _exact(given)
    return brief(given) if value is None else pretty(value)

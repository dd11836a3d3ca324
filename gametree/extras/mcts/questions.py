"""Questions on a Monte Carlo tree search: the next selection, the new counts, and the move."""

import hashlib
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeAlias

from gametree.exercises.answers import numbers
from gametree.exercises.answers.nodes import Names
from gametree.exercises.base import Answer, Exercise
from gametree.exercises.feedback import Feedback
from gametree.exercises.sentences import lines
from gametree.extras.mcts.limits import MAX_STEPPED
from gametree.extras.mcts.narration import MonteCarloNarrator, amount, weight
from gametree.extras.mcts.search import one_more
from gametree.extras.mcts.trace import Count, MonteCarloTrace
from gametree.extras.mcts.uct import ucb
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import first_chance, path_to
from gametree.tree.wording import count_of, join_words

# Each ends the sentence "This is what you would get if…".
USUAL_MISTAKES = {
    "wrong_players_wins": "you took a node's wins to be the other player's. A node counts the "
    "wins of whoever chose the move into it, so every chooser looks for the highest",
    "no_exploration": "you left out the exploration term, and went by w/n alone",
    "wrong_n": "you put another number for N. It is the visits of the child's own parent",
    "best_average": "you played the best average. An average of few playouts may be luck, so "
    "the move played is the most visited",
}
Score: TypeAlias = Callable[[str, Count, int], float]  # of a child, its count, and its parent's N


class OnMonteCarlo(Exercise[Answer]):
    """It shows the search of `setup.found` as far as it has got."""

    algorithms = ("mcts",)

    def _prepare(self) -> None:
        assert self.setup.found
        if self.setup.found.iterations >= MAX_STEPPED:
            raise GameTreeError(
                f"A search of {self.setup.found.iterations:,} iterations is too long to ask about. "
                "Try gt.mcts(…, iterations=12)."
            )
        self._posed = self.setup.found.trace
        self._narrator = MonteCarloNarrator(self._posed)
        self._last = len(self._posed) - 2  # the root has counted the last playout

    @property
    def so_far(self) -> tuple[MonteCarloTrace, int]:
        return self._posed.at_rest(), 0

    @cached_property
    def trace(self) -> MonteCarloTrace:
        return self._posed

    @property
    def rule(self) -> str:
        return "Each node shows wins/visits, and counts the wins of whoever chose the last move."

    @cached_property
    def key(self) -> str:
        trace = self._posed
        facts = [(node, [*trace.tree.pred[node]], str(self._count(node))) for node in trace.tree]
        text = repr([self.ask, self.setup.name, round(trace.c, 6), facts])
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]

    @property
    def title(self) -> str:
        size = count_of(self._posed.events[-1].iteration, "iteration")
        return self.setup.name or f"{self.topic} (after {size})"

    def _count(self, node: str) -> Count:
        return self._posed.count(node, self._last)

    def _wrong(self, score: float, opening: str, mistakes: list[str]) -> Feedback:
        said = [f"This is what you would get if {USUAL_MISTAKES[name]}." for name in mistakes[:1]]
        said += [f"You would get the same if {USUAL_MISTAKES[name]}." for name in mistakes[1:2]]
        message, step = "\n".join([opening, *said]), self._answer_step
        return Feedback(False, score, message, mistakes, self.trace, step, spoils=True)


class Selected(OnMonteCarlo[str]):
    ask, topic, form, example = "selected", "The node selected", "pick", '"C"'

    def _prepare(self) -> None:
        super()._prepare()
        assert self.setup.found
        self.choices = list(self.tree)
        self._longer = one_more(self.setup.found).trace
        events = list(enumerate(self._longer.events))[self._last + 1 :]
        self._steps = [step for step, event in events if event.kind == "select"]
        if first_chance(self._longer.tree):
            raise GameTreeError("Nobody can predict a roll. Ask this of a game without chance.")
        if not self._steps:
            raise GameTreeError(
                "The root has a move still to try, so nothing is selected. Give more iterations."
            )

    @cached_property
    def trace(self) -> MonteCarloTrace:
        return self._longer

    @property
    def question(self) -> str:
        return "The next iteration selects its way down from the root. At which node does it stop?"

    @property
    def rule(self) -> str:
        full = [node for node in self.tree if node in self._posed.expanded]
        return (
            f"{super().rule} Use UCB = w/n + {weight(self._posed.c)} × √(ln(N)/n); a tie goes "
            f"left. Every move has been tried at {self._names(full, None)}, and nowhere else."
        )

    @property
    def answer(self) -> str:
        return str(self._longer.events[self._steps[-1]].child)

    @property
    def answer_text(self) -> str:
        return self._name(self.answer)

    @property
    def _answer_step(self) -> int:
        return self._steps[-1]

    @property
    def hints(self) -> list[str]:
        root = self.tree.root
        first, written = next(iter(self._narrator.sums(root, self._last).items()))
        return [
            "Go to the child with the highest UCB, and do so again until you reach a node that has "
            "a move still to try, or ends the game.",
            f"At {self._name(root)}, N is {self._count(root).visits}, so {self._name(first)} "
            f"scores {written}.",
            self._longer.narrator.sentence(self._steps[0]),
        ]

    @property
    def explanation(self) -> str:
        said = []
        for step in self._steps:
            sums = self._narrator.sums(self._longer.events[step].node, self._last)
            said += [f"{self._name(child)}: {written}" for child, written in sums.items()]
            said.append(self._longer.narrator.sentence(step))
        return "\n".join(said)

    def read(self, raw: Any) -> str:
        return self._any_node.one(_picked(raw))

    def _entry(self, given: str) -> list[str]:
        return path_to(self.tree, given)[-2:] if given != self.tree.root else [given]

    def mark(self, given: str) -> Feedback:
        if given == self.answer:
            return self._right(self._longer.narrator.sentence(self._steps[-1]))
        trace, c = self._posed, self._posed.c

        def as_shown(count: Count, total: int, c: float) -> float:
            return ucb(float(amount(count.wins)), count.visits, total, c)

        if given in (
            self._stop(lambda _, count, total: as_shown(count, total, c)),
            self._stop(lambda _, count, total: as_shown(count, total, round(c, 2))),
        ):
            return self._right(
                f"It is a near tie: with no rounding, it stops at {self.answer_text}."
            )
        everything = self._count(self.tree.root).visits

        def flipped(count: Count, total: int) -> float:
            return ucb(count.visits - count.wins, count.visits, total, c)

        def one_sided(child: str, count: Count, total: int) -> float:
            is_mine = trace.whose[child] == trace.player
            return ucb(*count, total, c) if is_mine else flipped(count, total)

        ways: list[tuple[str, Score]] = [
            ("no_exploration", lambda _, count, total: ucb(*count, total, 0)),
            ("wrong_players_wins", one_sided),
            ("wrong_players_wins", lambda _, count, total: flipped(count, total)),
            ("wrong_n", lambda _, count, total: ucb(*count, everything, c)),
            ("wrong_n", lambda _, count, total: ucb(*count, count.visits, c)),
        ]
        mistakes = list(dict.fromkeys(name for name, way in ways if self._stop(way) == given))
        ours, theirs = path_to(self.tree, self.answer), path_to(self.tree, given)
        if given in ours:
            opening = f"It gets to {self._name(given)}, but goes on: every move there was tried."
        elif ours[1] == theirs[1]:
            opening = f"It does go to {self._name(ours[1])}, but not on to {self._name(given)}."
        else:
            opening = f"It does not go to {self._name(theirs[1])}."
        return self._wrong(0.5 * (ours[1:2] == theirs[1:2]), opening, mistakes)

    def _stop(self, score: Score) -> str:
        node = self.tree.root
        while node in self._posed.expanded:
            total = self._count(node).visits
            node = max(self.tree.succ[node], key=lambda n: score(n, self._count(n), total))
        return node


class NewCounts(OnMonteCarlo[list[Count]]):
    ask, topic, form = "counts", "Backing up", "pair"

    def _prepare(self) -> None:
        super()._prepare()
        self._playout = max(s for s, e in enumerate(self._posed.events) if e.kind == "simulate")
        self._path = path_to(self.tree, self._posed.events[self._playout].node)
        self.fields = [self._name(node) for node in self._path]
        self.example = '"' + ", ".join(f"{self._name(node)} 1/2" for node in self._path) + '"'

    @property
    def so_far(self) -> tuple[MonteCarloTrace, int]:
        return self._posed, self._playout

    @property
    def question(self) -> str:
        result = self._narrator.result(self._posed.events[self._playout])
        return (
            f"The playout from {self._name(self._path[-1])} has ended in {result}. "
            f"Once it is backed up, what are the wins/visits of {self._names(self._path, None)}?"
        )

    @property
    def answer(self) -> dict[str, str]:
        return {node: str(self._count(node)) for node in self._path}

    @property
    def answer_text(self) -> str:
        return join_words([f"{self._name(node)} {count}" for node, count in self.answer.items()])

    @property
    def _answer_step(self) -> int:
        return self._last

    @property
    def hints(self) -> list[str]:
        whose = [f"{self._name(node)} {self._posed.whose[node]}'s" for node in self._path]
        return [
            "Every node on the path gets a visit. Only the winner's nodes get a win.",
            f"The wins that they count are these: {join_words(whose)}.",
            self._narrator.sentence(self._playout + 1),
        ]

    @property
    def explanation(self) -> str:
        return lines([self._narrator.sentence(s) for s in range(self._playout, self._last + 1)])

    def read(self, raw: Any) -> list[Count]:
        """A count for each node of the path, from the root down unless they are named."""
        if isinstance(raw, str):
            numbers.check_length(raw)
            text = " ".join(raw.split()).strip("\"'")
            any_name = "|".join([*map(re.escape, self.fields or ()), r"[^\s,;:=]+"])
            found = re.findall(rf"(?:({any_name})(?: ?[:=] ?| ))??([\d.,]*[\d½] ?/ ?\d+)", text)
            is_named = found and all(name for name, _ in found)
            raw = dict(found) if is_named else [count.lstrip(",") for _, count in found]
        if isinstance(raw, Mapping):
            names = Names(self.tree, self._path, "a node on the playout's path")
            given = {names.one(name): count for name, count in raw.items()}
            raw = [given.get(node) for node in self._path]
        counts = numbers.parts(raw, len(self._path))
        if counts is None or any(map(numbers.is_blank, counts)):
            raise GameTreeError(
                f"Give wins/visits for {self._names(self._path, None)}, like {self.example}."
            )
        return [_count_in(count) for count in counts]

    def _is_empty(self, raw: Any) -> bool:
        return isinstance(raw, list | tuple) and bool(raw) and all(map(numbers.is_blank, raw))

    def _entry(self, given: list[Count]) -> list[str]:
        return list(map(str, given))

    def mark(self, given: list[Count]) -> Feedback:
        before = [self._posed.count(node, self._playout) for node in self._path]
        after = [self._count(node) for node in self._path]
        off = [n for n, a, b in zip(self._path, given, after, strict=True) if not _close(a, b)]
        if not off:
            return self._right(f"{self.answer_text}.")
        gains = [new.wins - old.wins for old, new in zip(before, after, strict=True)]
        # The result the other way round at every node, or one player's result at all of them.
        ways = [[1 - gain for gain in gains], *([gain] * len(gains) for gain in gains)]
        is_known = any(
            all(
                _close(count, Count(old.wins + gain, old.visits + 1))
                for count, old, gain in zip(given, before, way, strict=True)
            )
            for way in ways
        )
        opening = f"{self._names(off)} {'are' if len(off) > 1 else 'is'} not right."
        if any(a.visits != b.visits for a, b in zip(given, after, strict=True)):
            opening += " Every node on the path gets one more visit, whoever won."
        return self._wrong(1 - len(off) / len(after), opening, ["wrong_players_wins"] * is_known)


def _picked(raw: Any) -> Any:
    """The quiz gives a node with its parent."""
    return raw[-1] if isinstance(raw, list) and len(raw) in (1, 2) else raw


def _count_in(raw: Any) -> Count:
    pair = numbers.parts(raw.split("/") if isinstance(raw, str) else raw, 2)
    wins, visits = map(numbers.number, pair or (0, -1))
    if not (isinstance(visits, int) and 0 <= wins <= visits <= 10**9):
        raise GameTreeError(f'{brief(raw)} is not wins/visits. Write it as text, like "2/3".')
    return Count(float(wins), visits)


def _close(given: Count, right: Count) -> bool:
    """The picture rounds wins, and so does the result of a playout."""
    return given.visits == right.visits and abs(given.wins - right.wins) < (
        0.011 if right.wins < 10 else 0.11
    )


class MovePlayed(OnMonteCarlo[str]):
    ask, topic, form = "move_played", "The move played", "pick"
    example = '"C"'

    def _prepare(self) -> None:
        super()._prepare()
        if not self._posed.best_child:
            raise GameTreeError("Nobody has a move to choose at this root. Search another state.")
        self._moves = self.tree.children(self.tree.root)

    @property
    def question(self) -> str:
        return "The search ends here. Which move does it play?"

    @property
    def answer(self) -> str:
        return str(self._posed.best_child)

    @property
    def answer_text(self) -> str:
        name, move = self._name(self.answer), self._narrator.move(self.answer)
        return name if move == name else f"{move}, to {name}"

    @property
    def hints(self) -> list[str]:
        return [
            "Exploring is over, so the UCB has no more say.",
            "Which of a node's two numbers is the less likely to be luck?",
            "The search keeps going back to a move only while it keeps winning: go by the visits.",
        ]

    @property
    def explanation(self) -> str:
        return self._narrator.sentence(len(self._posed) - 1)

    def read(self, raw: Any) -> str:
        node = raw.split(", to ")[-1] if isinstance(raw, str) else _picked(raw)
        return Names(self.tree, self._moves, "a move at the root").one(node)

    def _entry(self, given: str) -> list[str]:
        return [self.tree.root, given]

    def mark(self, given: str) -> Feedback:
        count = self._count(given)
        if count.visits == self._count(self.answer).visits:
            return self._right(f"No move has more than its {count_of(count.visits, 'visit')}.")
        best = max(wins / visits for wins, visits in map(self._count, self._moves))
        mistakes = ["best_average"] * (count.wins / count.visits == best)
        return self._wrong(0, f"It does not play the move to {self._name(given)}.", mistakes)

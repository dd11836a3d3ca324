"""Questions on what inner nodes hold: every node's value, or one node's bound."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from gametree.exercises.answers import numbers
from gametree.exercises.diagnosis import Diagnosis, matches, wrong
from gametree.exercises.feedback import Feedback
from gametree.exercises.mistakes import MISTAKES
from gametree.exercises.mistakes.searches import Outcome
from gametree.exercises.plain_tree import Node
from gametree.exercises.questions.root_value import BackedUp, is_rounded
from gametree.exercises.questions.window import AtNode
from gametree.exercises.sentences import RETURN_RULE, claim_of, lines, working
from gametree.search.events import Interval
from gametree.search.history import Claim, back_up, sign_of
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import value_or_estimate, walk
from gametree.tree.values import INF, in_full, plain, weighted_sum
from gametree.tree.wording import count_of, join_words

_BOUND_RULE = (
    "Write a bare number where the leaves that were read fix the value, and otherwise the number "
    "that the node returns with ≤ or ≥."
)
_CUT_OFF = ("pruned", "cut", "x", "×", "✕", "-", "–", "—")  # what people write in a pruned node
_AS_VALUE = Diagnosis(MISTAKES["bound_as_value"])


def _claims(top: Node, run: Outcome) -> dict[str, Claim]:
    """What somebody who ran a faulty search would write in each node."""
    written: dict[str, Claim] = {}

    def known(node: Node) -> Interval:
        if node.id not in run.returned:
            return Interval()
        v, below = run.returned[node.id], node.children if node.kind != "chance" else ()
        ends = back_up(node.kind, [(known(c), 0) for c in below]) if below else Interval(v, v)
        written[node.id] = Claim(sign_of(ends, v), v)
        return ends

    known(top)
    return written


def _typed_claim(claim: Claim) -> str:
    return claim.sign + plain(claim.value)


class NodeValues(BackedUp[dict[str, Claim]]):
    ask, topic, form = "values", "Every node's value", "boxes"

    def _prepare(self) -> None:
        if not self._inner:
            raise GameTreeError("This tree has no inner node to fill in. Ask for 'value'.")
        if self.settings.bounds:
            raise GameTreeError("'values' does not prune under chance. Drop bounds=.")
        prunes = self.settings.prunes
        self._signed = prunes and self.setup.labels != "returned"
        levels = dict(walk(self.tree, depth=self.settings.depth))
        frontier = set(self.trace.frontier)
        # Pruned nodes have boxes too, or the picture would give the cuts away.
        self._as_entered = [node for node in levels if node not in frontier]
        self._boxes = sorted(self._as_entered, key=levels.__getitem__)
        self._bottom_up = sorted(self._boxes, key=lambda node: -levels[node])
        self.example = f"{{{self._boxes[0]!r}: 7, …}}"

    @cached_property
    def _truth(self) -> dict[str, Claim]:
        if self._signed:
            return {node: claim_of(self.trace, node) for node in self._inner}
        return {node: Claim("", self.trace.returned[node]) for node in self._inner}

    @property
    def question(self) -> str:
        if not self.settings.prunes:
            return "Fill in the value of every inner node."
        what = "what alpha-beta finds out about" if self._signed else "the number returned by"
        return f"Fill in {what} each inner node, and leave the pruned ones empty."

    @property
    def rule(self) -> str:
        if not self.settings.prunes:
            return super().rule
        rule = f"{super().rule} {RETURN_RULE}"
        return f"{rule} {_BOUND_RULE}" if self._signed else rule

    @property
    def answer(self) -> dict[str, Any]:
        claims = ((node, self._truth[node]) for node in self._boxes if node in self._truth)
        return {node: c.sign + in_full(c.value) if c.sign else c.value for node, c in claims}

    @property
    def answer_text(self) -> str:
        claims = (
            (self._name(node), self._truth[node]) for node in self._boxes if node in self._truth
        )
        return ", ".join(f"{name} {c.sign or '='} {in_full(c.value)}" for name, c in claims)

    def read(self, raw: Any) -> dict[str, Claim]:
        if isinstance(raw, str):
            numbers.check_length(raw)
            raw = _named_values(raw, map(self._name, self._boxes)) or raw
        if not isinstance(raw, Mapping):
            return self._read_row(raw)
        names, given = self._any_node, {}
        for key, text in raw.items():
            node = names.one(key)
            if node in given:
                raise GameTreeError(f"{self._name(node)} is given twice. Give it once.")
            is_cut_off = isinstance(text, str) and text.strip().lower() in _CUT_OFF
            if not (numbers.is_blank(text) or (is_cut_off and self.settings.prunes)):
                given[node] = self._read_one(node, text)
        for node in sorted(set(given) - set(self._boxes)):
            if given.pop(node) != ("", value_or_estimate(self.tree, node)):
                raise GameTreeError(f"{self._name(node)} is not a node to fill in. Leave it out.")
        return given

    def _read_one(self, node: str, raw: Any) -> Claim:
        try:
            if isinstance(self.trace.value, tuple):
                return Claim("", self._read_value(raw))
            return numbers.claim(raw, self._name(node))
        except GameTreeError as error:
            raise GameTreeError(f"At {self._name(node)}: {error}") from None

    def _read_row(self, raw: Any) -> dict[str, Claim]:
        """Bare values go row by row, from the top or from the bottom, whichever fits better.

        A list that is wholly right in the order of a depth-first search is taken in that order.
        """
        if (row := numbers.parts(raw, len(self._boxes))) is None:
            raise GameTreeError(
                f"{brief(raw)} is not one value for each of {join_words(self._boxes, most=12)}. "
                f"Give them in that order, or by name, like {self.example}."
            )
        orders = [self._boxes, self._bottom_up, self._as_entered, self._inner]
        readings = [
            self.read(dict(zip(nodes, row, strict=True)))
            for nodes in orders
            if len(nodes) == len(row)
        ]
        if self._truth in readings:
            return self._truth
        return max(readings[:2], key=lambda given: len(given.items() & self._truth.items()))

    def _entry(self, given: dict[str, Claim]) -> dict[str, str]:
        return {node: _typed_claim(claim) for node, claim in given.items()}

    def _is_empty(self, raw: Any) -> bool:
        return isinstance(raw, Mapping) and all(map(numbers.is_blank, raw.values()))

    def _is_partial(self, given: dict[str, Claim]) -> bool:
        empty = set(self._boxes) - set(given)
        if not self.settings.prunes:
            return bool(empty)
        root = self.tree.root
        # Only an infinite value can cut the root short.
        if root in empty or (empty & {*self.tree[root]} and given[root].value not in (INF, -INF)):
            return True
        # Whatever is pruned, the search enters the parent of a filled node, and one child too.
        return any(empty >= {*self.tree[node]} or empty & {*self.tree.pred[node]} for node in given)

    def mark(self, given: dict[str, Claim]) -> Feedback:
        if given == self._truth:
            return self._right(f"The root is worth {self._truth[self.tree.root]}.")
        asked = [*self._inner, *(node for node in given if node not in self._truth)]
        off = [node for node in asked if given.get(node) != self._truth.get(node)]
        carried = [node for node in off if self._follows(node, given)]
        slips = [node for node in off if node in given and node not in carried]
        empty = [node for node in off if node not in given]
        rounded = [
            node
            for node in slips
            if node in self._truth and is_rounded(given[node].value, self._truth[node].value)
        ]
        slips = [node for node in slips if node not in rounded]
        said = [f"Look again at {self._names(slips)}."] if slips else []
        if rounded:
            said.append(f"At {self._names(rounded)} you have rounded. Give a fraction.")
        if carried:
            said.append(
                f"At {self._names(carried)} you went on rightly from there, so that counts."
            )
        if empty:
            said.append(
                f"{count_of(len(empty), 'node is', 'nodes are')} still empty: {self._names(empty)}."
            )
        score = 1 - (len(slips) + len(empty) + len(rounded) / 2) / len(asked)
        found = self._mistakes(given) if slips else []
        step, is_slight = self._first_step(slips), bool(found) and len(slips) == 1
        return wrong(self, score, " ".join(said), found, step, is_slight=is_slight)

    def _first_step(self, slips: list[str]) -> int | None:
        slipped = set(slips)
        for step, event in enumerate(self.trace.events):
            if event.kind == "return" and event.node in slipped:
                return step if self.settings.prunes else step - 1
            below = (node for child in event.skipped for node, _ in walk(self.tree, child))
            if not slipped.isdisjoint(below):
                return step
        return None

    def _follows(self, node: str, given: dict[str, Claim]) -> bool:
        """Is a wrong entry the right one for the student's own entries below it?"""
        if node not in given or node not in self._truth:
            return False
        data, returned = self.tree.nodes[node], self.trace.returned
        claims = [child for child in self.tree[node] if child in returned or child in given]
        if all(given.get(child) in (None, self._truth.get(child)) for child in claims):
            return False
        below: list[Any] = [given[c].value if c in given else returned[c] for c in claims]
        if data["kind"] == "chance":
            chances = [self.tree.edges[node, child]["probability"] for child in claims]
            columns = zip(*below, strict=True) if isinstance(below[0], tuple) else [below]
            sums = tuple(weighted_sum(zip(chances, column, strict=True)) for column in columns)
            return given[node].value == (sums if isinstance(below[0], tuple) else sums[0])
        if "player" in data:
            best = max(payoffs[data["player"]] for payoffs in below)
            return given[node].value in [p for p in below if p[data["player"]] == best]
        return bool(given[node].value == (max if data["kind"] == "max" else min)(below))

    def _mistakes(self, given: dict[str, Claim]) -> list[Diagnosis]:
        def gives(run: Outcome) -> bool:
            bare = {n: Claim("", run.returned[n]) for n in self._boxes if n in run.returned}
            signed = _claims(self.top, run) if self._signed else bare
            return given in (bare, {node: signed[node] for node in bare})

        unsigned = given.keys() == self._truth.keys() and all(
            given[node] in (claim, ("", claim.value)) for node, claim in self._truth.items()
        )
        if unsigned:
            return [
                _AS_VALUE,
                *(m for m in matches(self.top, self.settings, gives) if self._differs(m)),
            ]
        return matches(self.top, self.settings, gives)

    def _differs(self, match: Diagnosis) -> bool:
        return bool(match.outcome and match.outcome.returned != self.trace.returned)


def _named_values(text: str, names: Iterable[str]) -> dict[str, str]:
    """From "A = 6, B: 3, C <= 2"."""
    text = " ".join(text.split()).strip("{} ")
    any_name = "|".join([*map(re.escape, names), r"[^\W\d][\w#]*"])
    pieces = re.split(rf"(?:^|[,; ]) ?['\"]?({any_name})['\"]? ?(?=[=:<>≤≥])", text)
    if pieces[0].strip() or len(set(pieces[1::2])) < len(pieces[1::2]):
        return {}
    return {
        name: re.sub(r"^:|^= ?(?=\()", "", value).strip(" ,;\n'\"")
        for name, value in zip(pieces[1::2], pieces[2::2], strict=True)
    }


class Bound(AtNode[Claim]):
    ask, topic, form, example = "bound", "Value or bound", "box", "10, <=10 or >=10"

    @property
    def _truth(self) -> Claim:
        return claim_of(self.trace, self.focus)

    @property
    def question(self) -> str:
        name = self._name(self.focus)
        return f"When the search leaves {name}, what does it know of the value of {name}?"

    @property
    def rule(self) -> str:
        return f"{super().rule} {_BOUND_RULE}"

    @property
    def answer(self) -> str:
        return self._truth.sign + in_full(self._truth.value)

    @property
    def answer_text(self) -> str:
        return self.answer if self._truth.sign else f"exactly {self.answer}"

    @property
    def _answer_step(self) -> int:
        return self._step_of("return", self.focus)

    @property
    def hints(self) -> list[str]:
        return [
            "A value is exact only if no leaf that was skipped could change it. After a cut, a MIN "
            "node could be lower than it seems, and a MAX node higher.",
            f"Work out which leaves under {self._name(self.focus)} are read, and which are pruned.",
            self.trace.narrator.sentence(self._step_of("enter", self.focus)),
        ]

    @property
    def explanation(self) -> str:
        return lines([*self._story(self._answer_step), working(self.trace, self.focus)])

    def read(self, raw: Any) -> Claim:
        known = self.trace.history.at(self.focus, self._answer_step).known
        try:
            return numbers.claim(raw, self._name(self.focus))
        except GameTreeError:
            if numbers.parts(raw, 2) and numbers.numbers(raw, 2, self.example) == known:
                return self._truth  # the whole interval says even more
            raise

    def _entry(self, given: Claim) -> str:
        return _typed_claim(given)

    def mark(self, given: Claim) -> Feedback:
        if given == self._truth:
            return self._right(self.trace.narrator.sentence(self._answer_step))
        found = matches(
            self.top, self.settings, lambda run: _claims(self.top, run).get(self.focus) == given
        )
        opening, score = f"That is not what the search knows of {self._name(self.focus)}.", 0.0
        if given.value == self._truth.value:
            score = 0.5
            opening = (
                "The number is right. Now ask whether a pruned leaf could change it, and which way."
            )
            if not given.sign:
                # It goes first: with nothing cut, as under the other tie rule, it also comes out.
                found.insert(bool(found and found[0].mistake.name == "other_tie_rule"), _AS_VALUE)
        return wrong(self, score, opening, found, self._astray(found, self._answer_step))

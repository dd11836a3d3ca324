"""An exercise as gaps that a course platform can mark: numbers, short texts and choices."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import partial
from html import escape
from itertools import count, pairwise
from typing import Any, Literal, NamedTuple

from gametree.exercises.base import Exercise
from gametree.exercises.diagnosis import explained
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.exercises.mistakes.searches import Outcome
from gametree.exercises.plain_tree import places
from gametree.exercises.sentences import claim_of, move_to
from gametree.export.mpl import to_png
from gametree.extras.homework.sheets import posed
from gametree.search.history import Claim
from gametree.tree.game_tree import mover_of, name_of
from gametree.tree.values import INF, Number, plain, pretty
from gametree.tree.wording import join_words, printable

_NOTHING, _CUT = "Nothing is pruned", "A cut"
_HEDGE = "This is what you would get", "This may be a slip, but you would also tick it"
_MOST_PLACES = 9
_NUMERIC = ("value", "values", "window", "bound")
_SIGNS = {"": ["", "="], "≤": ["<=", "≤", "<= ", "≤ "], "≥": [">=", "≥", ">= ", "≥ "]}
_INFINITY = ["inf", "infinity", "∞"]
_HOW = {
    "pruned": "Tick every leaf that is pruned.",
    "order": "Number the leaves 1, 2, 3, … as they are read, and give 0 to those never read.",
    "window": "For infinity, type inf or -inf.",
    "bound": "Write it like 10, <=10 or >=10.",
}


class Gap(NamedTuple):
    kind: Literal["number", "text", "one", "many"]
    label: str
    right: list[str]  # each spelling that is accepted, the plainest first; or the right choices
    told: dict[str, str]  # the feedback on wrong answers
    choices: tuple[str, ...] = ()
    tolerance: Decimal = Decimal(0)


class GapQuestion(NamedTuple):
    """The texts are HTML, but those in the gaps are plain."""

    prompt: str
    gaps: list[Gap]
    mistakes: str  # what the known mistakes give
    worked: str


def why_not_carried(exercise: Exercise[Any]) -> str:
    """Empty if a platform can mark it."""
    if exercise.ask in ("x_pruned", "x_best"):
        return "a range of x can be written in many ways"
    if exercise.ask in ("reorder", "construct"):
        return "many trees are right"
    if exercise.ask in ("value", "values") and isinstance(exercise.trace.value, tuple):
        return "payoffs can be written in many ways"
    if exercise.ask == "values" and exercise.settings.prunes:
        return "a gap that is rightly left empty cannot be marked"
    if len(exercise.trace.frontier) > 60:
        return "its tree is too big for a picture"
    if exercise.ask in _NUMERIC and _places(exercise) > _MOST_PLACES:
        return f"its values are equal to {_MOST_PLACES} decimal places"
    return ""


def task_of(exercise: Exercise[Any], is_withheld: bool) -> GapQuestion:
    """If answers are withheld it has no feedback, since a platform may show that at once."""
    faulty = _faulty_runs(exercise)
    gaps = list(_gaps(exercise, faulty))
    known: dict[str, Mistake] = {}
    for mistake, run in faulty:
        if words := _wrong_answer(exercise, run):
            known.setdefault(words, mistake)
    items = (f"<li>{as_html(f'{w}: {_told(m, exercise)}')}</li>" for w, m in known.items())
    mistakes = f"<p>Was your answer one of these?</p><ul>{''.join(items)}</ul>" * bool(known)
    how = _HOW.get(exercise.ask, "")
    if exercise.ask in _NUMERIC and _has_fractions(exercise):
        how = f"{how} Give decimals to {_places(exercise)} places.".strip()
    question = exercise.question
    rule = exercise.rule.removesuffix(" Crossing out a branch crosses out all its leaves.")
    if exercise.ask == "pruned":
        question = "Which leaves are pruned, if any?"
    prompt = f"<p><b>{as_html(question)}</b> {as_html(f'{rule} {how}')}</p>"
    if is_withheld:
        return GapQuestion(prompt, [gap._replace(told={}) for gap in gaps], "", "")
    worked = [f"Answer: {exercise.answer_text}", *exercise.explanation.splitlines()]
    return GapQuestion(prompt, gaps, mistakes, f"<p>{'<br>'.join(map(as_html, worked))}</p>")


def _faulty_runs(exercise: Exercise[Any]) -> list[tuple[Mistake, Outcome]]:
    settings = exercise.settings
    runs = ((m, m.run(exercise.top, settings)) for m in MISTAKES.values() if m.applies(settings))
    return [(mistake, run) for mistake, run in runs if run]


def _numbers(exercise: Exercise[Any]) -> list[Fraction]:
    """The numbers that a student may come to: the tree's, and those of the known mistakes."""
    values: list[Any] = [leaf.value for leaf in exercise.top.leaves()]
    values += exercise.trace.returned.values()
    values += (value for _, run in _faulty_runs(exercise) for value in run.returned.values())
    return sorted({value for value in values if isinstance(value, int | Fraction)})  # type: ignore[misc]


def _has_fractions(exercise: Exercise[Any]) -> bool:
    return "chance" in exercise.settings.record.suits or any(n % 1 for n in _numbers(exercise))


def _places(exercise: Exercise[Any]) -> int:
    """How many decimal places it takes for no number to be rounded to within reach of another."""
    closest = min((high - low for low, high in pairwise(_numbers(exercise))), default=1)
    return next(places for places in count(2) if closest * 10**places > Fraction(102, 100))


def as_html(text: str) -> str:
    """Braces and square brackets mark gaps, in Moodle and in Canvas."""
    return "".join(f"&#{ord(c)};" if c in "{}[]$\\@" else c for c in escape(printable(text)))


def image_of(exercise: Exercise[Any], address: str) -> tuple[str, bytes]:
    """The element that shows the question's tree, with alt text enough to answer by; and a PNG."""
    tree, picture, said = exercise.tree, posed(exercise), ["A game tree."]
    for _, node in places(exercise.top):
        below = []
        for child in sorted(node.children, key=lambda child: child.place):
            facts = [
                f"move {m}" for m in [tree.edges[node.id, child.id].get("move")] if m is not None
            ]
            facts += [f"probability {pretty(child.probability)}"] * (node.kind == "chance")
            facts += [] if child.children else [f"value {pretty(child.value)}"]
            below.append(name_of(tree, child.id) + f" ({', '.join(facts)})" * bool(facts))
        if below:
            name, mover = name_of(tree, node.id), mover_of(tree, node.id)
            said.append(f"{name} is {mover}, with children {join_words(below)}.")
    width = round(min(0.55 * picture.width, 1100))
    element = (
        f'<p><img src="{address}" alt="{as_html(" ".join(said))}" width="{width}" '
        'style="max-width:100%;height:auto"></p>'
    )
    return element, to_png(picture, "light", 1.5 * width)


def _gaps(exercise: Exercise[Any], faulty: list[tuple[Mistake, Outcome]]) -> Iterator[Gap]:
    tree, trace, name = exercise.tree, exercise.trace, exercise._name
    decimals = _places(exercise)
    spellings = partial(_spellings, places=decimals)

    def told(pairs: Any) -> dict[str, str]:
        """From pairs of an answer and a mistake. The earliest mistake is the one named."""
        return {answer: _told(mistake, exercise) for answer, mistake in reversed(list(pairs))}

    def value_gap(node: str) -> Gap:
        wrong = ((run.returned.get(node), mistake) for mistake, run in faulty)
        right: Any = trace.returned[node]
        others = told((spellings(v)[0], m) for v, m in wrong if v not in (None, right, INF, -INF))
        if abs(right) == INF:
            return Gap("text", f"{name(node)} =", spellings(right), others)
        # A half may be rounded either way.
        tolerance = Decimal("0.51").scaleb(-decimals) if right % 1 else Decimal(0)
        return Gap("number", f"{name(node)} =", spellings(right), others, (), tolerance)

    match exercise.ask:
        case "value":
            yield value_gap(tree.root)
        case "values":
            yield from map(value_gap, exercise.answer)
        case "best_move":
            moves = {child: move_to(tree, child) for child in tree.children(tree.root)}
            best = [moves[child] for child in moves if exercise.mark([child]).correct]
            chosen = told((moves.get(run.best_child or ""), m) for m, run in faulty)
            yield Gap("one", "", best, chosen, tuple(moves.values()))
        case "pruned":
            ticked = told((name(leaf), m) for m, run in faulty for leaf in sorted(run.pruned))
            # A tick is only a part of the answer that a mistake gives.
            ticked = {leaf: words.replace(*_HEDGE, 1) for leaf, words in ticked.items()}
            ticked |= told((_NOTHING, m) for m, run in faulty if not run.pruned)
            choices = (*map(name, trace.frontier), _NOTHING)
            yield Gap("many", "", [*map(name, trace.pruned)] or [_NOTHING], ticked, choices)
        case "order":
            turns = {leaf: turn for turn, leaf in enumerate(trace.evaluated, 1)}
            yield from (
                Gap("number", f"{name(n)}:", [str(turns.get(n, 0))], {}) for n in trace.frontier
            )
        case "window":
            for end, label in enumerate(("α =", "β =")):
                accepted = [text for pair in exercise._accepted for text in spellings(pair[end])]  # type: ignore[attr-defined]
                windows = ((_window(exercise, run), mistake) for mistake, run in faulty)
                others = told((spellings(pair[end])[0], m) for pair, m in windows if pair)
                yield Gap("text", label, list(dict.fromkeys(accepted)), others)
        case "bound":
            claim: Claim = claim_of(trace, str(exercise.focus))
            numbers = spellings(claim.value)  # type: ignore[arg-type]
            spelt = [sign + number for sign in _SIGNS[claim.sign] for number in numbers]
            bare = told([(numbers[0], MISTAKES["bound_as_value"])])
            yield Gap("text", f"{name(str(exercise.focus))}:", spelt, bare)
        case _:
            options = {_CUT: "cut"} if exercise.settings.prunes else {}
            options |= {f"{name(leaf)} is read": f"read {leaf}" for leaf in trace.frontier}
            verdicts = {words: exercise.mark(exercise.read(raw)) for words, raw in options.items()}
            named = told((w, MISTAKES[v.mistakes[0]]) for w, v in verdicts.items() if v.mistakes)
            yield Gap("one", "", [w for w in options if verdicts[w].correct], named, tuple(options))


def _told(mistake: Mistake, exercise: Exercise[Any]) -> str:
    return explained([mistake], exercise.settings)[0]


def _window(exercise: Exercise[Any], run: Outcome) -> tuple[Number, Number] | None:
    return (run.left if exercise.setup.when == "leaving" else run.entered).get(str(exercise.focus))


def _wrong_answer(exercise: Exercise[Any], run: Outcome) -> str:
    """A faulty search's whole answer, if it is wrong."""
    trace = exercise.trace
    match exercise.ask:
        case "value" | "values" if run.value != trace.value:
            return f"{exercise._name(exercise.tree.root)} = {pretty(run.value)}"
        case "pruned" | "order" if run.pruned != set(trace.pruned):
            leaves = [leaf for leaf in trace.frontier if leaf in run.pruned]
            return f"{exercise._names(leaves, None) or 'Nothing'} pruned"
        case "window" if (pair := _window(exercise, run)) and not exercise.mark(pair).correct:
            return f"α = {pretty(pair[0])} and β = {pretty(pair[1])}"
    return ""


def _spellings(number: Number, places: int) -> list[str]:
    """The first is an ASCII decimal, or inf.

    >>> _spellings(Fraction(-1, 3), 2)[:5]
    ['-0.333333', '-0.33', '-0.333', '-0.3333', '-1/3']
    """
    if abs(number) == INF:
        texts = [sign + word for sign in (["", "+"] if number > 0 else ["-"]) for word in _INFINITY]
    elif number % 1:
        exact = Fraction(number)
        decimal = Decimal(exact.numerator) / exact.denominator
        texts = [f"{decimal:.{places + 4}f}".rstrip("0")]
        texts += [f"{decimal:.{places + more}f}" for more in range(3)]
        with localcontext(rounding=ROUND_HALF_UP):
            texts += [f"{decimal:.{places}f}", f"{exact.numerator}/{exact.denominator}"]
    else:
        texts = [plain(number), *(f"{plain(number)}.{'0' * n}" for n in (1, 2, places))]
    return list(dict.fromkeys(texts + [text.replace("-", "−") for text in texts]))

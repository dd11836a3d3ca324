"""The report on a class, and each student's feedback: HTML files that need nothing else."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from statistics import mean, median
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader

from gametree.exercises.base import Exercise
from gametree.exercises.feedback import percent
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.exercises.plain_tree import nodes_of
from gametree.extras.homework.assignment_file import Assignment, format_points
from gametree.extras.homework.marking import MarkedPart, Problem, Result
from gametree.extras.homework.small_figure import figure, searched_figure
from gametree.search.recorder import run
from gametree.search.settings import Settings, when_it_cuts
from gametree.tree.game_tree import name_of
from gametree.tree.values import pretty
from gametree.tree.wording import count_of, join_words, printable

_MOST_DRAWN = 40  # leaves
_WORTH_A_WORD = 0.05  # the share of a class at which even possible slips are shown


class _Misconception(NamedTuple):
    mistake: Mistake
    counted: int  # students
    possible: int
    figures: list[tuple[str, str]]  # each is an SVG and its caption


def class_report(
    assignment: Assignment, results: list[Result], problems: list[Problem], remarks: list[str]
) -> bytes:
    """The page for the instructor. The `remarks` are on the gradebook."""
    totals = [result.total for result in results if result.total is not None]
    marked = [result for result in results if result.scores]
    return _render(
        "class.html",
        title=f"{assignment.title}: the class",
        full_marks=assignment.points,
        totals=totals,
        spread=_spread(totals, assignment.points),
        questions=_hardest_first(assignment, marked),
        class_size=len(marked),
        misconceptions=_commonest_first(marked, assignment.questions[0].table.get("ties", "prune")),
        problems=problems,
        remarks=remarks,
    )


def feedback_page(assignment: Assignment, result: Result, marked: Sequence[MarkedPart]) -> bytes:
    """The page for one student: their marks, what went wrong, and the worked answers."""
    title, points = f"{assignment.title}: feedback", assignment.points
    return _render("feedback.html", title=title, full_marks=points, result=result, marked=marked)


def _spread(totals: Sequence[float], points: float) -> dict[str, int]:
    """How many students have each whole mark, or each tenth of many. Full marks are apart."""
    full = round(points, 2)
    step = 1 if 4 <= points <= 12 else points / 10 or 1
    bands = {f"{format_points(full)} (full marks)": sum(total >= full for total in totals)}
    for band in reversed(range(ceil(round(points / step, 6)))):
        low, high = round(band * step, 2), min(full, round((band + 1) * step, 2))
        name = f"{format_points(low)} to under {format_points(high)}"
        bands[name] = sum(low <= total < high for total in totals)
    return bands


def _hardest_first(assignment: Assignment, results: list[Result]) -> list[tuple[str, list[float]]]:
    """The name of each part that was marked, and the students' scores on it."""
    scores = {}
    for label, question, _, exercise in assignment.parts(""):
        asked = question, exercise.ask
        if earned := [result.scores[asked] for result in results if asked in result.scores]:
            scores[f"{label}. {exercise.topic}"] = earned
    return [(name, scores[name]) for name in sorted(scores, key=lambda name: mean(scores[name]))]


def _commonest_first(results: list[Result], ties: str) -> Iterator[_Misconception]:
    counted = Counter(name for result in results for name in result.counted)
    possible = Counter(name for result in results for name in result.possible)
    for name in sorted(MISTAKES, key=lambda name: (-counted[name], -possible[name])):
        if counted[name] or possible[name] >= max(2, _WORTH_A_WORD * len(results)):
            figures = contrast(MISTAKES[name], ties)
            yield _Misconception(MISTAKES[name], counted[name], possible[name], figures)


def contrast(mistake: Mistake, ties: str) -> list[tuple[str, str]]:
    """The mistake's small tree as SVG, with a caption: searched rightly, and with the mistake."""
    is_on_ties = mistake.name == "other_tie_rule"
    trace = run(mistake.tree, Settings(mistake.algorithm, ties if is_on_ties else "prune"))
    top = nodes_of(trace.tree, trace.settings)
    faulty = mistake.run(top, trace.settings)
    assert faulty
    right, wrong = (
        {
            "pruned": f"{join_words(sorted(search.pruned)) or 'nothing'} pruned",
            "value": f"the value is {pretty(search.value)}",
            "best_move": f"the move is to {search.best_child}",
        }.get(mistake.spoils)
        for search in (trace, faulty)
    )
    rule = f", cutting {when_it_cuts(ties)}" if is_on_ties else ""
    right = f"✓ Right{rule}: {right or 'a node that was cut short has a bound'}"
    wrong = f"✗ With this mistake: {wrong or 'the bound passes for a value'}"
    names = {node: node for node in trace.tree}
    if mistake.spoils == "pruned":
        faulty_figure = figure(top, names, wrong, pruned=faulty.pruned)
    else:
        values = {node: pretty(value) for node, value in faulty.returned.items()}
        faulty_figure = figure(top, names, wrong, values, faulty.pruned, faulty.best_child)
    return [(searched_figure(trace, top, names, right), right), (faulty_figure, wrong)]


def _in_words(answer: Any, exercise: Exercise[Any]) -> str:
    if isinstance(answer, dict):
        answer = [f"{node}: {_in_words(entry, exercise)}" for node, entry in answer.items()]
    if isinstance(answer, list):
        answer = ", ".join(map(str, answer[-1:] if exercise.form == "pick" else answer))
    return printable(answer) or ("no change" if exercise.form == "reorder" else "nothing")


def _worked_figure(exercise: Exercise[Any]) -> str:
    trace = exercise.trace
    if len(trace.frontier) > _MOST_DRAWN:
        return ""
    names = {node: printable(name_of(trace.tree, node)) for node in trace.tree}
    if any(leaf.value == "x" for leaf in exercise.top.leaves()):  # the search is for one x alone
        return figure(exercise.top, names, "The tree of the question")
    top = nodes_of(trace.tree, exercise.settings)
    return searched_figure(trace, top, names, f"The search: {printable(exercise.answer_text)}")


def _sentence_case(text: str) -> str:
    """Text with a capital first letter, unless that is a symbol such as α."""
    return text[0].upper() + text[1:] if text[0].isascii() else text


_TEMPLATES = Environment(loader=PackageLoader(__package__), autoescape=True, auto_reload=False)
_TEMPLATES.filters.update(points=format_points, percent=percent, mean=mean, median=median)
_TEMPLATES.filters.update(count_of=count_of, sentence_case=_sentence_case)
_TEMPLATES.filters.update(in_words=_in_words, worked_figure=_worked_figure)


def _render(template: str, **facts: object) -> bytes:
    return _TEMPLATES.get_template(template).render(facts).encode(errors="replace")

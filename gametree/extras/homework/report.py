"""The report on a class, and each student's feedback: HTML files that need nothing else."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from statistics import mean, median
from typing import Any

from gametree.exercises.base import Exercise
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.exercises.plain_tree import nodes_of
from gametree.extras.homework.assignment_file import Assignment
from gametree.extras.homework.marking import ClassMarks, Marked, Result
from gametree.extras.homework.marks_text import format_mark
from gametree.extras.homework.small_figure import figure, searched_figure
from gametree.search.recorder import run
from gametree.search.settings import Settings, when_it_cuts
from gametree.tree.game_tree import name_of
from gametree.tree.values import pretty
from gametree.tree.wording import count_of, join_words, printable

_STYLE = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
_MOST_DRAWN = 40  # leaves
_WORTH_A_WORD = 0.05  # the share of a class at which even possible slips are shown
_HOW_COUNTED = (
    "<p>A student is counted on an answer that no single slip gives, or on making the same mistake "
    "on several trees. To tell more of them apart, ask for the cuts on more trees.</p>"
)


def class_report(marks: ClassMarks) -> bytes:
    assignment = marks.assignment
    totals = [result.total for result in marks.results if result.total is not None]
    summary = f"{count_of(len(totals), 'student')} marked, out of {format_mark(assignment.points)}."
    if totals:
        summary += f" The mean is {format_mark(mean(totals))}, "
        summary += f"and the median {format_mark(median(totals))}."
    body = [f"<p>{escape(line)}</p>" for line in (summary, *marks.remarks)]
    if marks.problems:
        files = count_of(len({problem.file for problem in marks.problems}), "file")
        body.append(f'<p><a href="#files">{files} to look at</a>.</p>')
    if totals:
        body += ["<h2>The spread of marks</h2>", _spread(totals, assignment.points)]
        body += ["<h2>Questions, the hardest first</h2>", _questions(marks)]
        body += ["<h2>Misconceptions, the commonest first</h2>", *_misconceptions(marks)]
    if marks.problems:
        rows = ([escape(file), escape(cause)] for file, cause in marks.problems)
        body += ['<h2 id="files">Files to look at</h2>', _table(["File", "Cause"], rows)]
    return _page(f"{assignment.title}: the class", body)


def _spread(totals: Sequence[float], points: float) -> str:
    """A row for each whole mark, or for each tenth of many. Full marks have their own."""
    step = 1 if 4 <= points <= 12 else points / 10 or 1
    rows = Counter(
        -1 if total >= round(points, 2) else int(total / step + 1e-9) for total in totals
    )
    lows = [row for row in reversed(range(12)) if row * step < points - 1e-9]
    names = {-1: f"{format_mark(points)} (full marks)"} | {
        row: f"{format_mark(row * step)} to under {format_mark(min(points, (row + 1) * step))}"
        for row in lows
    }
    most = max(rows.values())
    cells = ([name, _bar(rows[row] / most, f"{rows[row]:,}")] for row, name in names.items())
    return _table(["Total", "Students"], cells)


def _questions(marks: ClassMarks) -> str:
    rows = []
    for label, question, _, exercise in marks.assignment.parts(""):
        asked = question, exercise.ask
        if scores := [result.scores[asked] for result in marks.results if asked in result.scores]:
            name, share = f"{label}. {escape(exercise.topic)}", mean(scores)
            right = f"{scores.count(1):,} of {len(scores):,}"
            rows.append((share, [name, _bar(share, f"{share:.0%}"), right]))
    return _table(["Question", "Mean mark", "Wholly right"], (row for _, row in sorted(rows)))


def _misconceptions(marks: ClassMarks) -> Iterable[str]:
    sure = Counter(name for result in marks.results for name in result.counted)
    maybe = Counter(name for result in marks.results for name in result.possible)
    size = sum(bool(result.scores) for result in marks.results)
    names = [n for n in MISTAKES if sure[n] or maybe[n] >= max(2, _WORTH_A_WORD * size)]
    ties = marks.assignment.questions[0].options.get("ties", "prune")
    yield _HOW_COUNTED if names else "<p>No known mistake stands out.</p>"
    for name in sorted(names, key=lambda name: (-sure[name], -maybe[name])):
        words = MISTAKES[name].description
        count = f"<b>{count_of(sure[name], 'student')}</b> ({sure[name] / size:.0%})."
        if maybe[name]:
            count += f" Not counted: {maybe[name]:,} whose answer one slip would also give."
        heading = f"“{words[0].upper()}{words[1:]}”" if words[0].isascii() else f"“{words}”"
        yield (
            f'<section id="{name}"><h3>{escape(heading)}</h3><p>{count}</p>'
            f"{_contrast(MISTAKES[name], ties)}<p class=small>Its name is {name}. To step through "
            f"the tree: <code>gt.{MISTAKES[name].algorithm}(gt.build("
            f"{escape(repr(MISTAKES[name].example))}))</code></p></section>"
        )


def _contrast(mistake: Mistake, ties: str) -> str:
    """Its small tree, searched rightly and with the mistake."""
    ties = ties if mistake.name == "other_tie_rule" else "prune"
    trace = run(mistake.tree, Settings(mistake.algorithm, ties))
    top, names = nodes_of(trace.tree, trace.settings), {node: node for node in trace.tree}
    faulty = mistake.run(top, trace.settings)
    assert faulty
    held = {node: pretty(value) for node, value in faulty.returned.items()}
    match mistake.spoils:
        case "pruned":
            said = [f"{join_words(sorted(r.pruned)) or 'nothing'} pruned" for r in (trace, faulty)]
            held = {}
        case "value":
            said = [f"the value is {pretty(each.value)}" for each in (trace, faulty)]
        case "best_move":
            said = [f"the move is to {each.best_child}" for each in (trace, faulty)]
        case _:
            said = ["a node that was cut short has a bound", "the bound passes for a value"]
    rule = f", cutting {when_it_cuts(ties)}" * (mistake.name == "other_tie_rule")
    right, wrong = f"✓ Right{rule}: {said[0]}", f"✗ With this mistake: {said[1]}"
    chosen = faulty.best_child if held else None
    figures = [
        (searched_figure(trace, top, names, right), right),
        (figure(top, names, wrong, held, faulty.pruned, chosen), wrong),
    ]
    drawn = (
        f"<figure>{svg}<figcaption>{escape(text)}</figcaption></figure>" for svg, text in figures
    )
    return f"<div class=pair>{''.join(drawn)}</div>"


def feedback_page(assignment: Assignment, result: Result, marked: Sequence[Marked]) -> bytes:
    if result.total is None:
        total = "Not all of it could be marked"
    else:
        total = f"{format_mark(result.total)} out of {format_mark(assignment.points)}"
    body = [f"<p>{escape(result.student)}: <b>{total}</b></p>"]
    for (label, _, points, exercise), answer, feedback in marked:
        if feedback is None:
            body.append(f"<h2>Question {label}</h2><p>Your file has another question here.</p>")
            continue
        earned = f"{format_mark(points * feedback.score)} out of {format_mark(points)}"
        said = f"{feedback.verdict} {feedback.message}" if feedback.message else "Not answered."
        body += [f"<h2>Question {label}: {earned}</h2>", f"<p>{escape(exercise.prompt)}</p>"]
        if feedback.answered:
            body.append(f"<p>Your answer: {escape(_in_words(exercise, answer))}</p>")
        body.append(f'<p class="said {"right" * feedback.correct}">{escape(said)}</p>')
        if not feedback.correct:
            worked = f"Answer: {exercise.answer_text}\n{exercise.explanation}"
            body += [_worked_figure(exercise), f"<p class=worked>{escape(worked)}</p>"]
    return _page(f"{assignment.title}: feedback", body)


def _in_words(exercise: Exercise[Any], answer: Any) -> str:
    if isinstance(answer, dict):
        answer = [f"{node}: {_in_words(exercise, held)}" for node, held in answer.items()]
    if isinstance(answer, list):
        answer = ", ".join(map(str, answer[-1:] if exercise.form == "pick" else answer))
    return printable(answer) or ("no change" if exercise.form == "reorder" else "nothing")


def _worked_figure(exercise: Exercise[Any]) -> str:
    trace = exercise.trace
    if len(trace.frontier) > _MOST_DRAWN:
        return ""
    names = {node: printable(name_of(trace.tree, node)) for node in trace.tree}
    if exercise.ask.startswith("x_"):  # its search is for one x alone
        return figure(exercise.top, names, "The tree of the question")
    top = nodes_of(trace.tree, exercise.settings)
    return searched_figure(trace, top, names, f"The search: {printable(exercise.answer_text)}")


def _bar(share: float, text: str) -> str:
    return f'<span class=bar style="width:{16 * share:.2f}em"></span> {text}'


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "\n".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{head}</tr>\n{body}</table>"


def _page(title: str, body: Iterable[str]) -> bytes:
    head = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style><h1>{escape(title)}</h1>"
    )
    return "\n".join([head, *body, "</html>\n"]).encode(errors="replace")

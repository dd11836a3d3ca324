"""`gametree mark`: the marks, the report and the feedback, as files."""

from itertools import count
from pathlib import Path

from gametree.extras.homework.assignment_file import read_assignment
from gametree.extras.homework.gradebook import Gradebook
from gametree.extras.homework.hand_in import file_stem
from gametree.extras.homework.marking import ClassMarks, Marked, Result
from gametree.extras.homework.marks_text import format_mark
from gametree.extras.homework.report import class_report, feedback_page
from gametree.extras.homework.submissions import submissions_in
from gametree.extras.homework.versions import record_folder
from gametree.files import to_csv
from gametree.outputs import REPLACED, Written, protect_inputs, replace_outputs
from gametree.tree.errors import GameTreeError, brief


def mark(
    source: Path, submissions: Path, table: Path, export: Path | None, column: str | None
) -> tuple[ClassMarks, Written]:
    """`table` is the CSV of marks, and `export` is the platform's gradebook to fill in."""
    if table.name and not table.suffix and not table.is_dir():
        table = table.with_suffix(".csv")
    if table.suffix.lower() != ".csv":
        raise GameTreeError(f"{brief(str(table))} is not the name of a CSV, like 'marks.csv'.")
    if not table.parent.is_dir():
        raise GameTreeError(f"Cannot write in {table.parent}. Make it, or choose another folder.")
    if column is not None and export is None:
        raise GameTreeError("--column is a heading of the gradebook. Add --gradebook, or drop it.")
    assignment = read_assignment(source)
    gradebook = Gradebook(export, assignment.title, column) if export else None
    report, upload = table.with_suffix(".html"), table.with_stem(f"{table.stem}-upload")
    pages = table.with_name(f"{table.stem}-feedback")
    places = [table, upload, report, pages]
    inputs = [*assignment.files, *filter(None, [export])]
    protect_inputs([*inputs, submissions], places)
    files: dict[Path, bytes] = {}

    def write_feedback(result: Result, marked: list[Marked]) -> None:
        stem = file_stem("for", result.student)
        names = (f"{stem}_{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
        page = next(pages / name for name in names if pages / name not in files)
        files[page] = feedback_page(assignment, result, marked)
        result.page = page.relative_to(table.parent).as_posix()

    ours = [*inputs, *places, record_folder(assignment), table.parent / REPLACED]
    marks = ClassMarks(assignment, submissions_in(submissions, ours), gradebook, write_feedback)
    if not marks.results and not marks.problems:
        raise GameTreeError(f"There are no files to mark in {submissions}.")
    if gradebook:
        files[upload], marks.remarks = gradebook.fill(marks.totals, assignment.points)
    files |= {table: to_csv(_table(marks)), report: class_report(marks)}
    return marks, replace_outputs(files, places, table, inputs)


def _table(marks: ClassMarks) -> list[list[str]]:
    numbers = [question.number for question in marks.assignment.questions]
    head = ["student", "name", "platform_id", *(f"Q{number}" for number in numbers), "total"]
    rows = [[*head, "misconceptions", "notes", "file", "feedback"]]
    for result in marks.results:
        person = [result.person.name, result.person.id] if result.person else ["", ""]
        scores = [*map(result.marks.get, numbers), result.total]
        cells = ["" if score is None else format_mark(score) for score in scores]
        words = [" ".join(result.counted), " ".join(result.notes), result.file, result.page]
        rows.append([result.student, *person, *cells, *words])
    return rows

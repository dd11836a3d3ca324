"""An assignment's notebook in a real JupyterLab, from the id to the mark."""

import nbformat
from playwright.sync_api import expect

from command import gametree, read_table

TEXT = """title = "Homework 3"
feedback = "after"
[[question]]
ask = ["value", "pruned"]
points = 4
tree = "3-12-8"
[[question]]
ask = "x_pruned"
tree = "[[4, 6], [x, 7]]"
"""


def test_a_student_answers_restarts_and_hands_in(lab, tmp_path):
    source, path = tmp_path / "hw.toml", tmp_path / "hw.ipynb"
    source.write_text(TEXT)
    gametree("assign", source, "-o", path)
    nbformat.validate(nbformat.read(path, 4))
    notebook = lab.open(path)
    output = notebook.output(2)
    left, quizzes = output.locator(".gt-left"), output.locator(".gt-quiz")

    def press(name, within=output):
        within.get_by_role("button", name=name, exact=True).click()

    press("Show my questions")
    expect(output.locator(".gt-notice").first).to_contain_text("in 1 to ")
    output.get_by_label("Your id").fill("Ada@Example.edu")
    notebook.page.keyboard.press("Enter")
    expect(left).to_have_text("Questions 1a, 1b and 2 are not answered.")
    for leaf in "L5", "L6":
        quizzes.nth(1).locator(f'[data-target="{leaf}"] rect').click()
    press("Save", quizzes.nth(1))
    expect(quizzes.nth(1).locator(".gt-said")).to_have_text(
        "Saved. It will be marked after you hand it in."
    )
    expect(left).to_have_text("Questions 1a and 2 are not answered.")
    expect(output.get_by_role("button", name="Hint")).to_have_count(0)
    expect(output.get_by_role("button", name="Show the answer")).to_have_count(0)

    notebook.restart_kernel()
    notebook.run_all()
    expect(output.get_by_label("Your id")).to_have_value("")
    output.get_by_label("Your id").fill("ada@example.edu")
    press("Show my questions")
    expect(output.get_by_label("Your id")).to_have_count(0)
    expect(quizzes.nth(1).locator(".gt-target[aria-checked=true]")).to_have_count(2)
    expect(quizzes.nth(1).locator(".gt-said")).to_be_empty()
    quizzes.nth(0).locator("[data-box]").fill("14")
    quizzes.nth(2).get_by_label("Your answer").fill("x <= 4")
    with notebook.page.expect_download() as download:
        press("Download my answers")
    assert download.value.suggested_filename == "homework-3-ada-example-edu.json"
    expect(left).to_have_text("Every question is answered.")
    download.value.save_as(tmp_path / "in" / "ada.json")
    expect(output.get_by_text("Hand in that file")).to_be_visible()
    quizzes.nth(1).locator('[data-target="L6"] rect').click()
    expect(output.get_by_text("Download it again")).to_be_visible()
    expect(output.get_by_text("Hand in that file")).to_have_count(0)
    gametree("mark", source, tmp_path / "in", "-o", tmp_path / "marks.csv")
    (row,) = read_table(tmp_path / "marks.csv")
    assert (row["student"], row["Q1"], row["Q2"]) == ("ada@example.edu", "2", "1")

    # The next person opens the notebook while its kernel still runs.
    notebook.page.keyboard.press("Control+s")
    expect(notebook.page.locator(".jp-mod-dirty")).to_have_count(0)
    notebook.page.reload()
    expect(output.get_by_label("Your id")).to_have_value("")
    expect(quizzes).to_have_count(0)

"""A notebook that was run and saved, in a JupyterLab with no settings of ours."""

import nbformat
from nbconvert import HTMLExporter
from playwright.sync_api import expect

CELLS = [
    "import gametree as gt, ipywidgets\ntree = gt.build([[5, 7], [4, 9]])\ngt.alphabeta(tree)",
    "gt.exercise(tree, 'value', save=False)",
    "gt.play(gt.games.TicTacToe())",
    "@ipywidgets.interact(n=(0, 9))\ndef _(n): return print('n =', n) or gt.alphabeta(tree)",
    "@ipywidgets.interact(n=(0, 9))\ndef _(n): return gt.build([n, 1])",
    "gt.show()",
    "@ipywidgets.interact_manual(n=(0, 9))\ndef _(n): return n",
    "homework = gt.assignment(HOMEWORK)\nhomework",
    "homework",
]
HOMEWORK = '[[question]]\nask = "value"\ntree = "3-12-8"'


def test_it_reopens_and_exports_with_its_pictures_and_nothing_of_a_student(lab):
    cells = [cell.replace("HOMEWORK", repr(HOMEWORK)) for cell in CELLS]
    notebook = lab.open(cells, fresh=True)
    page, moving, homework = notebook.page, notebook.output(3), notebook.output(7)
    homework.get_by_label("Your id").fill("lovelace")
    page.keyboard.press("Enter")
    homework.locator("[data-box]").fill("-271828")
    notebook.run_cell(8)

    notebook.reload()  # the kernel lives on, and so do the widgets
    moving.locator(".noUi-handle").press("ArrowRight")
    expect(moving.get_by_text("n = ")).to_have_text("n = 5")
    expect(moving.locator(".gt-player")).to_have_count(1)

    notebook.restart_kernel()  # what was on screen is saved, though Python has gone
    notebook.reopen()
    for cell in range(6):
        expect(notebook.output(cell).locator("img")).to_be_visible()
    expect(moving).to_contain_text("n = 5")
    for cell in 6, 7:
        expect(notebook.output(cell)).to_contain_text("Run this cell")
    saved = notebook.save()
    nbformat.validate(saved)
    for text in "lovelace", "271828", "vnd.jupyter.widget":
        assert text not in nbformat.writes(saved)

    page.context.set_offline(True)
    page.goto("about:blank")
    page.set_content(HTMLExporter().from_notebook_node(saved)[0])
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(6)

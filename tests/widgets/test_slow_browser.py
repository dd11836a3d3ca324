"""A browser that is too busy to load a widget's code in the 2 s that anywidget allows."""

from playwright.sync_api import expect

CELLS = [
    "import gametree as gt\ntree = gt.build([[5, 7], [4, 9]])",
    "stepper = gt.show(gt.alphabeta(tree))\ndisplay(stepper)\nstepper.step = 2",
    "gt.exercise(tree, 'value', save=False)",
    "gt.play(gt.games.TicTacToe())",
]
# anywidget imports a widget's code from a blob. Throttling the CPU would delay that only at times.
LOAD_LATE = """() => {
  const wait = "await new Promise((go) => setTimeout(go, 2500));";
  window.Blob = class extends Blob {
    constructor(parts, how) {
      super(how?.type === "text/javascript" ? [wait, ...parts] : parts, how);
    }
  };
}"""


def test_a_stepper_a_quiz_and_a_board_that_load_late_still_hear_python(lab):
    notebook = lab.open(CELLS, run=False, fresh=True)
    notebook.page.evaluate(LOAD_LATE)
    notebook.run_all()
    stepper, quiz, board = (notebook.output(cell) for cell in (1, 2, 3))
    expect(stepper.locator(".gt-position")).to_contain_text("2 /")  # set while its code loaded
    stepper.locator('text[data-node="L1"][data-role$="value"]').click()
    notebook.page.keyboard.type("6\n")
    expect(stepper.locator('text[data-node="L1"][data-role$="value"]')).to_have_text("6")
    quiz.locator("[data-box]").fill("5")
    notebook.page.keyboard.press("Enter")
    expect(quiz.locator(".gt-said")).to_contain_text("Correct")
    board.locator(".gt-cells > button").first.click()
    expect(board).to_contain_text("You played 0.")
    assert notebook.errors and all("Failed to initialize" in error for error in notebook.errors)
    notebook.errors.clear()

"""A student's faulty function in a real notebook."""

from playwright.sync_api import expect

FAULTY = """import gametree as gt
def minimax(node):
    if node.kind == "leaf":
        return node.value
    return max(minimax(child) for child in node.children)
gt.check_code(minimax, "minimax")"""
ENDLESS = """def stubborn(node):
    while True:
        try:
            while True: pass
        except:
            pass
gt.check_code(stubborn, "minimax")"""


def test_a_failure_is_replayed_and_an_endless_loop_leaves_the_kernel_alive(lab):
    notebook = lab.open([FAULTY, ENDLESS])
    shown = notebook.output(0)
    expect(shown).to_contain_text("MIN took the largest value")
    expect(shown).to_contain_text("Your function starts at the root.")
    shown.locator(".gt [tabindex='0'], .gt[tabindex='0']").first.press("End")
    expect(shown).to_contain_text("A returns 3.")
    expect(shown).to_contain_text("A is worth max(1, 2) = 2")
    expect(notebook.output(1)).to_contain_text("line 4: while True: pass")
    assert notebook.evaluate("1 + 1") == "2"

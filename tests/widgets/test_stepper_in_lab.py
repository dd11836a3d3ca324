"""The stepper in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from controls import at, button, keys, player, value

SET_UP = "import gametree as gt, ipywidgets\ntree = gt.load('3-12-8')"
STEPPER = "stepper = gt.show(gt.alphabeta(tree))\nstepper"
BIG = """big = gt.alphabeta(gt.build([n * 7919 % 101 for n in range(3**7)], branching=3))
gt.show(big, view="whole")"""
WIDE = "gt.show(gt.minimax(gt.build(range(60))), view='whole')"
CUT = "MAX already has 3 at A; C gives at most 2, so its other moves cannot matter."


def choose(widget, name):
    button(widget, "More").click()
    button(widget, name).click()


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_a_lecture_with_a_clicker(lab, app):
    notebook = lab.open([SET_UP, STEPPER, "gt.minimax(tree)"], app=app, size=(1280, 720))
    widget, page = player(notebook, 1), notebook.page
    widget.locator(".gt-title").click()
    selected = "jupyterapp.shell.currentWidget.content.activeCellIndex"
    assert page.evaluate(selected) == 1
    keys(widget, "PageDown", "ArrowRight", "Space", "ArrowDown", "PageDown", "PageDown", "PageUp")
    expect(widget.locator("[aria-live=polite].gt-narration")).to_have_text(CUT)
    expect(value(widget, "C")).to_have_text("≤2")
    expect(widget.locator('[data-role="pointer"]')).to_have_attribute("data-node", "A")
    keys(widget, "b")
    assert page.evaluate(selected) == 1
    at(player(notebook, 2), "0 / 9")

    button(widget, "Full screen").click()
    page.wait_for_function("document.fullscreenElement !== null")
    assert widget.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    keys(widget, "Space")
    at(widget, "6 / 8")
    assert value(widget, "L1").bounding_box()["height"] > 30
    keys(widget, "f")

    notebook.wait_for("stepper.step", "6")
    notebook.reload()
    at(player(notebook, 1), "6 / 8")


def test_the_controls(lab):
    link = "ipywidgets.link((slider, 'value'), (stepper, 'step'))"
    notebook = lab.open([SET_UP, STEPPER, "slider = ipywidgets.IntSlider(max=8)", link])
    widget = player(notebook, 1)
    widget.focus()
    keys(widget, "Tab", "Tab", "Tab", "Enter", "Space")  # to Forward, by keyboard alone
    at(widget, "2 / 8")
    notebook.wait_for("slider.value", "2")
    notebook.evaluate("setattr(slider, 'value', 1)")
    at(widget, "1 / 8")

    choose(widget, "Hide leaves")
    expect(value(widget, "L1")).to_have_text("3")
    expect(value(widget, "L2")).to_have_text("?")
    button(widget, "Next cut").click()
    at(widget, "5 / 8")
    expect(button(widget, "Next cut")).to_have_attribute("aria-disabled", "true")
    keys(widget, "s", "c", "ArrowLeft", "ArrowLeft")
    expect(widget.locator(".gt-narration")).to_have_text(CUT)
    expect(widget.locator('.gt-code [aria-current="true"]')).to_have_text("if α ≥ β: break")
    expect(widget.locator(".gt-stack li")).to_have_text(["value(A, −∞, +∞)", "value(C, 3, +∞)"])

    widget.get_by_role("slider", name="Step").fill("25")
    choose(widget, "Play")
    at(widget, "27 / 27")
    expect(widget.get_by_label("Play", exact=True)).to_have_attribute("aria-pressed", "false")
    expect(widget.locator('[data-role="best"]')).to_have_count(2)
    button(widget, "First step").click()
    expect(widget.locator('[data-role="best"], [data-role="cross"]')).to_have_count(0)

    expect(widget).to_have_css("background-color", "rgb(255, 255, 255)")
    notebook.use_dark_theme()
    expect(widget).to_have_css("background-color", "rgb(17, 17, 17)")


def test_side_by_side_and_a_big_tree(lab):
    notebook = lab.open(
        [SET_UP, "gt.show(gt.minimax(tree), gt.alphabeta(tree))", BIG, WIDE], size=(1280, 1000)
    )
    wide = player(notebook, 3)
    wide.scroll_into_view_if_needed()
    stage, leaf = wide.locator(".gt-stage").bounding_box(), value(wide, "L30").bounding_box()
    assert leaf["y"] + 2 * leaf["height"] < stage["y"] + stage["height"]  # its name shows too

    pair = player(notebook, 1)
    pair.focus()
    keys(pair, "n", "ArrowRight", "ArrowRight")
    expect(pair.locator(".gt-count")).to_have_text(["Leaves read: 7 of 9", "Leaves read: 5 of 9"])
    expect(pair.locator('[data-role="fresh"][data-node="L7"]')).to_have_count(2)
    expect(pair.locator(".gt-title").last).to_have_text("Alpha-beta, cutting when α ≥ β")

    big = player(notebook, 2)
    picture = big.locator(".gt-stage > svg")
    expect(big.locator(".gt-note")).to_have_text("2,187 deeper nodes are folded away.")
    choose(big, "Fine steps")
    big.get_by_role("slider", name="Step").fill("400")
    big.scroll_into_view_if_needed()
    halo, stage = big.locator('[data-role="halo"]').bounding_box(), picture.bounding_box()
    assert stage["x"] < halo["x"] < stage["x"] + stage["width"]
    for key in ("+", "Shift+ArrowLeft", "0"):
        view = picture.get_attribute("viewBox")
        keys(big, key)
        expect(picture).not_to_have_attribute("viewBox", view)
    keys(big, "+", "+")
    view = picture.get_attribute("viewBox")
    picture.drag_to(
        picture, source_position={"x": 400, "y": 30}, target_position={"x": 200, "y": 30}
    )
    expect(picture).not_to_have_attribute("viewBox", view)
    keys(big, "[")
    expect(big.locator(".gt-note")).to_have_text("2,916 deeper nodes are folded away.")
    expect(big.locator(".gt-count")).not_to_have_text(re.compile(": 0 of"))
    big.locator('[data-role="fold"]').first.dispatch_event("click")
    expect(big.locator(".gt-note")).to_have_text("2,913 deeper nodes are folded away.")
    said = big.locator(".gt-narration").text_content()
    choose(big, "One line at a time")
    expect(big.locator(".gt-overview")).to_be_hidden()
    expect(big.locator(".gt-narration")).to_have_text(said)

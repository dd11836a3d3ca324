"""The player in Chromium with no Jupyter: its toolbar, its view, and the pages that hold it."""

from html import escape

import pytest
from playwright.sync_api import expect

import gametree as gt
from gametree.draw.text import split_phrases
from players import PAINTED, holding, press

SMALL = gt.alphabeta(gt.load("3-12-8"))
WIDE = gt.alphabeta(gt.build([n * 7919 % 101 for n in range(81)], branching=3))


def view(page):
    page.evaluate(PAINTED)
    return [float(n) for n in page.locator(".gt-stage > svg").get_attribute("viewBox").split()]


def buttons(page):
    return page.get_by_role("button").evaluate_all("(all) => all.map((one) => one.ariaLabel)")


def test_the_menu_holds_all_but_a_lecturers_buttons(page):
    page.set_content(holding(gt.show(SMALL)))
    usual = ["First step", "Back", "Forward", "Next cut", "Code", "Full screen", "More"]
    assert buttons(page) == usual
    more = page.get_by_role("button", name="More")
    more.click()
    page.get_by_role("button", name="Zoom in").click()
    assert {"Play", "Fine steps", "Hide leaves", "Keys"} < set(buttons(page))
    page.get_by_role("button", name="Last step").click()
    assert buttons(page) == usual
    expect(page.locator(".gt-position")).to_have_text("8 / 8")

    more.focus()
    press(page, "Enter", "Tab", "Tab", "Tab", "Enter")
    expect(page.locator(".gt-position")).to_have_text("27 / 27")
    expect(more).to_be_focused()
    for leave in (lambda: press(page, "Escape"), page.locator(".gt-title").click, more.click):
        more.click()
        leave()
        assert buttons(page) == usual


def test_a_question_mark_lists_the_keys_that_work(page):
    keys = page.locator(".gt-keys")
    page.set_content(holding(gt.show(SMALL)))
    press(page, "?")
    expect(keys.locator("div", has_text="Forward").locator("kbd")).to_have_text(
        ["→", "↓", "PageDown", "Space"]
    )
    press(page, "n")
    expect(keys).to_be_hidden()
    expect(page.locator(".gt-position")).to_have_text("5 / 8")
    page.set_content(holding(gt.show(gt.minimax(gt.load("3-12-8")))))
    press(page, "?")
    assert "Fine steps" in keys.inner_text() and "Next cut" not in keys.inner_text()


def test_a_figure_of_ones_own(page):
    own = {"title": "<i>Week 3", "caption": "Why <b>?", "theme": {"max": "#8C1515"}, "code": True}
    page.set_content(holding(gt.show(SMALL, step=5, **own)))
    expect(page.get_by_role("heading")).to_have_text("<i>Week 3")
    expect(page.locator(".gt-caption")).to_have_text("Why <b>?")
    expect(page.locator("[aria-live]")).to_contain_text("cannot matter")
    expect(page.locator('[data-role="max"]')).to_have_css("fill", "rgb(140, 21, 21)")
    expect(page.locator(".gt-code")).to_be_visible()
    page.set_content(holding(gt.show(SMALL, SMALL, title=["Ours", "Theirs"])))
    expect(page.locator(".gt-title")).to_have_text(["Ours", "Theirs"])
    with pytest.raises(gt.GameTreeError, match="two titles"):
        gt.show(SMALL, title=["Ours", "Theirs"])


def test_a_caption_does_not_break_inside_a_formula(page):
    text = "So (as we saw, twice) v is max(3, −2, 1/2) = 3, and α ≥ β in [2, +∞]: 0.5 × 2 + 1."
    page.set_content(holding(gt.show(SMALL, caption=text, width=300)))
    expect(page.locator(".gt-caption")).to_have_text(text)
    formulas = page.locator(".gt-caption span")
    assert formulas.all_text_contents() == [part for part in split_phrases(text) if " " in part]
    assert len({formula.bounding_box()["height"] for formula in formulas.all()}) == 1


def test_a_blank_tree_has_no_steps_and_says_nothing(page):
    page.set_content(holding(gt.show(SMALL, blank=True)))
    assert buttons(page) == ["Full screen", "More"]
    expect(page.locator(".gt-count")).to_have_text("")


def test_a_tree_that_is_partly_in_view_has_a_map(page):
    page.set_content(holding(gt.show(WIDE, view="whole", step=20)))
    page.evaluate(PAINTED)
    whole, frame, dot = (page.locator(f".gt-overview{part}") for part in ("", "-frame", "-dot"))
    seen, at = frame.bounding_box(), dot.bounding_box()
    assert seen["width"] < whole.bounding_box()["width"] / 2
    assert seen["x"] < at["x"] + at["width"] / 2 < seen["x"] + seen["width"]
    whole.click(position={"x": whole.bounding_box()["width"] - 3, "y": 10})
    expect(page.locator('[data-node="L81"]').last).to_be_in_viewport()
    press(page, "0")
    expect(whole).to_be_hidden()


def test_a_big_tree_leaves_out_only_what_is_out_of_view(page):
    big = gt.alphabeta(gt.build([n * 7919 % 101 for n in range(243)], branching=3))
    page.set_content(holding(gt.show(big, view="whole", step=60)))
    press(page, "Shift+ArrowRight", "n")
    stage, left_out = page.locator(".gt-stage"), page.locator("svg[hidden]")
    culled = stage.screenshot()
    assert left_out.count() > 10
    page.locator('[data-role="cross"]:visible').last.hover(force=True)
    expect(page.locator("[data-role]:hover")).to_have_count(1)
    left_out.evaluate_all("(all) => all.forEach((group) => group.removeAttribute('hidden'))")
    assert stage.screenshot() == culled


def test_a_double_click_folds_only_a_node_between_the_root_and_the_leaves(page):
    page.set_content(holding(gt.show(SMALL)))
    for node in ("A", "L1", "B"):
        page.locator(f'[data-role="name"][data-node="{node}"]').dblclick()
    press(page, "o")
    assert page.evaluate("folds") == [{"node": "B"}]


@pytest.mark.parametrize("notch", [-100, 100])
def test_zooming_in_full_screen_ends_with_it(page, notch):
    page.set_content(holding(gt.show(SMALL)))
    before = view(page)
    press(page, "f")
    expect(page.locator(".gt-full:fullscreen")).to_be_visible()
    page.mouse.move(400, 300)
    page.mouse.wheel(0, notch)
    expect(page.locator(".gt-pannable")).to_have_count(int(notch < 0))
    press(page, "f")
    expect(page.locator(".gt-full")).to_have_count(0)
    assert view(page) == before


def test_a_pinch_zooms_steadily_about_its_middle(page):
    page.set_content(holding(gt.show(WIDE, view="whole", step=20)))
    touch, views = page.context.new_cdp_session(page), [view(page)]
    for spread in range(40, 100, 10):
        points = [{"id": side + 1, "x": 640 + side * spread, "y": 200} for side in (-1, 1)]
        kind = "touchStart" if spread == 40 else "touchMove"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        views.append(view(page))
    assert views[-1][2] == pytest.approx(views[0][2] * 40 / 90, rel=0.01)
    middles = [left + width / 2 for left, _, width, _ in views]
    assert max(middles) - min(middles) < 1


def test_a_clicked_button_takes_the_focus_as_it_does_not_in_safari(page):
    page.set_content(
        holding(gt.show(SMALL)) + '<p class="gt"><button onmousedown="return false">Hint'
    )
    page.get_by_text("Hint", exact=True).click()
    expect(page.get_by_text("Hint", exact=True)).to_be_focused()


def framed(page, height):
    """In a frame that is refused full screen."""
    source = f'''allow="fullscreen 'none'" srcdoc="{escape(holding(gt.show(SMALL)))}" '''
    page.set_content(f'<iframe width="1000" height="{height}" {source}></iframe>')
    return page.frame_locator("iframe").locator(".gt-player")


def test_in_colabs_frames_the_tree_has_its_height_and_the_theme(page):
    page.set_content(holding(gt.show(SMALL)))
    usual = page.locator(".gt-stage").bounding_box()["height"]
    player = framed(page, 100)
    assert player.locator(".gt-stage").bounding_box()["height"] >= usual > 400
    player.evaluate("() => document.documentElement.setAttribute('theme', 'dark')")
    expect(player).to_have_css("background-color", "rgb(17, 17, 17)")


@pytest.mark.parametrize(("height", "least"), [(750, 750), (9000, 620)])
def test_where_full_screen_is_refused_it_fills_what_shows_of_the_frame(page, height, least):
    player = framed(page, height)
    before = player.bounding_box()
    player.get_by_role("button", name="Full screen").click()
    assert before["height"] < least <= player.bounding_box()["height"] <= 750
    press(page, "ArrowRight", "Escape")
    expect(player.locator(".gt-position")).to_have_text("1 / 8")
    assert player.bounding_box() == before

"""On real games at 1280 × 720, measured in Chromium: what matters at each step can be read."""

from functools import cache

import pytest
from playwright.sync_api import expect

import gametree as gt
from players import PAINTED, holding, press
from views import request

MIDDLE_GAME = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w KQkq - 0 1"
IN_LAB = 846  # pixels that JupyterLab leaves an output, with the file browser open
# Steps to the end, and lists each node that should be legible and is not.
MEASURE = """([parents, focuses, chosen]) => {
  const player = document.querySelector(".gt-player");
  const picture = player.querySelector(".gt-stage > svg");
  const [parentOf, faults] = [new Map(parents), []];
  let values = 0;
  focuses.forEach((focus, stop) => {
    const [stage, scale] = [picture.getBoundingClientRect(), picture.getScreenCTM().a];
    const line = [stop === focuses.length - 1 ? chosen : focus];
    while (parentOf.has(line.at(-1))) line.push(parentOf.get(line.at(-1)));
    const seen = new Set();
    for (const part of picture.querySelectorAll("[data-node]")) {
      const { node, role } = part.dataset;
      const isValue = role.endsWith("value");
      const isBody = /^(max|min|leaf|unread|pruned|board)$/.test(role);
      const isSibling = line.length > 1 && parentOf.get(node) === line[1];
      if (!(line.includes(node) ? isValue || isBody : isSibling && isValue)) continue;
      const box = part.getBoundingClientRect();
      const out = Math.max(
        stage.left - box.left, box.right - stage.right,
        stage.top - box.top, box.bottom - stage.bottom,
      );
      const size = isValue ? part.getAttribute("font-size") * scale : box.height;
      if (out > 1 || size < 14) faults.push(`${stop}: ${node} is ${size} high, ${out} out`);
      seen.add(node);
      values += isValue;
    }
    faults.push(...line.filter((node) => !seen.has(node)).map((node) => `${stop}: no ${node}`));
    player.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", cancelable: true }));
  });
  return { faults, values };
}"""


@cache
def search(name):
    if name == "tic-tac-toe":
        return gt.alphabeta(gt.build(gt.games.TicTacToe(), state="XO./.X./..O"))
    if name == "connect four":
        game = gt.games.ConnectFour()
        return gt.choose(game, "3 3 4", depth=4, evaluate=game.evaluate).trace
    game = gt.games.Chess(MIDDLE_GAME)
    return gt.choose(game, depth=2, evaluate=game.material).trace


@pytest.mark.parametrize("place", ["notebook", "page"])
@pytest.mark.parametrize("name", ["tic-tac-toe", "connect four", "chess"])
def test_the_current_line_and_the_chosen_move_can_be_read(page, tmp_path, name, place):
    trace, steps = search(name), {"notebook": "coarse", "page": "fine"}[place]
    stepper = gt.show(trace, steps=steps, width=IN_LAB)
    page.set_viewport_size({"width": 1280, "height": 720})
    if place == "page":
        page.goto(gt.save(trace, tmp_path / "a.html", steps=steps).as_uri())
    else:
        page.set_content(holding(stepper))
        assert page.locator(".gt-player").bounding_box()["height"] <= 600  # under Jupyter's bars
    page.evaluate(PAINTED)
    focuses = [frame.focus for frame in stepper._frames()]
    parents = stepper._data["panes"][0]["parents"]
    measured = page.evaluate(MEASURE, [parents, focuses, trace.best_line[1]])
    assert measured["faults"][:5] == []
    assert measured["values"] > len(focuses) > 20


def test_the_whole_of_a_chess_search_ends_on_the_move_played(page):
    page.set_content(holding(gt.show(search("chess"), view="whole")))
    press(page, "End")
    played = f'[data-node="{search("chess").best_line[1]}"][data-role$="value"]'
    expect(page.locator(played)).to_be_in_viewport(ratio=1)


def test_a_page_switches_views_at_the_same_step(page, tmp_path):
    page.goto(gt.save(search("tic-tac-toe"), tmp_path / "a.html").as_uri() + "#step=9")
    nodes, narration = page.locator('[data-role="board"]'), page.locator(".gt-narration")
    few, said = nodes.count(), narration.text_content()
    press(page, "l")
    assert page.url.endswith("#step=9&view=whole")
    page.reload()
    assert nodes.count() > 5 * few and narration.text_content() == said
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="One line at a time").click()
    assert page.url.endswith("#step=9") and nodes.count() == few


@pytest.mark.parametrize("stop", [0, 9, -2, -1])
def test_a_stepper_switches_views_and_comes_back_to_its_step(stop):
    stepper = gt.show(search("tic-tac-toe"), step=stop)
    stop, reached = stepper.step, stepper._frames()[stop].step
    for view in ("whole", "line"):
        request(stepper, "view", view=view)
        assert stepper._data["view"] == view and stepper._frames()[stepper.step].step <= reached
    assert stepper.step == stop


@pytest.mark.parametrize("place", ["notebook", "page"])
def test_code_crops_no_line_and_the_values_are_not_outdone(page, tmp_path, place):
    page.set_viewport_size({"width": 1280, "height": 720})
    if place == "page":
        page.goto(gt.save(search("chess"), tmp_path / "a.html").as_uri())
    else:
        page.set_content(holding(gt.show(search("chess"), width=IN_LAB)))
    press(page, "End", "c")
    page.evaluate(PAINTED)
    stage = page.locator(".gt-stage").bounding_box()
    for text in page.locator(".gt-stage text:not([data-role$=piece])").all():
        box = text.bounding_box()
        assert stage["x"] <= box["x"] <= stage["x"] + stage["width"] - box["width"]
    scale = page.locator(".gt-stage > svg").evaluate("(picture) => picture.getScreenCTM().a")
    caption = page.locator(".gt-caption").evaluate("(words) => getComputedStyle(words).fontSize")
    assert float(caption.removesuffix("px")) <= max(16, 36 * scale)


def test_a_stepper_shortens_its_rows_while_the_code_shows():
    stepper = gt.show(search("chess"), step=9)
    wide = stepper._data["panes"][0]["size"][0]
    stepper.code = True
    assert stepper._data["panes"][0]["size"][0] < 0.75 * wide and stepper.step == 9
    stepper.code = False
    assert stepper._data["panes"][0]["size"][0] == wide

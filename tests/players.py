"""The player on a bare page, for tests that need a browser and no Jupyter."""

import json

from gametree.stepper.front_end import script, stylesheet

PAINTED = "new Promise((go) => requestAnimationFrame(() => setTimeout(go)))"


def holding(stepper):
    """A page that holds the player as a notebook does, and notes what it asks to fold."""
    state = json.dumps({"step": stepper.step, "grain": stepper._grain, "showCode": stepper.code})
    data = json.dumps(stepper._data).replace("<", "\\u003c")
    return f"""<!DOCTYPE html><style>{stylesheet()}</style><body style="margin:0"><div></div>
    <script type="module">{script()}
    window.folds = [];
    const hooks = {{ fold: (request) => folds.push(request) }};
    createPlayer(document.querySelector("div"), {data}, {state}, hooks).root.focus();</script>"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    page.evaluate(PAINTED)

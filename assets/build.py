"""Rebuild the README's pictures and the ready-made deck.

python assets/build.py [FOLDER]

The picture of the site needs the test extra and Chromium.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pptx.dml.color import RGBColor

import gametree as gt
from gametree.draw.options import Look
from gametree.export.deck import FONT, blank_deck
from gametree.export.design import blank_design
from gametree.export.powerpoint import add_slides, deck_file
from gametree.export.storyboard import Search, search_storyboard
from gametree.extras.site.build import write_site
from gametree.extras.site.pages import usual_pages
from gametree.files import write_whole

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from lab import open_browser
from sites import serving, visiting

LECTURE = [
    (gt.minimax, "bins", Look()),
    (gt.minimax, "3-12-8", Look()),
    (gt.alphabeta, "at-most", Look(hide_unread=True)),
    (gt.alphabeta, "3-12-8", Look(hide_unread=True)),
    (gt.alphabeta, "deep-cut", Look(labels="window")),
    (gt.alphabeta, "16-of-27", Look()),
    (gt.expectiminimax, "bins-coin", Look()),
    (gt.maxn, "payoffs", Look()),
]


def add_heading(deck, story):
    """A slide that names the example, its search and its source."""
    slide = deck.slides.add_slide(deck.slide_layouts[0])
    credit = story.traces[0].tree.graph.get("credit")
    slide.shapes.title.text = story.title
    slide.placeholders[1].text = story.panes[0].scene.title + (
        f"\nSource: {credit}" if credit else ""
    )
    for shape in slide.placeholders:
        for line in shape.text_frame.paragraphs:
            line.runs[0].font.name = FONT
            line.runs[0].font.color.rgb = RGBColor.from_string("1A1A1A")


def lecture_deck():
    deck = blank_deck("Adversarial search: the lecture examples")
    design = blank_design(deck, "light")
    for search, example, look in LECTURE:
        story = search_storyboard([Search(search(gt.load(example)))], look, zooms=False)
        add_heading(deck, story)
        add_slides(deck, design, story)
    return deck_file(deck)


def site_picture(browser):
    """The site's first tree, at its cut. That needs no runtime, so none is loaded."""
    with TemporaryDirectory() as www, serving(www) as server:
        write_site(www, usual_pages(), copies_runtime=False)
        with visiting(browser, server, viewport={"width": 1200, "height": 620}) as page:
            page.route(
                "**/worker-*.js", lambda route: route.fulfill(content_type="text/javascript")
            )
            page.goto(f"{server.url}/")
            page.get_by_role("button", name="Next cut").click()
            page.mouse.click(700, 20)
            return page.screenshot(style=".site-news { display: none }")


def build(folder, browser):
    trace = gt.alphabeta(gt.load("3-12-8"))
    cut = next(step for step, event in enumerate(trace.events) if event.kind == "cut")
    return [
        gt.save(trace[cut], folder / "alphabeta.png", width=1200),
        gt.save(trace, folder / "alphabeta.gif", width=800),
        write_whole(folder / "site.png", site_picture(browser)),
        write_whole(folder / "lecture.pptx", lecture_deck()),
    ]


if __name__ == "__main__":
    with open_browser() as browser:
        paths = build(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent, browser)
    for path in paths:
        print(f"Wrote {path}")

"""One web page that holds the notebook's player, its data and its fonts."""

import json
import re
import string
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

from gametree.draw.frames import choose_frames
from gametree.draw.scene import Scene
from gametree.draw.themes import theme_of
from gametree.export.font_files import font_path
from gametree.export.fonts import face_of
from gametree.export.storyboard import Storyboard
from gametree.stepper.front_end import script, stylesheet
from gametree.stepper.player import player_data

_HERE = Path(__file__).parent


def html_files(story: Storyboard) -> list[bytes]:
    look, base = story.look, theme_of(story.theme).base
    story.scenes = story.zoomable_scenes(look.view)
    views = [_data(story, story.scenes)]
    if other := {"whole": "line", "line": "whole"}.get(views[0]["view"]):
        views.append(_data(story, story.zoomable_scenes(other)))
    grain = look.steps if isinstance(look.steps, str) else "chosen"
    state = {"grain": grain, "hideUnread": bool(look.hide_unread), "showCode": look.code}
    search = {"views": views, "state": state}
    packed = json.dumps(search, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    letters = {*string.printable, *re.findall(r"[^\0-~]", packed)}
    paths = (font_path(), font_path(bold=True), font_path().with_stem("DejaVuSansMono"))
    fonts = json.dumps([face_of(letters, path) for path in paths])
    inert = packed.replace("<", "\\u003c")  # no name can end the script
    page = f"""<!DOCTYPE html>
<html lang="en"{' class="gt-clear"' if story.transparent else ""}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(story.title)}</title>
<style>
{stylesheet(_HERE / "page.css")}
</style>
</head>
<body class="gt" data-theme="{base}">
<noscript>{escape(story.scene.description)} Stepping through it needs JavaScript.</noscript>
<script type="application/json" id="search">{inert}</script>
<script type="application/json" id="fonts">{fonts}</script>
<script type="module">
{script(_HERE / "page.js")}
</script>
</body>
</html>
"""
    return [page.encode(errors="backslashreplace")]


def _data(story: Storyboard, scenes: list[Scene]) -> dict[str, Any]:
    scenes = list(scenes)
    for pane, (scene, step) in enumerate(zip(scenes, story.only, strict=False)):
        if story.shown or (step is not None and story.beside is not None):
            frames = [story.shown[pane]] if story.shown else choose_frames(scene, [step or 0])
            scenes[pane] = replace(scene, fine=frames, coarse=frames)
    return player_data(story.traces, scenes, story.look) | {"theme": theme_of(story.theme).base}

"""Writing a site's files. `write_site` takes any pages; `pages.py` has the usual three."""

import gzip
import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from gametree.extras.site.bundle import app_archive, export_archive
from gametree.extras.site.host import Host
from gametree.extras.site.runtime import CDN, NOTICE, PINNED, compiled, digest, fetch_runtime
from gametree.outputs import Written, replace_outputs
from gametree.stepper.front_end import script, stylesheet
from gametree.tree.errors import GameTreeError

WEB = Path(__file__).parent / "web"
_MARK = '<meta name="generator" content="gametree">'
_FILES = "gametree-files"  # a folder in which every file is ours


@dataclass(frozen=True)
class SitePage:
    """One tab of a site: a script in the browser, and a `Controller` in Python."""

    name: str  # in the address, as #page=name; the first page needs none
    title: str
    controller: str  # a class inside this package, as "gametree.extras.site.play:PlayPage"
    script: Path  # it calls definePage(name, …); see web/site.js
    data: Any = None  # JSON, for both. Anyone who visits the site can read it
    # What the first page's `on_open` is given on a plain visit. If it is known, that widget is
    # worked out beforehand, and shows while Python loads.
    opening: dict[str, Any] | None = None


def write_site(
    folder: str | os.PathLike[str],
    pages: Sequence[SitePage],
    *,
    title: str = "Game trees",
    copies_runtime: bool = True,
    inputs: Sequence[Path] = (),
) -> Written:
    """Write index.html and one folder beside it. Whatever else `folder` holds is left alone."""
    folder = Path(os.path.expanduser(folder))  # noqa: PTH111 (never raises)
    _check_free(folder)
    described = {
        p.name: {"title": p.title, "controller": p.controller, "data": p.data} for p in pages
    }
    first = _first_messages(described, pages[0])
    contents = {"app": app_archive(), "export": export_archive()}
    if copies_runtime:
        runtime = fetch_runtime()
        modules = [
            "gametree.extras.site.host",
            *(page.controller.partition(":")[0] for page in pages),
        ]
        contents |= runtime | compiled(runtime, contents["app"], modules)

    files = {f"{_FILES}/NOTICE.txt": NOTICE.encode()}

    def added(name: str, content: bytes) -> str:
        """A name that changes with the content, so that no cache can mix two builds."""
        stem, suffix = name.split(".")
        path = f"{_FILES}/{stem}-{hashlib.sha256(content).hexdigest()[:10]}.{suffix}"
        files[path] = content
        return path

    sources = {
        key: {"url": f"{CDN}{pinned.package}/{pinned.path}", "size": pinned.size}
        | {"sha256": pinned.sha256}
        for key, pinned in PINNED.items()
    }
    for key, content in contents.items():  # zipped here, since not every host would
        packed = gzip.compress(content, 6, mtime=0)
        sources[key] = {"url": added(f"{key}.gz", packed), "size": len(packed)}
        sources[key]["sha256"] = digest(content)
    scripts = [WEB / "python.js", WEB / "site.js", *(page.script for page in pages)]
    config = {
        "title": title,
        "pages": described,
        "sources": sources,
        "worker": added("worker.js", (WEB / "worker.js").read_bytes()),
        "first": first,
    }
    parts = {
        "mark": _MARK,
        "title": escape(title),
        "config": json.dumps(config, separators=(",", ":")).replace("<", "\\u003c"),
        "script": added("site.js", f"{script(*scripts)}\nstartSite();\n".encode()),
        "player_css": added("player.css", stylesheet().encode()),
        "site_css": added("site.css", (WEB / "site.css").read_bytes()),
    }
    index = (WEB / "index.html").read_text(encoding="utf-8").format(**parts)
    files["index.html"] = index.encode(
        errors="backslashreplace"
    )  # last, when all it names is there
    placed = {folder / name: content for name, content in files.items()}
    return replace_outputs(placed, [folder / "index.html", folder / _FILES], folder, inputs)


def _first_messages(described: dict[str, Any], page: SitePage) -> dict[str, Any] | None:
    if page.opening is None:
        return None
    sent: list[str] = []
    request = {"page": page.name, "action": "open", "given": page.opening}
    Host(described, lambda text, _: sent.append(text)).receive(json.dumps(request))
    *messages, reply = map(json.loads, sent)
    if "error" in reply["data"]:
        raise GameTreeError(reply["data"]["error"])
    return {"request": request, "messages": messages}


def _check_free(folder: Path) -> None:
    index = folder / "index.html"
    try:
        if folder.exists() and not folder.is_dir():
            raise GameTreeError(f"{folder} is a file. Name a folder for the site.")
        if index.exists() and _MARK.encode() not in index.read_bytes():
            raise GameTreeError(
                f"{index} is another page, and would be lost. Name a folder for this site alone."
            )
    except OSError as error:
        raise GameTreeError(f"Cannot use {folder}: {error.strerror}. Name another.") from None

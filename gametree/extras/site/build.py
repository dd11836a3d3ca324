"""Writing a site's files. `write_site` takes any pages, and `pages.py` has the usual ones."""

import gzip
import hashlib
import json
import os
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from gametree.extras.site.bundle import app_archive, export_archive
from gametree.extras.site.host import Host
from gametree.extras.site.runtime import CDN, NOTICE, PINNED, compile_python, digest, fetch_runtime
from gametree.outputs import Written, replace_outputs
from gametree.stepper.front_end import STEPPER_SCRIPT, script, stylesheet
from gametree.tree.errors import GameTreeError

WEB = Path(__file__).parent / "web"
_FRAME = [WEB / f"{name}.js" for name in ("widgets", "python", "parts", "site")]
_MARK = b'<meta name="generator" content="gametree">'  # as in web/index.html
_FILES = "gametree-files"  # a folder in which every file is ours


class SitePage(NamedTuple):
    """One tab of a site: a script in the browser, and a controller in Python. See host.py."""

    name: str  # in the address, as #page=name; the first page needs none
    title: str
    controller: str  # a class inside this package, as "gametree.extras.site.play:PlayPage"
    scripts: Sequence[Path]  # one of them calls definePage(name, …); see web/site.js
    data: Any = None  # JSON, for both. Anyone who visits the site can read it
    # What the first page's `on_open` is given on a plain visit. If that is known, the page's
    # widget is worked out beforehand, and shows while Python loads.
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
    files = {folder / _FILES / "NOTICE.txt": NOTICE.encode()}

    def add(name: str, content: bytes) -> str:
        """Add a file, and return its address. That holds a hash, so no cache can mix two builds."""
        address = f"{_FILES}/{name}".replace(".", f"-{hashlib.sha256(content).hexdigest()[:10]}.")
        files[folder / address] = content
        return address

    about = {p.name: {"title": p.title, "controller": p.controller, "data": p.data} for p in pages}
    config: dict[str, Any] = {"title": title, "pages": about, "first": _first_page(about, pages[0])}
    config["worker"] = add("worker.js", (WEB / "worker.js").read_bytes())
    config["sources"] = {
        key: {"url": f"{CDN}{pin.package}/{pin.path}", "size": pin.size, "sha256": pin.sha256}
        for key, pin in PINNED.items()
    }
    contents = {"app": app_archive(page.controller for page in pages), "export": export_archive()}
    if copies_runtime:
        contents |= fetch_runtime()
        contents |= compile_python(contents)
    for key, content in contents.items():
        packed = gzip.compress(content, 6, mtime=0)  # since not every host would compress it
        url = add(f"{key}.gz", packed)
        config["sources"][key] = {"url": url, "size": len(packed), "sha256": digest(content)}

    scripts = [file for page in pages for file in page.scripts]
    code = script(STEPPER_SCRIPT.with_name("channel.js"), *_FRAME, *scripts)
    template = (WEB / "index.html").read_text(encoding="utf-8")
    index = template.format(
        title=escape(title),
        config=json.dumps(config, separators=(",", ":")).replace("<", "\\u003c"),
        script=add("site.js", f"{code}\nstartSite();\n".encode()),
        player_css=add("player.css", stylesheet().encode()),
        site_css=add("site.css", (WEB / "site.css").read_bytes()),
    )
    # The page is written last, when every file that it names is there.
    files[folder / "index.html"] = index.encode(errors="backslashreplace")
    return replace_outputs(files, [folder / "index.html", folder / _FILES], folder, inputs)


def _first_page(pages: dict[str, Any], page: SitePage) -> dict[str, Any] | None:
    """The request that a plain visit begins with, and the messages that Python sends in answer."""
    if page.opening is None:
        return None
    messages: list[Any] = []
    request = {"page": page.name, "action": "open", "given": page.opening}
    Host(pages, lambda text, _: messages.append(json.loads(text))).receive(json.dumps(request))
    reply = messages.pop()["data"]
    if "error" in reply:
        raise GameTreeError(reply["error"])
    return {"request": request, "messages": messages}


def _check_free(folder: Path) -> None:
    index = folder / "index.html"
    try:
        if folder.exists() and not folder.is_dir():
            raise GameTreeError(f"{folder} is a file. Name a folder for the site.")
        if index.exists() and _MARK not in index.read_bytes():
            raise GameTreeError(
                f"{index} is another page, and would be lost. Name a folder for this site alone."
            )
    except OSError as error:
        raise GameTreeError(f"Cannot use {folder}: {error.strerror}. Name another.") from None

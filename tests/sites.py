"""A built site, served as a plain web host would, and a visitor who can reach nothing else."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from gametree.extras.site.runtime import CDN, PINNED


class _PlainHost(SimpleHTTPRequestHandler):
    """It sends no header beyond the standard library's own, and notes what is asked for."""

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.asked.append(self.path)
        super().do_GET()


@contextmanager
def serving(folder):
    """The server has `url`, and `asked`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainHost, directory=folder)) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # a page that closes drops its downloads
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def visiting(browser, server, cdn=None, **options):
    """A page. Its script errors, and requests to any other host, fail the visit.

    If `cdn` holds the pinned files, requests for them are answered from it, and noted in
    `page.from_cdn`.
    """
    known = {f"{CDN}{p.package}/{p.path}": cdn[key] for key, p in PINNED.items()} if cdn else {}
    faults, from_cdn = [], []

    def intercept(route):
        url = route.request.url
        if url in known:
            from_cdn.append(url)
            route.fulfill(body=known[url], headers={"Access-Control-Allow-Origin": "*"})
        else:
            faults.append(f"asked for {url}")
            route.abort()

    with browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options) as context:
        context.set_default_timeout(120_000)
        context.route(lambda url: not url.startswith((f"{server.url}/", "blob:")), intercept)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        page = context.new_page()
        page.from_cdn = from_cdn
        yield page
    assert not faults, "\n".join(faults)


def settle(page):
    """Wait until Python has loaded and has answered everything, and the page has painted."""
    for _ in range(2):
        page.wait_for_selector("body[data-status=ready]", state="attached")
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

"""Finding the parts of a widget in a browser, and working its controls."""

from playwright.sync_api import expect


def player(notebook, cell):
    return notebook.output(cell).locator(".gt-player")


def value(widget, node):
    return widget.locator(f'text[data-node="{node}"][data-role$="value"]')


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def press(widget, *names):
    """Click these buttons in turn."""
    for name in names:
        button(widget, name).click()


def keys(widget, *pressed):
    for key in pressed:
        widget.page.keyboard.press(key)


def at(widget, position):
    expect(widget.locator(".gt-position")).to_have_text(position)

"""What a widget's view does, for tests with no browser."""

from unittest.mock import patch

from ipywidgets import widget_serialization


def widget_of(thing):
    """The widget that a notebook shows for an object."""
    with patch("gametree.export.typeset.preview_png", return_value=b""):  # its still is slow
        outputs, _ = thing._repr_mimebundle_()
    model = outputs["application/vnd.jupyter.widget-view+json"]["model_id"]
    return widget_serialization["from_json"](f"IPY_MODEL_{model}", None)


def request(widget, action, **given):
    """Send a request down the channel, and return the reply with its buffers."""
    with patch.object(widget, "send") as send:
        widget._handle_custom_msg({"ticket": 1, "action": action, "given": given}, [])
    reply, buffers = send.call_args.args
    return reply | {"buffers": buffers}

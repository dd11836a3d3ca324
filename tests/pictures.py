"""The shapes that a tree or a search is drawn with, for tests of the layout."""

from gametree.draw.options import Look
from gametree.draw.still import still
from gametree.search.rerun import as_trace


def picture_of(thing, **options):
    """The picture of a tree, of one step, or of the end of a search."""
    trace, step = as_trace(thing)
    return still(trace, Look.of(**options), -1 if step is None else step)

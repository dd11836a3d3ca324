"""Catching what a C library such as Graphviz writes to the standard error."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from tempfile import TemporaryFile


@contextmanager
def catch_stderr() -> Iterator[StringIO]:
    """Nothing reaches the cell. Once the block ends, the result holds what C wrote."""
    caught = StringIO()
    with TemporaryFile() as log, redirect_stderr(StringIO()):
        original = os.dup(2)
        try:
            os.dup2(log.fileno(), 2)
            yield caught
        finally:
            os.dup2(original, 2)
            os.close(original)
            log.seek(0)
            caught.write(log.read().decode(errors="replace"))

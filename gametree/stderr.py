"""Catching what a C library such as Graphviz writes to the standard error."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from tempfile import TemporaryFile


@contextmanager
def catch_stderr() -> Iterator[StringIO]:
    """Nothing reaches the cell. Once the block ends, the result holds what C wrote."""
    said = StringIO()
    with TemporaryFile() as log, redirect_stderr(StringIO()):
        kept = os.dup(2)
        try:
            os.dup2(log.fileno(), 2)
            yield said
        finally:
            os.dup2(kept, 2)
            os.close(kept)
            log.seek(0)
            said.write(log.read().decode(errors="replace"))

"""The `gametree` command, run in this process as a person would run it in a shell."""

import csv
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from gametree.cli import main


def gametree(*arguments, status=0):
    """All that the command prints. It must end with this status."""
    printed = StringIO()
    argv = ["gametree", *map(str, arguments)]
    with patch.object(sys, "argv", argv), redirect_stdout(printed), redirect_stderr(printed):
        try:
            main()
        except SystemExit as end:
            assert (end.code or 0) == status, printed.getvalue()
    return printed.getvalue()


def refusal(*arguments):
    """The error with which the command refuses."""
    return gametree(*arguments, status=2)


def read_table(path):
    """The rows of a CSV file, each as a dict."""
    return list(csv.DictReader(StringIO(Path(path).read_text("utf-8-sig"))))

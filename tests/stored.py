"""The text of a tree's file, as `gt.save` writes it."""

from pathlib import Path
from tempfile import TemporaryDirectory

import gametree as gt


def to_json(tree):
    return _saved(tree, "tree.json")


def to_outline(tree):
    return _saved(tree, "tree.txt")


def _saved(tree, name):
    with TemporaryDirectory() as folder:
        return gt.save(tree, Path(folder, name)).read_text(encoding="utf-8")

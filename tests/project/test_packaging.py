"""What gets installed, by pip and by conda."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REQUIREMENTS = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["chess"]


def python(*arguments, cwd=None, **variables):
    command, environment = [sys.executable, *arguments], os.environ | variables
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")


def test_the_wheel_holds_the_course_and_the_browser_code(tmp_path):
    site, mine = tmp_path / "site", tmp_path / "mine"
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    for pattern in ("gametree/**/*.js", "gametree/**/*.css"):
        packed = {path.relative_to(site) for path in site.glob(pattern)}
        assert packed == {path.relative_to(ROOT) for path in ROOT.glob(pattern)} != set()
    code = (
        "from gametree.course import COURSE, Path, copy_course;"
        "assert COURSE.parents[1].name == 'site'; copy_course(Path('mine'))"
    )
    assert python("-c", code, cwd=tmp_path, PYTHONPATH=str(site)).stderr == ""
    originals = [path for path in ROOT.glob("notebooks/[0-9]*.ipynb") if "-Copy" not in path.name]
    assert originals
    for original in originals:
        assert (mine / original.name).read_bytes() == original.read_bytes()


def test_a_build_from_a_used_checkout_holds_nothing_of_its_users(tmp_path):
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    left = ["my-lecture.pptx", "gametree-answers.json", "Untitled.ipynb", "01-a-Copy1.ipynb"]
    for name in ["01-a.ipynb", *left, ".ipynb_checkpoints/01-a-checkpoint.ipynb", "exam/key.pdf"]:
        (path := tmp_path / "notebooks" / name).parent.mkdir(exist_ok=True)
        path.touch()
    [wheel] = WheelBuilder(str(tmp_path)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        packed = [name for name in archive.namelist() if ".dist-info/" not in name]
    assert packed == ["gametree/notebooks/01-a.ipynb"]
    sources = [file.relative_path for file in SdistBuilder(str(tmp_path)).recurse_included_files()]
    assert [Path(name).name for name in sources if "notebooks" in name] == ["01-a.ipynb"]


LIGHT_WORK = """
import sys, gametree as gt
tree = gt.build("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]")
gt.minimax(gt.build({"a": [1, 2], "b": 3})), gt.alphabeta(tree)[-1], gt.choose(gt.games.Halving())
for ask in ("values", "pruned", "order"):
    question = gt.exercise(gt.random_tree(seed=1), ask, save=False)
    assert question.check(question.answer) and question.hint() and question.solution()
assert gt.exercise(tree, "pruned", save=False).check("L5").mistakes
assert not gt.check_code(lambda node: 0, "minimax")
assert gt.load(gt.save(tree, "tree.txt")).leaves == gt.load(gt.save(tree, "tree.json")).leaves
print(*sys.modules)
"""


def test_building_searching_marking_and_saving_a_tree_load_nothing_heavy(tmp_path):
    done = python("-c", LIGHT_WORK, cwd=tmp_path, PYTHONPATH=str(ROOT))
    loaded = set(done.stdout.split())
    assert "gametree" in loaded, done.stderr
    assert not loaded & {"numpy", "matplotlib", "PIL", "pygraphviz"}
    assert not loaded & {"pptx", "anywidget", "ipywidgets", "chess"}


def test_output_is_utf_8_whatever_the_code_page():
    done = python("-m", "gametree", "lab", "α", "β", PYTHONIOENCODING="cp1252")
    assert done.returncode == 2
    assert done.stderr.startswith("Error: Name one folder, not 2: α, β.")


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_is_imported_is_declared():
    declared = {re.split(r"[<>=~]", requirement)[0] for requirement in REQUIREMENTS}
    homes = packages_distributions()
    imported = {name for path in ROOT.glob("gametree/**/*.py") for name in imported_names(path)}
    outside = imported - sys.stdlib_module_names - {"gametree"}
    undeclared = {
        name
        for name in outside
        if not declared & {home.lower().replace("_", "-") for home in homes.get(name, [name])}
    }
    assert undeclared == set()


def test_conda_is_asked_for_the_same_libraries():
    text = (ROOT / "environment.yml").read_text(encoding="utf-8")
    text = text.replace("matplotlib-base", "matplotlib").replace("python-graphviz", "graphviz")
    text = text.replace("typst-py", "typst")
    asked = re.findall(r"(?m)^  - (\S+[<>=]\S+)", text.replace("_", "-"))
    # Conda's environment is for JupyterLab, so it takes the higher bounds of the lab extra.
    wanted = [*REQUIREMENTS, *PROJECT["optional-dependencies"]["lab"][1:], "python=3.12"]
    assert sorted(asked) == sorted({each.partition(">")[0]: each for each in wanted}.values())


def test_the_course_is_not_opened_with_the_ipywidgets_that_colab_may_keep(tmp_path):
    (old := tmp_path / "ipywidgets-7.7.1.dist-info").mkdir()
    (old / "METADATA").write_text("Name: ipywidgets\nVersion: 7.7.1\n", encoding="utf-8")
    paths = os.pathsep.join([str(tmp_path), str(ROOT)])
    done = python("-m", "gametree", "lab", "--version", cwd=tmp_path, PYTHONPATH=paths)
    assert done.returncode == 2 and "pip install -U ipywidgets" in done.stderr
    assert "ipywidgets>=7.7.1" in PROJECT["dependencies"]

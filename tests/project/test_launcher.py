"""run.py, with real environments. pip alone is a stand-in, so that no network is needed."""

import os
import subprocess
import sys

import pytest

import launch

PIP = """
import pathlib, sys
with open("installs", "a") as log:
    print(sys.argv[-1], file=log)
sys.exit(int(pathlib.Path("status").read_text()))
"""


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setattr(launch.Environment, "_pip", lambda self: [self.python, "-c", PIP])
    root = tmp_path / "my checkout"
    root.mkdir()
    (root / "pyproject.toml").write_text("first")
    (root / "status").write_text("0")
    launch.Environment(root).prepare("lab")
    (root / ".venv" / "witness").touch()
    return root


def prepare(root, extra="lab"):
    """The installs so far, and whether the first environment is still there."""
    launch.Environment(root).prepare(extra)
    return (root / "installs").read_text().split(), (root / ".venv" / "witness").exists()


def test_it_installs_again_only_for_a_new_extra_or_a_changed_project(checkout):
    assert prepare(checkout) == ([".[lab]"], True)
    assert prepare(checkout, "test") == prepare(checkout) == ([".[lab]", ".[test]"], True)
    (checkout / "pyproject.toml").write_text("second")
    assert prepare(checkout) == ([".[lab]", ".[test]", ".[lab]"], True)


@pytest.mark.parametrize(("status", "kept"), [("1", True), ("137", False)], ids=["offline", "cut"])
def test_a_failed_install_is_tried_again_and_a_killed_one_starts_afresh(checkout, status, kept):
    (checkout / "status").write_text(status)
    with pytest.raises(SystemExit, match="The install failed"):
        prepare(checkout, "test")
    (checkout / "status").write_text("0")
    assert prepare(checkout, "test") == ([".[lab]", ".[test]", ".[test]"], kept)


def test_an_extra_that_another_includes_is_not_installed_again(checkout):
    assert prepare(checkout, "dev") == prepare(checkout, "test") == ([".[lab]", ".[dev]"], True)


def test_a_moved_checkout_gets_a_new_environment(checkout):
    assert prepare(checkout.rename(checkout.with_name("moved"))) == ([".[lab]"] * 2, False)


def test_an_environment_whose_python_is_gone_is_made_again(checkout):
    launch.Environment(checkout).python.unlink()
    assert prepare(checkout) == ([".[lab]"] * 2, False)


def test_the_package_is_found_from_any_folder_even_if_its_recorded_path_is_misread(checkout):
    (checkout / "package.py").write_text("print('found')")
    inner = ["-P", "-c", "import package"]  # -P: not by way of the working folder
    code = f"import launch; launch.Environment(launch.Path({str(checkout)!r})).hand_over({inner})"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=launch.ROOT / "tools", capture_output=True
    )
    assert done.stdout.strip() == b"found"


def test_a_python_without_pip_is_told_the_cure(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "_works", lambda *command: False)
    with pytest.raises(SystemExit, match="sudo apt install python3-venv"):
        launch.Environment(tmp_path)._pip()


def test_an_old_python_is_told_so():
    code = "import sys, runpy; sys.version_info = (3, 9); runpy.run_path('run.py', {}, '__main__')"
    done = subprocess.run([sys.executable, "-c", code], cwd=launch.ROOT, capture_output=True)
    assert done.stderr.startswith(b"gametree needs Python 3.11 or later")


def test_an_unknown_command_lists_the_known_ones_with_no_library_installed(tmp_path):
    command = [sys.executable, "-S", os.fspath(launch.ROOT / "run.py"), "tset"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert all(f"python run.py {name}" in done.stdout for name in launch.COMMANDS)


def test_pip_is_asked_for_wheels(checkout, monkeypatch):
    refuses = "import sys; sys.exit('--prefer-binary' not in sys.argv)"
    monkeypatch.setattr(launch.Environment, "_pip", lambda self: [self.python, "-c", refuses])
    launch.Environment(checkout).prepare("test")
    assert (checkout / ".venv" / "gametree-test").exists()


def test_windows_on_arm_is_told_to_use_x64_python(monkeypatch):
    monkeypatch.setattr("sysconfig.get_platform", lambda: "win-arm64")
    with pytest.raises(SystemExit, match="x64 Python"):
        launch.main(["lab"], "")

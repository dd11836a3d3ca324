"""The work behind run.py. It runs before anything is installed, so it uses no library."""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EXTRAS = ["lab", "test", "dev"]  # each includes those before it
# Each command: the extra that it installs, and what it gives to Python.
COMMANDS = {
    "lab": ("lab", ["-m", "gametree", "lab", "notebooks"]),
    "test": ("test", ["-m", "pytest", "-n", "logical", "--maxprocesses=4", "--dist=worksteal"]),
    "check": ("dev", ["tools/check.py"]),
    "notebooks": ("test", ["tools/stills.py"]),
}


def main(arguments: list[str], usage: str) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        print(usage)
        return 0 if arguments in ([], ["-h"], ["--help"]) else 2
    if sysconfig.get_platform() == "win-arm64":
        sys.exit(
            "pygraphviz has no build for Windows on ARM. Install the x64 Python from python.org, "
            "which Windows can run, and run this with it."
        )
    extra, command = COMMANDS[arguments[0]]
    environment = Environment(ROOT)
    try:
        environment.prepare(extra)
    except KeyboardInterrupt:
        sys.exit("\nSet-up was stopped. Run the same command to start it again.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Cannot set up in {ROOT}: {error}. Use a folder that you can write to.")
    return environment.hand_over([*command, *arguments[1:]])


class Environment:
    """A checkout's .venv."""

    def __init__(self, root: Path) -> None:
        self.root, self.folder = root, root / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.unfinished = self.folder / "gametree-unfinished"
        self.origin = self.folder / "gametree-origin"

    def prepare(self, extra: str) -> None:
        """Install the project with an extra, unless this very pyproject.toml is installed."""
        stamp = self.folder / f"gametree-{extra}"
        wanted = hashlib.sha256((self.root / "pyproject.toml").read_bytes()).digest()
        # Two commands started together take turns. SQLite has the standard library's one lock
        # that works on every system and ends with its process.
        with closing(sqlite3.connect(self.root / ".venv.lock", timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            if not self._is_sound():
                self._create()
            if not stamp.exists() or stamp.read_bytes() != wanted:
                self._install(extra)
                for included in EXTRAS[: EXTRAS.index(extra) + 1]:
                    (self.folder / f"gametree-{included}").write_bytes(wanted)

    def hand_over(self, arguments: list[str]) -> int:
        """Run Python as if the environment were activated, and leave Ctrl+C to it."""
        os.chdir(self.root)
        os.environ["PATH"] = os.pathsep.join([str(self.python.parent), *os.get_exec_path()])
        # On Windows, Python 3.11 reads an editable install's path in the local code page, so under
        # C:\Users\José a notebook would not find the package.
        paths = [str(self.root), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        command = [str(self.python), *arguments]
        if os.name != "nt":
            os.execv(self.python, command)
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call(command)

    def _is_sound(self) -> bool:
        # An environment holds its own path, so it does not survive a move.
        moved = self.origin.exists() and self.origin.read_bytes() != bytes(self.root)
        recent = "import sys; sys.exit(sys.version_info < (3, 11))"
        return not moved and not self.unfinished.exists() and _works(self.python, "-c", recent)

    def _create(self) -> None:
        print(f"Making an environment in {self.folder}", flush=True)
        if not _works(sys.executable, "-m", "venv", "--clear", "--without-pip", self.folder):
            sys.exit(
                f"Cannot make {self.folder}. Close any program that uses it, delete it, "
                "and run this again."
            )

    def _install(self, extra: str) -> None:
        print("Installing gametree and its libraries. This takes a few minutes, once.", flush=True)
        self.origin.write_bytes(bytes(self.root))
        self.unfinished.touch()
        # On Intel Macs the newest release of some libraries has no wheel, and needs a compiler.
        options = ["--disable-pip-version-check", "--prefer-binary"]
        install = ["install", *options, "--editable", f".[{extra}]"]
        status = subprocess.call([*self._pip(), *install], cwd=self.root)
        if status in (0, 1):  # pip ended by itself, so it left nothing half written
            self.unfinished.unlink()
        if status:
            sys.exit(
                "\nThe install failed, for the reason above. If that is the network, run this "
                "again. If a library could not be built, use conda, as README.md says. To start "
                "afresh, delete .venv first. On Windows, keep the project in a folder with a "
                "short path, such as C:\\gametree."
            )

    def _pip(self) -> list[str | Path]:
        own: list[str | Path] = [self.python, "-m", "pip"]
        if _works(*own, "--version") or _works(self.python, "-m", "ensurepip"):
            return own
        # Debian and Ubuntu ship Python without ensurepip, but their pip can fill an environment.
        borrowed: list[str | Path] = [sys.executable, "-m", "pip", "--python", self.python]
        if _works(*borrowed, "list"):
            return borrowed
        sys.exit(
            "This Python has no pip. On Debian or Ubuntu, run\n"
            "    sudo apt install python3-venv\nand then run this again."
        )


def _works(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False

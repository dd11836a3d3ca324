"""Check style, types and the order of imports. Every check runs, even after one has failed."""

import shutil
import subprocess
import sys
from pathlib import Path

CHECKS = ["ruff check", "ruff format --check", "mypy", "lint-imports --no-logo"]
# The first release's scripts are neither linted nor typed. Every other one is.
FIRST_RELEASE = [
    *(
        f"gametree/stepper/{name}.js"
        for name in ("pane", "picture", "player", "stepper", "viewport")
    ),
    *(f"gametree/exercises/quiz/{name}.js" for name in ("quiz", "quiz_forms")),
    *(f"gametree/export/{name}.js" for name in ("exporting", "page")),
    *(f"gametree/extras/editor/edit{end}.js" for end in ("_field", "_panel", "_slider", "ing")),
    "gametree/extras/players/play/board.js",
    "gametree/extras/players/solving/table.js",
]
MODULES = Path("node_modules")
TSC = "node node_modules/typescript/bin/tsc --allowJs --target es2022 --skipLibCheck"


def passes(command: str, *files: str | Path) -> bool:
    print(f"== {command}", flush=True)
    program, *options = command.split()
    return subprocess.call([shutil.which(program) or program, *options, *files]) == 0


def failed_javascript_checks() -> list[str]:
    if not (shutil.which("node") and shutil.which("npm")):
        return ["eslint and tsc, which need Node.js 18.18 or later, with npm, on PATH"]
    stamp, wanted = MODULES / ".gametree-installed", Path("package.json").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        if not passes("npm install --no-package-lock --no-audit --no-fund --ignore-scripts"):
            return ["npm install"]
        stamp.write_bytes(wanted)
    scripts = sorted(Path("gametree").rglob("*.js"))
    new = [file for file in scripts if file.as_posix() not in FIRST_RELEASE]
    # Joined scripts share their names, so tsc is first told what the unchecked ones declare.
    declared = MODULES / ".first-release.d.ts"
    declare = f"{TSC} --noCheck --declaration --emitDeclarationOnly --outFile {declared}"
    results = {
        "eslint": passes("node node_modules/eslint/bin/eslint.js --max-warnings 0", *new),
        "tsc": passes(declare, *FIRST_RELEASE)
        and passes(f"{TSC} --checkJs --module es2022 --strict --noEmit", declared, *new),
    }
    return [name for name, passed in results.items() if not passed]


if __name__ == "__main__":
    failed = [check for check in CHECKS if not passes(check)] + failed_javascript_checks()
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)

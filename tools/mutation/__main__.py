"""Run mutmut on the rules, and fail unless every survivor is listed as equivalent."""

import argparse
import ast
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tools.mutation.undecorate import undecorated
from tools.mutation.verdict import LIST, change_of, complaints, equivalents, function_of

CHECKOUT = Path(__file__).resolve().parents[2]
RULES = CHECKOUT / "scout_rules" / "rules"
COPY = CHECKOUT / "mutants"
CAUGHT = ("killed", "timeout")


def copy_the_checkout():
    """An unchanged file is left alone, so that mutmut can keep its verdicts on it."""
    sources = [CHECKOUT / "pyproject.toml"]
    for folder in ("scout_rules", "spec", "tests"):
        sources += (CHECKOUT / folder).rglob("*.*")
    for source in sources:
        if source.is_file() and source.suffix != ".pyc":
            content = source.read_bytes()
            if source.parent == RULES:
                content = undecorated(content.decode()).encode()
            target = COPY / source.relative_to(CHECKOUT)
            if not target.exists() or target.read_bytes() != content:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content)


def decorated_functions():
    for path in RULES.glob("*.py"):
        module = ast.parse(path.read_bytes())
        classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
        for prefix, scope in [("", module), *((f"{each.name}.", each) for each in classes)]:
            for node in scope.body:
                if isinstance(node, ast.FunctionDef) and node.decorator_list:
                    yield f"{path.stem}.{prefix}{node.name}"


def judge():
    os.chdir(COPY)  # mutmut reads its settings from the working directory.
    from mutmut.mutation.diff_apply import get_diff_for_mutant

    listing = subprocess.check_output([sys.executable, "-m", "mutmut", "results", "--all=true"])
    verdicts = dict(line.strip().split(": ") for line in listing.decode().splitlines())
    survivors = {
        mutant: change_of(mutant, get_diff_for_mutant(mutant))
        for mutant, verdict in verdicts.items()
        if verdict not in CAUGHT
    }
    problems = list(complaints(survivors, equivalents(LIST.read_text(encoding="utf-8"))))
    decorated = set(decorated_functions())
    within = [mutant for mutant in verdicts if function_of(mutant) in decorated]
    if not any(verdicts[mutant] == "killed" for mutant in within):
        problems.append("no mutant of a decorated function was killed, so none was really run")
    tally = ", ".join(f"{count} {verdict}" for verdict, count in Counter(verdicts.values()).items())
    print(
        *problems,
        f"{len(verdicts)} mutants ({len(within)} in decorated functions): {tally}",
        sep="\n",
    )
    return 1 if problems else 0


def main():
    parser = argparse.ArgumentParser("python -m tools.mutation", description=__doc__)
    parser.add_argument("--workers", type=int, default=1, help="how many mutants to try at once")
    parser.add_argument(
        "--resume", action="store_true", help="keep the last run's verdicts where nothing changed"
    )
    options = parser.parse_args()
    if COPY.exists() and not options.resume:
        shutil.rmtree(COPY)
    copy_the_checkout()
    command = [sys.executable, "-m", "mutmut", "run", f"--max-children={options.workers}"]
    return subprocess.run(command, cwd=COPY).returncode or judge()


if __name__ == "__main__":
    sys.exit(main())

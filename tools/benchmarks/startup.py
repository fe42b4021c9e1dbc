"""How long `scout-rules verify` takes on a short record, beside importing its libraries.

Each is a fresh process, run in turn with the other, and measured by its least CPU time.
Run it as `python -m tools.benchmarks.startup`.
"""

import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

RECORD = Path(__file__).parents[2] / "tests/formats/format_1/record.txt"
LIBRARIES = [sys.executable, "-c", "import attrs, cattrs, click, rich.console"]
VERIFY = [sys.executable, "-m", "scout_rules", "verify", str(RECORD)]
MOST_RATIO = 2
REPEATS = 9


def cpu_seconds(command, environment):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run(command, check=True, env=environment, stdout=subprocess.DEVNULL)
    return used() - before


def main():
    with TemporaryDirectory() as cache:
        # As in an installed package, every run but the first finds its bytecode compiled.
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        pairs = [
            (cpu_seconds(LIBRARIES, environment), cpu_seconds(VERIFY, environment))
            for _ in range(REPEATS)
        ]
    libraries, verify = map(min, zip(*pairs, strict=True))
    print(f"importing the libraries  {libraries * 1000:4.0f} ms")
    print(f"verify                   {verify * 1000:4.0f} ms")
    print(f"ratio                    {verify / libraries:4.2f} (at most {MOST_RATIO})")
    return int(verify > MOST_RATIO * libraries)


if __name__ == "__main__":
    sys.exit(main())

"""An adapter that misbehaves in one named way: `python bad_adapter.py HOW [FILE]`.

The ones that also play do so with the reference engine, which is slow to import.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

HOW = sys.argv[1]
HELLO = {"protocol": 1, "name": "bad", "players": [3], "features": []}
OUT = sys.stdout.buffer


def send(message):
    OUT.write(json.dumps(message).encode() + b"\n")
    OUT.flush()


def forever(stream, data):
    while True:
        stream.write(data)


def leave_children():
    """One stays in the family, and one starts a session of its own."""
    sleeper = [sys.executable, "-c", "import time; time.sleep(100)"]
    children = [subprocess.Popen(sleeper), subprocess.Popen(sleeper, start_new_session=True)]
    pids = [os.getpid(), *(child.pid for child in children)]
    Path(sys.argv[2] + ".part").write_text(json.dumps(pids))
    Path(sys.argv[2] + ".part").replace(sys.argv[2])


def at_hello(request):
    hello = {"id": request["id"], **HELLO}
    match HOW:
        case "exit":
            sys.exit("ImportError: no engine \x1b[2J here")
        case "no flush":
            os.write(2, b"working\n")
            time.sleep(100)
        case "flood":
            forever(OUT, b"chatter\n" * 1000)
        case "error flood":
            forever(sys.stderr.buffer, b"x" * 2**16)
        case "endless line":
            forever(OUT, b"x" * 2**16)
        case "bad utf-8":
            OUT.write(json.dumps(hello).encode().replace(b"bad", b"b\xe4d") + b"\n")
            OUT.flush()
        case "wrong id":
            send(hello | {"id": str(request["id"])})
        case "echo":
            send(request)
        case "pretty":
            print(json.dumps(hello, indent=2), flush=True)
        case "deep":
            print('{"id": 1, "x": ' + "[" * 10**5, flush=True)
        case "float id":
            send(hello | {"id": float(request["id"]), "players": [3.0]})
        case "version":
            send(hello | {"protocol": 2})
        case "players":
            send(hello | {"players": "3-5"})
        case "no players":
            send(hello | {"players": [6]})
        case "reading":
            send(hello | {"readings": {"emptied-table": "maybe"}})
        case "children, exit" | "children, hang":
            leave_children()
            os._exit(0) if HOW == "children, exit" else time.sleep(100)
        case _:
            send(hello)


def after_hello(request):
    state = {"over": False, "hands": request.get("hands"), "table": [], "turn": 0}
    flaws = {
        "over": {"over": 0},
        "turn": {"turn": True},
        "hands": {"hands": [[]]},
        "cards": {"hands": [["7/2"], [], []]},
        "chips": {"chips": [0, 0]},
    }
    match HOW:
        case "exit at deal":
            sys.exit(7)
        case "hang at deal":
            time.sleep(100)
        case "error at deal":
            send({"id": request["id"], "error": "no <deal> \x1b[31m"})
        case "no state":
            send({"id": request["id"], **state})
        case _:
            send({"id": request["id"], "state": state | flaws[HOW]})


def deaf():
    """It answers requests that it never reads, until its input is full."""
    send({"id": 1, **HELLO})
    time.sleep(100)


def saving():
    """It needs longer than a second to save its coverage."""

    def save(*_):
        time.sleep(1.5)
        Path(sys.argv[2]).touch()
        sys.exit()

    if HOW == "saves on SIGTERM":
        signal.signal(signal.SIGTERM, save)
    for line in sys.stdin:
        at_hello(json.loads(line))
    save() if HOW == "saves at exit" else time.sleep(100)


def playing():
    from scout_rules.conformance import ReferenceEngine, serve

    class Engine(ReferenceEngine):
        players = (3,)
        features = ()
        games = 0

        def deal(self, *arguments):
            self.games += 1
            super().deal(*arguments)

        def play(self, seat, move):
            if HOW == "noisy":
                os.write(1, b'log \xff\n{"id": 0}\n[]\n\n')
                os.write(2, b"\xfe" * 5000)
            if HOW == "crash on a long set" and move.get("count", 0) > 6:
                print("index out of range", file=sys.stderr, flush=True)
                os._exit(1)
            super().play(seat, move)

        def state(self):
            state = super().state()
            is_wrong = HOW == "crash on a long set" or (HOW == "leaky" and self.games > 1)
            return (
                {**state, "scores": [max(0, each) for each in state["scores"]]}
                if is_wrong and state["over"]
                else state
            )

    serve(Engine())
    if HOW == "lingering":
        leave_children()
        time.sleep(100)


if HOW == "deaf":
    deaf()
elif HOW in ("saves at exit", "saves on SIGTERM"):
    saving()
elif HOW in ("noisy", "crash on a long set", "lingering", "leaky"):
    playing()
else:
    for line in sys.stdin:
        asked = json.loads(line)
        (at_hello if asked["op"] == "hello" else after_hello)(asked)

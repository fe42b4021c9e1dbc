"""Each `init` template, filled in as an author would and then checked."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner

from scout_rules.cli.adapters import init
from scout_rules.conformance import check
from scout_rules.conformance.protocol.requests import FEATURES as ALL_FEATURES

HERE = Path(__file__).parent
EXAMPLE_ENGINE = HERE.parents[2] / "docs" / "example-engine" / "engine.mjs"
LATER = ("views", "steps", "opening")
FEATURES = json.dumps([each for each in ALL_FEATURES if each not in LATER])
BUDGET = 1000

# Every filling prints an unfinished line, refuses Scout & Show halfway, and with the argument
# "faulty" charges the owner of an unanswered set for their hand. Each is built twice: the second
# time it also declares the LATER features.
PYTHON = {
    "FEATURES = []": f"""FEATURES = {FEATURES}
from scout_rules import conformance
engine = conformance.ReferenceEngine()""",
    'raise NotImplementedError("view")': "return engine.view(seat)",
    'raise NotImplementedError("TODO: deal")': """print("dealing", end="")
        engine.deal(hands, first, flip, opening)""",
    'raise NotImplementedError("TODO: play")': """hands = engine.state()["hands"]
        try:
            engine.play(seat, move)
        except conformance.Rejected as refusal:
            kind = RejectedHalfway if move["type"] == "scout_and_show" else Rejected
            raise kind(refusal)
        if "count" in move:
            self.owner = seat
            self.left = len(hands[seat]) + (move["type"] != "show") - move["count"]""",
    'raise NotImplementedError("TODO: state")': """state = dict(engine.state())
        if state["over"] and "faulty" in sys.argv:
            state["scores"] = list(state["scores"])
            state["scores"][self.owner] -= self.left
        # Like a NumPy array, a memoryview is not JSON data but has tolist().
        if not state["over"]:
            state["captured"] = memoryview(bytes(state["captured"]))
        return state""",
    'raise NotImplementedError("moves")': "return engine.moves()",
    'raise NotImplementedError("next")': "engine.next(hands, flip, opening)",
    'raise NotImplementedError("shuffle")': "return engine.shuffle(players)",
}
JAVASCRIPT = {
    "const FEATURES = [];": f"""const FEATURES = {FEATURES};
import {{ dealGame, Game, IllegalMove }} from "./engine.mjs";
let game, pending;
const choose = (flip) => game.round.hands.forEach((_, seat) => {{
  game.round.play(seat, {{ type: flip.includes(seat) ? "flip" : "keep" }});
}});
setInterval(() => {{}}, 1000);""",
    'throw new Unsupported("TODO: deal");': """process.stdout.write("dealing");
    [game, pending] = [new Game(hands, first), null];
    if (!opening) choose(flip);
    return new Promise(setImmediate); // an engine may be asynchronous""",
    'throw new Unsupported("TODO: play");': """const { turn, opening } = game.round;
    const isOnTurn = seat === turn && !opening;
    if (isOnTurn && move.type === (pending ? "cancel" : "begin_scout_and_show")) {
      pending = pending ? null : move;
      return;
    }
    if (pending && move.type !== "show") throw new Rejected("show first");
    try {
      game.round.play(seat, pending ? { ...pending, ...move, type: "scout_and_show" } : move);
      pending = null;
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      throw new (move.type === "scout_and_show" ? RejectedHalfway : Rejected)(error.message);
    }""",
    'throw new Unsupported("TODO: state");': """const { round, totals, winners } = game;
    const { over, hands, table, turn, captured, chips, scores, owner } = round;
    const can_scout_and_show = round.canScoutAndShow;
    if (round.opening) return { over, hands, opening: true };
    if (pending) return { over, turn, halfway: true };
    if (!over) return { over, hands, table, turn, captured, chips, can_scout_and_show };
    if (process.argv.includes("faulty")) scores[owner] -= hands[owner].length;
    return { over, scores, totals, winners, game_over: game.over };""",
    'throw new Unsupported("moves");': "return game.round.legalMoves();",
    'throw new Unsupported("next");': "game.nextRound(hands); if (!opening) choose(flip);",
    'throw new Unsupported("shuffle");': "return dealGame(players);",
    'throw new Unsupported("view");': "return game.round.view(seat);",
}
GO = {
    "var features = []string{}": f"var features = []string{{{FEATURES[1:-1]}}}",
    'return fmt.Errorf("TODO: deal: %w", errUnsupported)': """fmt.Print("dealing")
    pending = nil
    return begin(hands, flip, opening, first, 1, make([]int, len(hands)))""",
    'return fmt.Errorf("TODO: play: %w", errUnsupported)': "return playInSteps(seat, move)",
    'panic("TODO: state")': "return game.State",
    "([]Move, error) {\n\treturn nil, errUnsupported": """([]Move, error) {
    return game.legalMoves(), nil""",
    "error {\n\treturn errUnsupported": """error {
    return begin(hands, flip, opening, (game.first+1)%len(hands), game.number+1, game.Totals)""",
    "Card, error) {\n\treturn nil, errUnsupported": "Card, error) {\n\treturn dealGame(count), nil",
    "(any, error) {\n\treturn nil, errUnsupported": """(any, error) {
    return [][]Card{game.Hands[seat], game.Table}, nil""",
}
RUST = {
    "const FEATURES: &[&str] = &[];": f"const FEATURES: &[&str] = &{FEATURES};\nmod engine;",
    "// TODO: your game.": "round: engine::Round,",
    'Err(Refusal::Unsupported("TODO: deal".into()))': """eprint!("dealing");
        Ok(self.round = engine::Round::first(hands, first, &flip, opening))""",
    'Err(Refusal::Unsupported("TODO: play".into()))': "self.round.play(seat, action)",
    'todo!("state")': "self.round.state()",
    'Err(Refusal::Unsupported("moves".into()))': "Ok(self.round.moves())",
    'Err(Refusal::Unsupported("next".into()))': """
        Ok(self.round = self.round.next(hands, &flip, opening))""",
    'Err(Refusal::Unsupported("shuffle".into()))': "Ok(vec![engine::deal_round(players)])",
    'Err(Refusal::Unsupported("view".into()))': "Ok(json!(self.round.hands[seat]))",
}
# Debian's librust-serde-json-dev puts the crate here, so that no network is needed.
CRATES = Path("/usr/share/cargo/registry")
CARGO_TOML = """[package]
name = "adapter"
version = "0.0.0"
edition = "2021"
[[bin]]
name = "adapter"
path = "adapter.rs"
[dependencies]
serde_json = "1"
"""


class Language(NamedTuple):
    name: str
    tool: str
    file: str
    filling: dict[str, str]
    engine: Path | None = None


LANGUAGES = [
    Language("python", sys.executable, "adapter.py", PYTHON),
    Language("javascript", "node", "adapter.mjs", JAVASCRIPT, EXAMPLE_ENGINE),
    Language("go", "go", "main.go", GO, HERE / "engine.go"),
    pytest.param(
        Language("rust", "cargo", "adapter.rs", RUST, HERE / "engine.rs"), marks=pytest.mark.slow
    ),
]


@pytest.fixture(scope="module", params=LANGUAGES, ids=lambda each: each.name)
def language(request):
    if shutil.which(request.param.tool) is None:
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up(f"{request.param.tool} is not installed")
    return request.param


@pytest.fixture(scope="module")
def template(language):
    result = CliRunner().invoke(init, [language.name])
    assert result.exit_code == 0
    return result.stdout


@pytest.fixture(scope="module")
def build(language, tmp_path_factory):
    """From an adapter's source to its command."""
    cache = tmp_path_factory.mktemp("cache")

    def command_for(source, engine=language.engine):
        folder = tmp_path_factory.mktemp(language.name)
        (folder / language.file).write_text(source, encoding="utf-8")
        if engine:
            shutil.copy(engine, folder)
        if language.name == "go":
            return built_with_go(folder)
        if language.name == "rust":
            return built_with_cargo(folder, cache)
        return [language.tool, str(folder / language.file)]

    return command_for


def built_with_go(folder):
    program = folder / "adapter.exe"  # Windows needs the suffix, and the others ignore it.
    (folder / "go.mod").write_text("module adapter\n\ngo 1.19\n")
    subprocess.run(["go", "build", "-buildvcs=false", "-o", program], cwd=folder, check=True)
    return [str(program)]


def built_with_cargo(folder, cache):
    (folder / "Cargo.toml").write_text(CARGO_TOML)
    command = ["cargo", "build", "--target-dir", str(cache)]
    if any(CRATES.glob("serde_json-*")):
        command += ["--offline", "--config", 'source.crates-io.replace-with="debian"']
        command += ["--config", f'source.debian.directory="{CRATES}"']
    subprocess.run(command, cwd=folder, check=True)
    return [str(shutil.copy(shutil.which("adapter", path=cache / "debug"), folder))]


def filled_in(template, filling, more_features=()):
    for gap, code in filling.items():
        assert template.count(gap) == 1, gap
        more = "".join(f', "{each}"' for each in more_features)
        template = template.replace(gap, code.replace('"out_of_turn"', f'"out_of_turn"{more}'))
    return template


@pytest.fixture(scope="module")
def filled(language, template, build):
    return build(filled_in(template, language.filling))


def test_the_unfilled_template_says_what_to_fill_in_first(template, build):
    report = check(build(template, engine=None), seed=1, budget=BUDGET)
    assert not report.conforms
    assert not report.findings
    (problem,) = report.problems
    assert "TODO: deal" in problem.message


def test_the_template_names_every_feature(template):
    assert set(ALL_FEATURES) <= set(re.findall(r'"(\w+)"', template))


def test_the_filled_template_conforms(filled):
    report = check(filled, seed=1, budget=2 * BUDGET, players=[3])
    assert (report.findings, report.problems) == ((), ())
    assert report.conforms
    # These need "deal", "play", "next" and "shuffle" to have reached the engine.
    for clause in ("SHOW-2", "SCORE-4", "GAME-2", "SETUP-2"):
        assert report.clauses[clause].status == "passed"


def test_it_conforms_with_views_steps_and_the_opening(language, template, build):
    command = build(filled_in(template, language.filling, LATER))
    report = check(command, seed=1, budget=4 * BUDGET, players=[3])
    assert (report.findings, report.problems) == ((), ())
    for clause in ("INFO-1", "INFO-2", "COMBO-3"):
        assert report.clauses[clause].status == "passed"


@pytest.mark.parametrize("more_features", [(), LATER])
def test_the_python_class_can_be_checked_in_this_process(more_features):
    template = CliRunner().invoke(init, ["python"]).stdout
    module = {"__name__": "adapter"}
    exec(filled_in(template, PYTHON, more_features), module)
    report = check(module["Adapter"](), seed=1, budget=BUDGET, players=[3])
    assert (report.conforms, report.engine) == (True, "my engine")
    assert report.clauses["SHOW-2"].status == "passed"


def test_a_planted_fault_is_found(filled):
    report = check([*filled, "faulty"], seed=1, budget=BUDGET, players=[3])
    assert [finding.clause for finding in report.findings] == ["SCORE-4"]
    assert not report.problems


def test_each_request_gets_one_clean_line_before_the_adapter_stops(filled):
    hands = [[[7, 2], [8, 2], [1, 9]], [[3, 1]], [[4, 1]]]
    show = {"type": "show", "start": 0, "count": 1}
    too_weak = {**show, "type": "scout_and_show", "end": "left", "flip": False, "at": 1}
    requests = [
        {"op": "deal", "hands": hands, "first": 0, "flip": []},
        {"op": "moves"},
        {"op": "play", "seat": 0, "move": {**show, "count": 2}},
        {"op": "play", "seat": 1, "move": show},
        {"op": "play", "seat": 1, "move": too_weak},
        {"op": "unheard of"},
        {"op": "deal", "hands": hands, "first": 0, "flip": [], "opening": True},
        {"op": "play", "seat": 0, "move": {"type": "keep"}},
        {"op": "play", "seat": 1, "move": {"type": "flip"}},
    ]
    lines = "".join(json.dumps({"id": n, **each}) + "\n" for n, each in enumerate(requests))
    done = subprocess.run(filled, input=lines, capture_output=True, text=True, timeout=60)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply.pop("id") for reply in replies] == list(range(len(requests)))
    assert [set(reply) for reply in replies] == [
        {"state"},
        {"moves"},
        {"state"},
        {"rejected", "state"},
        {"rejected"},
        {"unsupported"},
        *[{"state"}] * 3,
    ]
    assert replies[-1]["state"]["opening"] is True
    assert replies[-1]["state"]["hands"] == [hands[0], [[1, 3]], hands[2]]
    assert replies[0]["state"]["table"] == []
    assert (done.returncode, done.stderr) == (0, "dealing" * 2)

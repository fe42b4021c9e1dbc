"""Whether counting cards helps the search bot of docs/bots.md, which has the figures.

Run `python -m tools.benchmarks.counting --help`.
"""

from math import sqrt
from statistics import mean, stdev

import click

from scout_rules import apply, legal_moves, new_game, sample_round, view
from scout_rules.formats import seen

ROUNDS, MOST_MOVES = 2, 400


class Greedy:
    """The page's `greedy`. It remembers its answers, since a search repeats its questions."""

    def __init__(self):
        self.answers = {}

    def __call__(self, position):
        seat = position.turn
        key = (
            position.hands[seat],
            position.table,
            position.opening,
            position.can_scout_and_show[seat],
            position.chips[seat] > 0,
        )
        if key not in self.answers:
            self.answers[key] = max(
                legal_moves(position), key=lambda move: getattr(move, "count", 0)
            )
        return self.answers[key]


def score_after(guess, move, greedy):
    seat, guess = guess.turn, apply(guess, move)
    for _ in range(200):
        if guess.is_over:
            return guess.scores[seat]
        guess = apply(guess, greedy(guess))
    return 0


def searching(own_view, history):
    """The page's `searching`. A test holds the two to the same moves."""
    guesses, greedy = [sample_round(own_view, seed, history=history) for seed in range(8)], Greedy()

    def worth(move):
        return sum(score_after(guess, move, greedy) for guess in guesses)

    return max(legal_moves(own_view), key=worth)


def points(players, seed, bot):
    """The bot's mean score in the first rounds of a game against greedy players."""
    game, seat, steps, greedy = new_game(players, seed), seed % players, [], Greedy()
    for _ in range(MOST_MOVES):
        if len(game.finished) == ROUNDS:
            break
        move = bot(game, steps) if game.turn == seat else greedy(game.round)
        steps.append(seen(game, move, seat))
        game = apply(game, move)
    return game.totals[seat] / ROUNDS


def interval(values):
    return f"{mean(values):+.2f} ± {1.96 * stdev(values) / sqrt(len(values)):.2f}"


@click.command()
@click.option("--players", type=click.IntRange(2, 5), default=2, show_default=True)
@click.option("--games", type=click.IntRange(2), default=100, show_default=True)
def main(players, games):
    """Play the same deals with each bot. Print points a round, with 95% intervals."""
    bots = (
        lambda game, steps: Greedy()(game.round),
        lambda game, steps: searching(view(game, game.turn), None),
        lambda game, steps: searching(view(game, game.turn), steps),
    )
    greedy, forgetful, counting = (
        [points(players, seed, bot) for seed in range(games)] for bot in bots
    )
    gains = [one - other for one, other in zip(counting, forgetful, strict=True)]
    means = " | ".join(f"{mean(scores):.2f}" for scores in (greedy, forgetful, counting))
    click.echo("| Players | Games | Greedy | Search | Search that counts | Gain from counting |")
    click.echo("|--:|--:|--:|--:|--:|--:|")
    click.echo(f"| {players} | {games} | {means} | {interval(gains)} |")


if __name__ == "__main__":
    main()

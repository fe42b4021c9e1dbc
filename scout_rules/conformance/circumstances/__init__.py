"""The circumstances in which a check is made, and the clauses that each puts the blame on.

In goes a step with the history of its round. Out comes a `Situation`: all that holds of it.
A circumstance is one function, under its sentence and its blame:

    @when("one of two players pays their last chip", refused=Blame("DUO-3", unseen=("DUO-1",)))
    def last_chip(move: MoveFacts) -> bool:
        return move.is_duo and move.before.chips[move.seat] == 1

Its name is a stable identifier: known-failures files store it, and a test holds those released.
"""

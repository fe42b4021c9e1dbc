"""The game and nothing else, with a small function for each clause of spec/.

| Chapter of spec/ | Modules |
|---|---|
| Cards | `cards` |
| Setting up | `setup`, and `seeds` for the dealer |
| Hands and turns | `turns`, `opening` |
| Sets and their strength | `sets` |
| Show, Scout, Scout & Show | `show`, `scout`, `scout_and_show` |
| The end of a round | `endings` |
| Scoring | `scoring` |
| The game | `passage`, `game` |
| Two players | `two_players` |
| What players know | `views` |
| Moves and refusals | `moves`, `play`, `legal`, `refusals` |

`position` and `round` hold the state that the clauses speak of. `cards_like`, `hidden_hands`,
`stand_ins` and `unchecked` serve the rest of the package. You need not read `_checks`, which tests
what a caller built by hand, or `_fast`, the quick forms of what is defined here. Import the public
names from `scout_rules`, as the layout of this package is not promised.
"""

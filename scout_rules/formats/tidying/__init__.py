"""From a page as people type it to games in the grammar, with a note of each line that changed.

`phrases` is the table of everyday forms, and `matching` applies it to a line. `games` finds the
games on a page, with their `players` and `titles`, and `page` tidies one game. Whatever no phrase
accounts for is left as it was typed, for the grammar to refuse.
"""

"""Tools on top of the rules: what a move does, counting moves, and guessing the hidden cards."""

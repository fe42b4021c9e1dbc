"""What the referee finds wrong with a deal, a move or a claim, in words for a player."""

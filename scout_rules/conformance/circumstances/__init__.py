"""The circumstances of a check, and the clauses that each puts the blame on."""

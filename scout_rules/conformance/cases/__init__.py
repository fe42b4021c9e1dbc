"""The games that the checker plays. Each is a record of deals and of moves to try."""

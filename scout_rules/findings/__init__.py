"""What the checker and the referee report, as values and as text for a terminal."""

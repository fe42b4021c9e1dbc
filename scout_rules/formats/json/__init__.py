"""Values of the game as JSON: text to data (`text`), and data to values (`structure`)."""

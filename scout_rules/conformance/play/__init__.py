"""Playing a case against an engine, and comparing each reply with the reference."""

"""Playing a case against an engine. In goes a record; out comes evidence: passes and failures."""

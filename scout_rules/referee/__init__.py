"""Refereeing a record: it is read, stepped through the rules, judged, and told."""

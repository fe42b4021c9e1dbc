"""Testing an engine's own deals. In go its replies to `shuffle`; out come findings and passes."""

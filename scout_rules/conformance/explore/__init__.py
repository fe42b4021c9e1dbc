"""Playing case after case, round the faults met so far. In goes an engine; out comes evidence."""

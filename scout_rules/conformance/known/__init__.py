"""Known failures: the faults that an engine's author has listed. spec/reports.md defines them.

`file` reads and writes the list, `signs` says what each sign in it means, and `matching` says which
of a run's faults are listed and which entries are mended.
"""

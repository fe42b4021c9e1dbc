"""The feature `opening`: does each seat get its one choice, before anyone takes a turn?

A case is a deal and what the seats then try (`cases`). `judging` sends them and stops at the first
wrong answer, and `faults` words the finding. Leaks during the opening are left to `views`.
"""

"""The feature `steps`: does a Scout & Show in two steps come to the same as the whole move?

The engine plays a game (`games`) twice: first plainly, and then with each Scout & Show in steps and
with other moves tried halfway (`detours`). The second play must go just as the first did
(`walking`). What goes wrong with no steps too is left to the probe of play (`control`). `faults`
names what is behind the rest, and `probe` joins these to the checker's loop.
"""

"""The feature `views`: does an engine tell a seat what it may not know?

A view has no schema, so it is never read. Instead the engine plays twin rounds that differ only in
secrets (`twins`, `plans`), and is asked for the seat's view of each (`watching`). Where the views
differ (`facts`), the twins are played again and again, to tell a leak from a clock (`confirming`),
and then with one secret at a time (`tracing`). `probe` joins these to the checker's loop.
"""

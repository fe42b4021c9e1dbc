"""From what went wrong to the clause most to blame.

Every check is tallied with the *traits* of its situation, pass or fail. A failure has a *symptom*.
The *causes* of a symptom are the few traits that best tell its failures from the passes, and each
cause names a clause. So one fault gives one finding, however many ways it shows.
"""

"""From what went wrong to the clause most to blame. In goes evidence; out come faults.

Every check is tallied with its *circumstances*, pass or fail, and a failure has a *symptom*. The
*causes* of a symptom are the few circumstances that best tell its failures from the passes. Each
cause names a clause, and causes that one bug would explain are joined into one *fault*, by the
table in `explanations`. Last, `wording` tells a fault as a finding.

No request is sent here, and nothing depends on the known failures.
"""

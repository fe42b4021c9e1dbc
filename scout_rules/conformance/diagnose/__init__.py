"""Making findings. In go faults, or given records; out come findings, reduced and in English."""

"""Faulty engines, each with the clause that it breaks, and lawful ones."""

from tests.conformance.catalogue import (
    dealer_faults,
    hard_faults,
    round_faults,
    set_faults,
    turn_faults,
)
from tests.conformance.catalogue.entry import FAULTS, called, combined
from tests.conformance.catalogue.lawful import LAWFUL
from tests.conformance.catalogue.plain import Bare, Plain

__all__ = [
    "FAULTS",
    "LAWFUL",
    "Bare",
    "Plain",
    "called",
    "combined",
    "dealer_faults",
    "hard_faults",
    "round_faults",
    "set_faults",
    "turn_faults",
]

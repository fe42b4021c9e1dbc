"""The engine on which the stored report and known failures were written."""

from tests.conformance.catalogue import called
from tests.conformance.steps.engines import CancelKeepsTheCard
from tests.conformance.views.servers import AllHands, InSteps

(Unturned,) = (fault.engine for fault in called("the low number is always up"))


class Mended(InSteps):
    players = (2, 3)


class Faulty(AllHands, CancelKeepsTheCard, Unturned, Mended):
    """It has a fault in play, in its views, in its steps and in its dealer."""

    def score(self, seat, is_exempt):
        return super().score(seat, is_exempt=False)

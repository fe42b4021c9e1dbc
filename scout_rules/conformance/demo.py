"""An engine with a planted bug. Run as a module, it speaks the protocol."""

from collections.abc import Mapping
from typing import Any

from scout_rules.conformance.protocol.engine import serve
from scout_rules.conformance.protocol.reference import ReferenceEngine


class DemoEngine(ReferenceEngine):
    """Charges every player for their hand, even the owner of a set that went unanswered."""

    name = "the demo engine"
    features = tuple(each for each in ReferenceEngine.features if each != "game")

    def state(self) -> Mapping[str, Any]:
        position = self._dealt().round
        if not position.is_over:
            return super().state()
        scores = [score.captured + score.chips - score.in_hand for score in position.breakdown]
        return {"over": True, "scores": scores}


if __name__ == "__main__":
    serve(DemoEngine())

"""Keeps a loop of moves under Jupyter's message rate limit, which would drop the last picture."""

import time

BURST = 100
PER_SECOND = 30


class Pacer:
    """A token bucket, shared by all tables because the limit is the kernel's."""

    def __init__(self) -> None:
        self._tokens = float(BURST)
        self._counted_at = time.monotonic()

    def take(self) -> bool:
        """May one more update be sent now?"""
        now = time.monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._counted_at) * PER_SECOND)
        self._counted_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


PACER = Pacer()

"""Rate limits, counted in this process's memory."""

import math
import threading
from collections import OrderedDict
from collections.abc import Hashable
from time import monotonic

from werkzeug.exceptions import TooManyRequests

MOST_CALLERS = 20_000  # remembered at once


class RateLimit:
    """A token bucket for each caller: a minute's allowance may be spent at once, and refills evenly."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, caller: Hashable, cost: int = 1) -> None:
        per_second, moment = self.per_minute / 60, monotonic()
        with self._lock:
            left, then = self._buckets.get(caller, (self.per_minute, moment))
            left = min(left + (moment - then) * per_second, self.per_minute)
            if left < cost:
                wait = math.ceil((cost - left) / per_second)
                raise TooManyRequests(f"Too many requests. Try again in {wait} s.", retry_after=wait)
            self._buckets[caller] = left - cost, moment
            self._buckets.move_to_end(caller)
            if len(self._buckets) > MOST_CALLERS:
                self._buckets.popitem(last=False)

    def refund(self, caller: Hashable) -> None:
        self.spend(caller, -1)

"""How many threads a plugin may use."""

import os

MOST_THREADS = 4


def usable_threads() -> int:
    """Obeys OMP_NUM_THREADS, as the numerical libraries do."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(int(limit), 1) if limit.isdigit() else min(os.cpu_count() or 1, MOST_THREADS)

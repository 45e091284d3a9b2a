"""Background work: the queue, its two runners and the scheduler."""

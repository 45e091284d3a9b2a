"""A model's life: training, versions, rollback, staleness, the schedule, and evaluation."""

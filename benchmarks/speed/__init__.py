"""What one job costs, beside a yardstick of the same run."""

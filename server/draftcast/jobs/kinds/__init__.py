"""A module for each kind of job. Each names its `JobKind` `kind`."""

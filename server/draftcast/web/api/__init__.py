"""A module for each group of routes under /api/v1. Each names its `APIBlueprint` `blueprint`."""

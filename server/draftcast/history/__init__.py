"""Getting posts in: a module per export format in `files`, and one per network in `live`."""

"""Export files, recognised by their content. `reading.read_files` is the way in."""

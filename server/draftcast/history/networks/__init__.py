"""Each network's JSON as posts, with the text as its author typed it. Files and live accounts share these."""

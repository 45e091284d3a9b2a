"""Getting posts in and out: files, live accounts, linked pages and trends."""

"""SQL: a module for each group of tables. Functions take a connection, so that callers choose the transaction."""

"""Starting the server at every login, through the system's own service manager."""
